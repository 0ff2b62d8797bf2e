// decompose, for rings that touch or almost do. GEOS judges.
#include <algorithm>
#include <cmath>

#include "geos.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

/// The pieces are strictly convex, do not overlap, and miss at most `slack` of the solid's area.
testing::AssertionResult cover(const Result<Decomposition>& cut, const Shape& solid, double slack) {
  if (!cut) return testing::AssertionFailure() << cut.status().message();
  std::vector<Shape> pieces;
  double area = 0;
  for (const Points& piece : cut->polygons) {
    if (convex_hull(piece)->size() != piece.size())
      return testing::AssertionFailure() << "a piece is not convex";
    area += pieces.emplace_back(Shape::filled(piece)).area();
  }
  const double missed = solid.minus(Shape::union_of(pieces)).area();
  return testing::AssertionResult(std::abs(area - solid.area()) <= slack && missed <= slack)
         << area << " of " << solid.area() << ", and " << missed << " is missed";
}

TEST(TouchingRings, EveryValidPolygonIsCut) {
  scenes::Random random(59);
  int touching = 0;
  for (int round = 0; round < 150; ++round) {
    // Tenths are not exact, so points lie a rounding away from the edges that they seem to touch.
    const double unit = round % 2 == 0 ? 1 : 0.1;
    std::vector<Points> rings{{{0, 0}, {6 * unit, 0}, {8 * unit, 6 * unit}, {0, 8 * unit}}};
    for (int attempt = 0; attempt < 60; ++attempt) {
      const int left = random.between(0, 5);
      const int top = random.between(0, 5);
      for (Point& point : rings.emplace_back(3))
        point = {(left + random.between(0, 3)) * unit, (top + random.between(0, 3)) * unit};
      if (!Shape::with_holes(rings).is_valid()) rings.pop_back();
    }
    std::vector<Shape> loops;
    loops.reserve(rings.size());
    for (const Points& ring : rings) loops.push_back(Shape::loop(ring));
    touching += Shape::lines(loops).is_simple() ? 0 : 1;
    const Shape solid = Shape::with_holes(rings);
    const std::span holes = std::span(rings).subspan(1);
    ASSERT_TRUE(cover(decompose(rings[0], holes, {random.between(3, 8)}), solid, 1e-9)) << round;
    ASSERT_TRUE(
        cover(decompose(rings[0], holes, {.pixels_per_meter = unit / 100}), solid, 1e-3 * unit * unit))
        << round;
  }
  EXPECT_GT(touching, 100);
}

TEST(TouchingRings, HolesMayShareEdgesAndCutTheSolidApart) {
  scenes::Random random(60);
  const Points outline{{0, 0}, {7, 0}, {7, 7}, {0, 7}};
  for (int round = 0; round < 100; ++round) {
    std::vector<Points> holes;
    std::vector<Shape> removed;
    for (int cell = 0; cell < 49; ++cell) {
      const double x = cell % 7;
      const double y = std::floor(cell / 7.0);
      Points hole{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
      const int kind = random.between(0, 7);
      if (kind > 4) continue;
      if (kind < 4) hole.erase(hole.begin() + kind);
      holes.push_back(hole);
      removed.push_back(Shape::filled(hole));
    }
    const Shape solid = Shape::filled(outline).minus(Shape::union_of(removed));
    ASSERT_TRUE(cover(decompose(outline, holes), solid, 1e-9)) << round;
    ASSERT_TRUE(cover(decompose(outline, holes, {.pixels_per_meter = 1}), solid, 1e-4)) << round;
  }
}

TEST(TouchingRings, ManyNarrowHolesMayMeetAtOnePoint) {
  std::vector<Points> rings{{{0, 0}, {60, 0}, {60, 60}, {0, 60}}};
  for (int y = 1; y < 58; y += 2) rings.push_back({{2, 12}, {59, 1.0 * y}, {59, y + 1.0}});
  for (const double scale : {0.0, 0.02}) {
    EXPECT_TRUE(cover(decompose(rings[0], std::span(rings).subspan(1), {.pixels_per_meter = scale}),
                      Shape::with_holes(rings), scale == 0 ? 1e-9 : 1e-2));
  }
}

TEST(TouchingRings, KeyholesPinchesAndSpikesAreCutEitherWayRound) {
  const Points square{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
  const std::vector<std::pair<Points, Points>> rings_and_holes{
      {{{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 5}, {3, 5}, {3, 7}, {7, 7}, {7, 3}, {3, 3}, {3, 5}, {0, 5}},
       {{3, 3}, {7, 3}, {7, 7}, {3, 7}}},
      {{{0, 0}, {4, 4}, {4, 6}, {6, 4}, {4, 4}, {0, 0}, {10, 0}, {10, 10}, {0, 10}},
       {{4, 4}, {4, 6}, {6, 4}}},
      {{{0, 0}, {10, 0}, {10, 10}, {8, 10}, {5, 0}, {2, 10}, {0, 10}}, {{8, 10}, {5, 0}, {2, 10}}},
      {{{0, 0}, {-5, 0}, {5, 0}, {3, 4}, {7, 4}, {5, 0}, {10, 0}, {10, 10}, {0, 10}},
       {{5, 0}, {3, 4}, {7, 4}}}};
  for (auto [ring, hole] : rings_and_holes) {
    const Shape solid = Shape::filled(square).minus(Shape::filled(hole));
    for (const double scale : {0, 0, 1, 1}) {
      EXPECT_TRUE(cover(decompose(ring, {}, {.pixels_per_meter = scale}), solid, scale == 0 ? 1e-9 : 1e-4))
          << hole[0];
      std::ranges::reverse(ring);
    }
  }
}

}  // namespace
}  // namespace isohull::test
