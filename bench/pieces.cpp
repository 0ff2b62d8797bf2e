// Work on rings that were baked beforehand: convex decomposition, and GEOS's counterparts to it and to
// simplifying.
#include <stdexcept>

#include "convex/decompose.hpp"
#include "geos.hpp"
#include "suites.hpp"

namespace isohull::bench {

using namespace detail;

namespace {

/// An outer ring and then its holes.
using Solid = std::vector<std::vector<Vertex>>;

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

std::vector<test::Shape> to_geos(const std::vector<Solid>& solids) {
  std::vector<test::Shape> shapes;
  for (const Solid& solid : solids) {
    std::vector<std::vector<Point>> rings(solid.size());
    for (std::size_t i = 0; i < solid.size(); ++i) {
      for (const Vertex vertex : solid[i]) rings[i].push_back(vertex.pixels());
    }
    shapes.push_back(test::Shape::with_holes(rings));
  }
  return shapes;
}

/// GEOS 3.11 gives up on a few valid solids. Those are left out for both sides.
const std::vector<Solid>& solids_that_geos_triangulates(Workload& workload) {
  static const std::vector<Solid> solids = [&] {
    std::vector<Solid> kept;
    for (const scenes::Bitmap& bitmap : workload.bitmaps()) {
      for (const Solid& solid : solids_of(bitmap, 1)) {
        try {
          to_geos({solid})[0].constrained_delaunay();
          kept.push_back(solid);
        } catch (const std::runtime_error&) {
          continue;
        }
      }
    }
    return kept;
  }();
  return solids;
}

void time_decomposition(benchmark::State& state, const std::vector<Solid>& solids) {
  Decomposer decomposer;
  Pieces pieces;
  DropCount dropped;
  Loop loop;
  std::size_t vertices = 0;
  while (state.KeepRunning()) {
    pieces.clear();
    vertices = 0;
    for (const Solid& solid : solids) {
      Mesh& mesh = decomposer.start();
      for (const std::vector<Vertex>& ring : solid) {
        for (const Vertex vertex : ring) mesh.add_vertex(vertex, EdgeKind::surface);
        mesh.close_ring();
        vertices += ring.size();
      }
      decomposer.decompose({*find_kernels(Isa::automatic)}, {pieces, dropped}, loop);
    }
  }
  state.counters["vertices"] = static_cast<double>(vertices);
  state.counters["pieces"] = static_cast<double>(pieces.pieces.size());
}

/// The share of a bake's time that makes pieces, by the engine's own timers.
void add_share_of_pieces(Workload& workload, const std::string& name, const Options& options) {
  add(workload.name() + "/" + name, [&workload, options](benchmark::State& state) {
    Engine engine({.threads = 1, .profile = true});
    Geometry geometry;
    double pieces = 0;
    double all = 0;
    while (state.KeepRunning()) {
      for (const scenes::Bitmap& bitmap : workload.bitmaps()) {
        bake_or_throw(engine, bitmap.field(), options, geometry);
        pieces += engine.profile().decompose;
        all += engine.profile().total;
      }
    }
    state.counters["pieces_percent"] = 100 * pieces / all;
  });
}

void add_fitted(Workload& workload) {
  for (const bool per_tile : {false, true}) {
    const Options options{
        .emit = Emit::chains | Emit::polygons, .per_tile = per_tile, .pixels_per_meter = 32};
    const std::string name = per_tile ? "fitted_per_tile" : "fitted_whole";
    add_bake(workload, name, options, {.threads = 1});
    add_bake(workload, name + "_2_threads", options, {.threads = 2});
    add_share_of_pieces(workload, name + "_profile", options);
  }
}

void add_geos(Workload& workload) {
  add(workload.name() + "/geos_delaunay", [&](benchmark::State& state) {
    const std::vector<test::Shape> shapes = to_geos(solids_that_geos_triangulates(workload));
    while (state.KeepRunning()) {
      for (const test::Shape& shape : shapes) shape.constrained_delaunay();
    }
  });
  add(workload.name() + "/geos_simplify", [&](benchmark::State& state) {
    std::vector<test::Shape> fields;
    for (const scenes::Bitmap& bitmap : workload.bitmaps())
      fields.push_back(test::Shape::polygons(to_geos(solids_of(bitmap, 0))));
    while (state.KeepRunning()) {
      for (const test::Shape& field : fields) field.simplified_keeping_topology(1);
    }
  });
}

}  // namespace

void add_pieces(Workloads& workloads) {
  Workload& realistic = workloads.realistic();
  add_geos(realistic);
  add(realistic.name() + "/decompose",
      [&](benchmark::State& state) { time_decomposition(state, solids_that_geos_triangulates(realistic)); });
  if (workloads.maps) add_fitted(*workloads.maps);
  add_fitted(workloads.caves);
  add_fitted(workloads.noise);

  const auto add_size = [](const std::string& name, scenes::Bitmap (*make)(int), int size) {
    add(name + "/decompose",
        [=](benchmark::State& state) { time_decomposition(state, solids_of(make(size), 0)); });
  };
  add_size("holes_small", scenes::perforated, 201);
  add_size("holes_large", scenes::perforated, 633);
  add_size("long_ring_small", scenes::giant_contour, 1728);
  add_size("long_ring_large", scenes::giant_contour, 5504);
}

}  // namespace isohull::bench
