#include "convex/ring_hull.hpp"
#include "simplify/untangle.hpp"
#include "suites.hpp"
#include "trace/march.hpp"

namespace isohull::bench {

using namespace detail;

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

void read_tiles(benchmark::State& state, const Kernels& kernels) {
  Survey survey;
  time_tiles(state, [&](CellRect cells) { survey.read(kernels, scene().field(), default_rule, cells); });
}

void trace_cells(Marcher& marcher, const Kernels& kernels, CellRect cells, Outlines& outlines,
                 TileTrace& trace) {
  marcher.survey(kernels, scene().field(), default_rule, cells);
  marcher.link(kernels);
  outlines.clear();
  marcher.follow_fragments(outlines, trace, FragmentUse::stitched);
  marcher.follow_rings(outlines);
}

void read_and_trace(benchmark::State& state, const Kernels& kernels) {
  Marcher marcher;
  Outlines outlines;
  TileTrace trace;
  time_tiles(state, [&](CellRect cells) { trace_cells(marcher, kernels, cells, outlines, trace); });
}

/// The scene's rings, traced as one tile.
class Rings {
 public:
  explicit Rings(const Kernels& kernels) : kernels_(kernels) {
    TileTrace trace;
    Marcher marcher;
    trace_cells(marcher, kernels, {-1, -1, scene().width, scene().height}, draft_.traced, trace);
  }

  void simplify() {
    draft_.prepare(kernels_, serial_);
    batch_.reset(draft_);
    simplifier_.start(kernels_, tolerance_, batch_);
    for (const Span ring : draft_.traced.paths) simplifier_.plan(ring);
    simplifier_.refine();
  }

  void untangle() {
    const Box area{{0, 0}, {scene().width * units_per_pixel, scene().height * units_per_pixel}};
    untangler_.run(kernels_, tolerance_, {area, std::array{&batch_}, {}, draft_.traced.points.size(), false},
                   serial_);
  }

 private:
  const Kernels& kernels_;
  Tolerance tolerance_ = Tolerance::from_pixels(1);
  Loop serial_;
  Draft draft_;
  ChordBatch batch_;
  Simplifier simplifier_;
  Untangler untangler_;
};

void simplify(benchmark::State& state, const Kernels& kernels) {
  Rings rings(kernels);
  while (state.KeepRunning()) rings.simplify();
}

void untangle(benchmark::State& state, const Kernels& kernels) {
  Rings rings(kernels);
  while (state.KeepRunning()) {
    state.PauseTiming();
    rings.simplify();
    state.ResumeTiming();
    rings.untangle();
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

/// The distance kernel alone, on spans of 16 to 2,048 points of a real outline.
void distance(benchmark::State& state, const Kernels& kernels) {
  const scenes::Bitmap bitmap = scenes::giant_contour(2048);
  Marcher marcher;
  Outlines traced;
  marcher.survey(kernels, bitmap.field(), default_rule, {-1, -1, bitmap.width, bitmap.height});
  marcher.link(kernels);
  marcher.follow_rings(traced);
  std::vector<Span> spans;
  for (std::uint32_t edges = 16; edges <= longest_scan; edges *= 2) {
    for (std::uint32_t first = 0; first + edges < traced.points.size(); first += edges) {
      spans.push_back({first, first + edges});
    }
  }
  std::vector<Deviation> found(spans.size());
  while (state.KeepRunning()) {
    kernels.measure_spans({traced.points.data(), traced.has_long_edges}, spans.data(), spans.size(),
                          units_per_pixel, found.data());
  }
}

}  // namespace

void add_stages(Workloads&) {
  for (const auto& [stage, body] : {std::pair{"read", &read_tiles},
                                    {"read_and_trace", &read_and_trace},
                                    {"simplify", &simplify},
                                    {"untangle", &untangle},
                                    {"hull", &hull},
                                    {"distance", &distance}}) {
    for (const Isa isa : available_isas()) {
      add(std::string("stage_") + stage + "/" + std::string(name(isa)),
          [time = body, isa](benchmark::State& state) { time(state, *find_kernels(isa)); });
    }
  }
}

}  // namespace isohull::bench
