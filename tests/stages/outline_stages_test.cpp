// Tracing one tile, finding floors, simplifying and untangling, each called by itself.
#include <set>

#include "bake/request.hpp"
#include "simplify/floors.hpp"
#include "simplify/untangle.hpp"
#include "stages/outlines.hpp"
#include "support/judge_outlines.hpp"
#include "trace/band.hpp"
#include "trace/march.hpp"

namespace isohull::test {

using namespace detail;

namespace {

using Edges = std::multiset<std::pair<std::uint64_t, std::uint64_t>>;

void add_edges(const Outlines& outlines, Edges& edges) {
  for (const Span path : outlines.paths) {
    for (std::uint32_t index = path.first; index < path.last; ++index)
      edges.emplace(scan_key(outlines.points[index]), scan_key(outlines.points[index + 1]));
  }
}

TEST(Marcher, TracesEachEdgeOfTheReferenceInExactlyOneTile) {
  scenes::Random random(11);
  Marcher marcher;
  for (int round = 0; round < 60; ++round) {
    const scenes::Bitmap bitmap = random_field(random, 40);
    const Request request(widest_kernels(), bitmap.field(), {});
    const int size = random.between(1, 12);
    Edges traced;
    for (int top = -1; top < bitmap.height; top += size) {
      for (int left = -1; left < bitmap.width; left += size) {
        const CellRect cells{left, top, std::min(left + size, bitmap.width),
                             std::min(top + size, bitmap.height)};
        Outlines outlines;
        TileTrace trace;
        marcher.survey(request.kernels, request.field, request.rule, cells);
        marcher.link(request.kernels);
        marcher.follow_fragments(outlines, trace, FragmentUse::alone);
        ASSERT_EQ(trace.fragments.size(), outlines.paths.size());
        marcher.follow_rings(outlines);
        add_edges(outlines, traced);
      }
    }
    Outlines reference;
    add_rings(reference, reference_trace(bitmap));
    Edges expected;
    add_edges(reference, expected);
    ASSERT_EQ(traced, expected) << "round " << round;
  }
}

TEST(Band, GivesEachTileWhatItsOwnSurveyFinds) {
  scenes::Random random(12);
  Band band;
  Survey survey;
  for (int round = 0; round < 60; ++round) {
    const scenes::Bitmap bitmap = random_field(random, 150);
    const Request request(widest_kernels(), bitmap.field(), {});
    const int side = random.between(1, 40);
    const TileGrid grid(bitmap.width, bitmap.height, side, side);
    const std::size_t first = random.next() % grid.count();
    const std::size_t count = 1 + random.next() % (grid.columns() - first % grid.columns());
    CellRect row = grid.cells(first);
    row.right = grid.cells(first + count - 1).right;
    band.read(request.kernels, request.field, request.rule, row, side);
    for (std::size_t tile = 0; tile < count; ++tile) {
      survey.read(request.kernels, request.field, request.rule, grid.cells(first + tile));
      const Findings alone = survey.findings();
      const Findings dealt = band.findings_of(tile);
      ASSERT_EQ(dealt.passages.size(), alone.passages.size()) << round;
      ASSERT_EQ(dealt.is_hard_edged, alone.is_hard_edged) << round;
      const Passage shift = passage::at(dealt.column_at(alone.x_of_first_column), 0);
      for (std::size_t index = 0; index < alone.passages.size(); ++index) {
        ASSERT_EQ(dealt.passages[index], alone.passages[index] + shift) << round;
        ASSERT_EQ(dealt.exits[index], alone.exits[index]) << round;
      }
    }
  }
}

/// The floors of a path with one point in each column, as their first and last columns.
std::vector<std::pair<int, int>> floors_along(
    const std::vector<std::pair<int, double>>& lengths_and_heights) {
  Points points;
  for (const auto& [length, height] : lengths_and_heights) {
    for (int step = 0; step < length; ++step)
      points.push_back({static_cast<double>(points.size()) + 0.5, height});
  }
  const Outlines outlines = outlines_of({points});
  const Span path = outlines.paths[0];
  Buffer<Span> floors;
  find_floors(outlines, path, floors);
  std::vector<std::pair<int, int>> columns;
  for (const Span floor : floors) columns.emplace_back(floor.first, floor.last);
  return columns;
}

TEST(FindFloors, TakesLedgesAndCliffTopsButNotTreads) {
  using Columns = std::vector<std::pair<int, int>>;
  EXPECT_EQ(floors_along({{1, 23}, {4, 21}, {9, 20}, {4, 21}, {1, 23}}), (Columns{{5, 13}}));
  EXPECT_EQ(floors_along({{1, 23}, {4, 21}, {8, 20}, {4, 21}, {1, 23}}), Columns{});
  EXPECT_EQ(floors_along({{1, 23}, {4, 21}, {9, 20}, {4, 19}, {1, 17}}), Columns{});
  EXPECT_EQ(floors_along({{1, 23}, {4, 21}, {9, 20}, {4, 18}, {1, 17}}), (Columns{{5, 13}}));
}

TEST(FindFloors, JudgesARunThatASeamCutsByWhatFollowsIt) {
  using Columns = std::vector<std::pair<int, int>>;
  EXPECT_EQ(floors_along({{3, 20}, {1, 25}, {1, 30}}), (Columns{{0, 2}}));
  EXPECT_EQ(floors_along({{20, 20}, {20, 21}, {1, 22}, {1, 22.5}}), (Columns{{20, 39}}));
  EXPECT_EQ(floors_along({{30, 20}, {4, 21}}), (Columns{{0, 17}}));
}

/// The rings that simplification leaves of traced ones, before and after untangling.
struct Stages {
  std::vector<Ring> simplified;
  std::vector<Ring> untangled;
};

Stages simplify_and_untangle(const std::vector<Ring>& traced, const Box& area, double epsilon) {
  const Kernels& kernels = widest_kernels();
  const Tolerance tolerance = Tolerance::from_pixels(epsilon);
  Loop loop;
  Draft draft;
  add_rings(draft.traced, traced);
  draft.prepare(kernels, loop);
  const auto kept_rings = [&] {
    Buffer<std::uint32_t> indices;
    Outlines corners;
    draft.collect_corners(kernels, LastPoints::stored, indices, corners);
    return rings_of(corners);
  };

  ChordBatch batch;
  batch.reset(draft);
  Simplifier simplifier;
  simplifier.start(kernels, tolerance, batch);
  for (const Span path : draft.traced.paths) simplifier.plan(path);
  simplifier.refine();
  Stages stages{kept_rings(), {}};

  Untangler().run(kernels, tolerance, {area, std::array{&batch}, {}, draft.traced.points.size(), false},
                  loop);
  stages.untangled = kept_rings();
  return stages;
}

TEST(Simplifier, StaysWithinEpsilonOfOneRing) {
  const auto disc =
      scenes::draw(90, 90, [](int x, int y) { return std::hypot(x - 45, y - 44) < 40 ? 255 : 0; });
  const std::vector<Ring> traced = reference_trace(disc);
  std::size_t finer = traced[0].size();
  for (const double epsilon : {0.25, 1.0, 6.0}) {
    const std::vector<Ring> rings = simplify_and_untangle(traced, box_around(disc), epsilon).simplified;
    EXPECT_TRUE(simplify_faithfully(rings, traced, epsilon));
    EXPECT_LT(rings[0].size(), finer);
    finer = rings[0].size();
  }
}

TEST(Untangler, PartsTheRingsThatTheSimplifierCrossed) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const scenes::Bitmap noise = scenes::noise(32, seed);
    const std::vector<Ring> traced = reference_trace(noise);
    constexpr double epsilon = 3;
    const Stages stages = simplify_and_untangle(traced, box_around(noise), epsilon);
    EXPECT_FALSE(are_apart(stages.simplified));
    EXPECT_TRUE(simplify_faithfully(stages.untangled, traced, epsilon));
  }
}

}  // namespace
}  // namespace isohull::test
