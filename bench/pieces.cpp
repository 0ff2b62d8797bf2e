// Convex decomposition alone, on rings that were baked beforehand.
#include "convex/decompose.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

void time_decomposition(benchmark::State& state, const Workload::Bitmaps& bitmaps, double epsilon) {
  std::vector<Solid> solids;
  double vertices = 0;
  for (const scenes::Bitmap& bitmap : bitmaps) {
    for (Solid& solid : solids_of(bitmap, epsilon)) {
      for (const std::vector<Vertex>& ring : solid) vertices += static_cast<double>(ring.size());
      solids.push_back(std::move(solid));
    }
  }
  Decomposer decomposer;
  Pieces pieces;
  DropCount dropped;
  while (state.KeepRunning()) {
    pieces.clear();
    for (const Solid& solid : solids) {
      Mesh& mesh = decomposer.start();
      for (const std::vector<Vertex>& ring : solid) {
        for (const Vertex vertex : ring) mesh.add_vertex(vertex, EdgeKind::surface);
        mesh.close_ring();
      }
      decomposer.decompose(max_polygon_vertices, std::nullopt, {}, pieces, dropped);
    }
  }
  state.counters["vertices"] = vertices;
  state.counters["pieces"] = static_cast<double>(pieces.pieces.size());
}

}  // namespace

std::vector<Solid> solids_of(const scenes::Bitmap& bitmap, double epsilon) {
  const Geometry geometry = *bake(bitmap.field(), {.epsilon = epsilon});
  const std::span<const Contour> contours = geometry.contours();
  std::vector<Solid> solids(contours.size());
  for (std::size_t i = 0; i < contours.size(); ++i) {
    const std::size_t outer = contours[i].hole ? static_cast<std::size_t>(contours[i].parent) : i;
    solids[outer].emplace_back(contours[i].points.begin(), contours[i].points.end());
  }
  std::erase_if(solids, [](const Solid& solid) { return solid.empty(); });
  return solids;
}

void add_pieces(Workloads& workloads) {
  Workload& realistic = workloads.realistic();
  add(realistic.name() + "/decompose",
      [&](benchmark::State& state) { time_decomposition(state, realistic.bitmaps(), 1); });
  add_bake(realistic, "fitted_whole", {.emit = Emit::chains | Emit::polygons, .pixels_per_meter = 32},
           {.threads = 1});
  add_bake(realistic, "fitted_per_tile", {.per_tile = true, .pixels_per_meter = 32}, {.threads = 1});

  const auto add_size = [](const std::string& name, scenes::Bitmap (*make)(int), int size) {
    add(name + "/decompose", [=](benchmark::State& state) { time_decomposition(state, {make(size)}, 0); });
  };
  add_size("holes_small", scenes::perforated, 201);
  add_size("holes_large", scenes::perforated, 633);
  add_size("long_ring_small", scenes::giant_contour, 1728);
  add_size("long_ring_large", scenes::giant_contour, 5504);
}

}  // namespace isohull::bench
