#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "geos.hpp"
#include "lines.hpp"
#include "points/real_predicates.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Points scaled(Points points, double factor) {
  for (Point& point : points) point = {point.x * factor, point.y * factor};
  return points;
}

TEST(Simplify, MeasuresToTheSegment) {
  const Points points{{0, 0}, {10, 0.1}, {5, 0}};
  EXPECT_EQ(*simplify(points, false), points);
}

TEST(Simplify, LeavesARingThatWouldCollapse) {
  const Points flat{{0, 0}, {1, 0}, {2, 0}, {3, 0}};
  EXPECT_EQ(*simplify(flat, true), flat);
  const Points one_place(5, {2, 2});
  EXPECT_EQ(*simplify(one_place, true), one_place);
  EXPECT_TRUE(simplify({}, true)->empty());
}

TEST(Simplify, SplitsARingAtTheFarthestPoint) {
  EXPECT_EQ(*simplify(Points{{0, 0}, {5, 0}, {10, 0}, {10, 10}, {5, 10.5}, {0, 10}}, true),
            (Points{{0, 0}, {10, 0}, {10, 10}, {0, 10}}));
}

TEST(Simplify, EpsilonIsInclusiveAndTiesTakeTheLowestIndexAtAnyScale) {
  for (const double scale : {1.0, 0x1p-1060, 0x1p-300, 0x1p300, 0x1p1019}) {
    const Points bump = scaled({{0, 0}, {-1, 7}, {6, 8}}, scale);  // 5 from the chord
    EXPECT_EQ(simplify(bump, false, 5 * scale)->size(), 2U);
    EXPECT_EQ(simplify(bump, false, std::nextafter(5 * scale, 0))->size(), 3U);
    EXPECT_EQ(*simplify(scaled({{0, 0}, {4, 2}, {5, 2}, {9, 0}}, scale), false, scale),
              scaled({{0, 0}, {4, 2}, {9, 0}}, scale));
  }
}

TEST(Simplify, KeepsALongZigzag) {
  Points zigzag;
  for (int i = 0; i < 100'000; ++i) zigzag.push_back({static_cast<double>(i), static_cast<double>(i % 2)});
  EXPECT_EQ(*simplify(zigzag, false, 0), zigzag);
}

TEST(Simplify, KeepsALongDiagonalStaircase) {
  Points stairs;
  for (int i = 0; i < 20'000; ++i)
    stairs.push_back({static_cast<double>(i + i % 2), static_cast<double>(i - i % 2)});
  EXPECT_EQ(*simplify(stairs, false, 0), stairs);
}

/// The textbook recursion, with GEOS's distances.
void simplify_by_geos(std::span<const Point> line, double epsilon, Points& kept) {
  const Shape chord = Shape::line(Points{line.front(), line.back()});
  const auto distance = [&](Point point) { return chord.distance(Shape::point(point)); };
  const auto farthest = std::ranges::max_element(line, {}, distance);
  if (distance(*farthest) <= epsilon) return kept.push_back(line.back());
  simplify_by_geos({line.begin(), farthest + 1}, epsilon, kept);
  simplify_by_geos({farthest, line.end()}, epsilon, kept);
}

TEST(Simplify, MatchesTheTextbookOnRandomWalks) {
  scenes::Random random(20);
  for (int round = 0; round < 100; ++round) {
    Points walk{{0, 0}};
    for (int step = random.between(1, 300); step > 0; --step) {
      walk.push_back({walk.back().x + random.fraction() - 0.45, walk.back().y + random.fraction() - 0.5});
    }
    const double epsilon = 0.01 + 2 * random.fraction();
    Points expected{walk[0]};
    simplify_by_geos(walk, epsilon, expected);
    ASSERT_EQ(*simplify(walk, false, epsilon), expected);
  }
}

/// The textbook recursion with exact distances, where rounded ones could not tell the points apart.
void simplify_by_scanning(std::span<const Point> line, double epsilon, Points& kept) {
  const detail::RealSegment chord(line.front(), line.back());
  const auto farthest =
      std::ranges::max_element(line, std::less(), [&](Point point) { return chord.remoteness(point); });
  if (chord.is_within(*farthest, epsilon)) {
    kept.push_back(line.back());
    return;
  }
  simplify_by_scanning({line.begin(), farthest + 1}, epsilon, kept);
  simplify_by_scanning({farthest, line.end()}, epsilon, kept);
}

TEST(Simplify, MatchesTheTextbookOnHardLinesAtAnyScale) {
  for (const scenes::HardLine& line : scenes::hard_lines()) {
    for (const double scale : {1.0, 0x1p-230, 0x1p-600, 0x1p500}) {
      const Points points = scaled(line.points(scale == 1 ? 700 : 150), scale);
      Points expected{points[0]};
      simplify_by_scanning(points, line.epsilon * scale, expected);
      ASSERT_EQ(*simplify(points, false, line.epsilon * scale), expected) << line.name << ' ' << scale;
    }
  }
}

TEST(Simplify, RefusesBadInput) {
  const Points line{{0, 0}, {1, 1}};
  for (const double epsilon : {-1.0, not_a_number}) {
    EXPECT_TRUE(fails_with(simplify(line, false, epsilon).status(), ErrorCode::invalid_argument, "epsilon"));
  }
  EXPECT_TRUE(fails_with(simplify(Points{{0, 0}, {HUGE_VAL, 1}}, false).status(), ErrorCode::invalid_argument,
                         "point 1"));
}

TEST(ConvexHull, MatchesGeosAndStartsAtTheRightmostPoint) {
  scenes::Random random(21);
  for (int round = 0; round < 300; ++round) {
    Points points{{0, 0}, {1, 0}, {0, 1}};
    for (int i = random.between(0, 60); i > 0; --i) {
      points.push_back({random.between(-5, 5) / 2.0, random.between(-5, 5) / 2.0});
    }
    const Points hull = *convex_hull(points);
    ASSERT_TRUE(Shape::filled(hull).equals(Shape::line(points).hull()));
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const Point a = hull[i];
      const Point b = hull[(i + 1) % hull.size()];
      const Point c = hull[(i + 2) % hull.size()];
      ASSERT_GT((b.x - a.x) * (c.y - b.y), (b.y - a.y) * (c.x - b.x));
      ASSERT_TRUE(a.x < hull[0].x || (a.x == hull[0].x && a.y >= hull[0].y));
    }
  }
}

TEST(ConvexHull, DecidesNearlyCollinearPointsExactly) {
  for (const double scale : {1.0, 0x1p-900, 0x1p900}) {
    const double above = std::nextafter(0.5, 1.0);
    EXPECT_EQ(*convex_hull(scaled({{0.5, above}, {12, 12}, {24, 24}}, scale)),
              scaled({{24, 24}, {0.5, above}, {12, 12}}, scale));
    EXPECT_EQ(*convex_hull(scaled({{0.5, 0.5}, {12, 12}, {24, 24}}, scale)),
              scaled({{24, 24}, {0.5, 0.5}}, scale));
  }
  EXPECT_EQ(*convex_hull(Points(4, {1, 2})), (Points{{1, 2}}));
  EXPECT_TRUE(
      fails_with(convex_hull(Points{{not_a_number, 0}}).status(), ErrorCode::invalid_argument, "point 0"));
}

TEST(MakePolygon, WeldsWrapsAndMeasures) {
  const ConvexPolygon square = *make_polygon(Points{{0, 0}, {0, 2}, {1, 1}, {2, 2}, {2, 1}, {2, 0}, {2, 0}});
  EXPECT_EQ(square.points, (Points{{2, 0}, {2, 2}, {0, 2}, {0, 0}}));
  EXPECT_EQ(square.normals, (Points{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}));
  EXPECT_EQ(square.centroid, (Point{1, 1}));
  EXPECT_EQ(square.area, 4);
}

TEST(MakePolygon, TheEarlierOfTwoWeldedPointsStays) {
  EXPECT_EQ(make_polygon(Points{{0, 0}, {1, 0}, {0, 1}, {1.001, -0.001}})->points,
            (Points{{1, 0}, {0, 1}, {0, 0}}));
}

TEST(MakePolygon, SpreadsEightVerticesRoundACircle) {
  Points circle;
  for (int i = 0; i < 20; ++i) {
    circle.push_back({std::cos(i * std::numbers::pi / 10), std::sin(i * std::numbers::pi / 10)});
  }
  const ConvexPolygon polygon = *make_polygon(circle);
  EXPECT_EQ(polygon.points.size(), 8U);
  EXPECT_GT(polygon.area, 2.6);  // A regular octagon has 2.83, and the first eight points 0.68.
  EXPECT_EQ(make_polygon(circle, {.max_vertices = 20})->points.size(), 20U);
}

TEST(MakePolygon, RefusesDegeneratePoints) {
  const auto refuses = [](const Points& points, ErrorCode code, const char* words) {
    return fails_with(make_polygon(points).status(), code, words);
  };
  EXPECT_TRUE(refuses({{0, 0}, {1, 0}, {2, 0}}, ErrorCode::degenerate, "collinear"));
  EXPECT_TRUE(refuses({{0, 0}, {1, 1e-12}, {2, 0}}, ErrorCode::degenerate, "no area"));
  EXPECT_TRUE(refuses({{0, 0}, {0.001, 0}, {0, 0.001}}, ErrorCode::degenerate, "weld into 1"));
  EXPECT_TRUE(refuses({{100, 100}, {101, 100}, {100.5, 100.000001}}, ErrorCode::degenerate, "floats"));
  EXPECT_TRUE(refuses({{0, 0}, {1, 0}}, ErrorCode::degenerate, "at least 3"));
  EXPECT_TRUE(refuses({{0, 0}, {1, 0}, {0, not_a_number}}, ErrorCode::invalid_argument, "point 2"));
  EXPECT_TRUE(refuses({{0, 0}, {1e300, 0}, {0, 1}}, ErrorCode::too_large, "point 1"));
}

}  // namespace
}  // namespace isohull::test
