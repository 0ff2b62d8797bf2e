#include "convex/ring_hull.hpp"
#include "simplify/repair.hpp"
#include "suites.hpp"
#include "trace/march.hpp"

namespace isohull::bench {
namespace {

constexpr SolidRule default_rule{127.5, false};

const scenes::Bitmap& scene() {
  static const scenes::Bitmap caves = scenes::caves(4096);
  return caves;
}

template <class Step>
void time_tiles(benchmark::State& state, const Step& step) {
  const TileGrid grid(scene().width, scene().height, 4096, 128);
  while (state.KeepRunning()) {
    for (std::size_t tile = 0; tile < grid.count(); ++tile) step(grid.cells(tile));
  }
}

void classify(benchmark::State& state, const Kernels& kernels) {
  BitPlane plane;
  time_tiles(state, [&](CellRect cells) { plane.classify(kernels, scene().field(), default_rule, cells); });
}

void classify_and_march(benchmark::State& state, const Kernels& kernels) {
  Marcher marcher;
  Outlines outlines;
  TileTrace trace;
  time_tiles(state, [&](CellRect cells) {
    marcher.march(kernels, scene().field(), default_rule, cells, outlines, trace);
  });
}

/// The scene's rings, traced as one tile.
class Rings {
 public:
  explicit Rings(const Kernels& kernels) : kernels_(kernels) {
    TileTrace trace;
    Marcher().march(kernels, scene().field(), default_rule, {-1, -1, scene().width, scene().height},
                    draft_.traced, trace);
  }

  void simplify() {
    draft_.prepare(kernels_, 0, serial_);
    batch_.reset(draft_);
    simplifier_.start(kernels_, tolerance_, batch_);
    for (const Span ring : draft_.traced.paths) simplifier_.plan(ring);
    simplifier_.refine();
  }

  void repair() {
    const Box area{{0, 0}, {scene().width * units_per_pixel, scene().height * units_per_pixel}};
    repair_.run(kernels_, tolerance_, area, draft_.traced.points.size(), std::array{&batch_}, serial_);
  }

 private:
  const Kernels& kernels_;
  Tolerance tolerance_ = Tolerance::from_pixels(1);
  Loop serial_;
  Draft draft_;
  ChordBatch batch_;
  Simplifier simplifier_;
  TopologyRepair repair_;
};

void simplify(benchmark::State& state, const Kernels& kernels) {
  Rings rings(kernels);
  while (state.KeepRunning()) rings.simplify();
}

void repair(benchmark::State& state, const Kernels& kernels) {
  Rings rings(kernels);
  while (state.KeepRunning()) {
    state.PauseTiming();
    rings.simplify();
    state.ResumeTiming();
    rings.repair();
  }
}

void hull(benchmark::State& state, const Kernels& kernels) {
  const Geometry geometry = *bake(scene().field());
  RingHull wrapper;
  Buffer<Vertex> hulls;
  while (state.KeepRunning()) {
    hulls.clear();
    for (const Contour& contour : geometry.contours()) {
      if (!contour.hole) wrapper.append(kernels, contour.points, hulls);
    }
  }
}

/// The distance kernel alone, on spans of 2,048 points of a real outline.
void distance(benchmark::State& state, const Kernels& kernels) {
  Buffer<Vertex> points;
  points.append(bake(scenes::giant_contour(2048).field(), {.epsilon = 0})->contours()[0].points);
  std::vector<Span> spans;
  for (std::uint32_t first = 0; first + 2048 < points.size(); first += 2048)
    spans.push_back({first, first + 2048});
  std::vector<Farthest> found(spans.size());
  while (state.KeepRunning())
    kernels.farthest_in_spans(points.data(), spans.data(), spans.size(), found.data());
}

}  // namespace

void add_stages(Workloads&) {
  for (const auto& [stage, body] : {std::pair{"classify", &classify},
                                    {"classify_and_march", &classify_and_march},
                                    {"simplify", &simplify},
                                    {"repair", &repair},
                                    {"hull", &hull},
                                    {"distance", &distance}}) {
    for (const Isa isa : available_isas()) {
      add(std::string("stage_") + stage + "/" + std::string(name(isa)),
          [time = body, isa](benchmark::State& state) { time(state, *find_kernels(isa)); });
    }
  }
}

}  // namespace isohull::bench
