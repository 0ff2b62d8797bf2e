// Users' own lines and polygons, judged by GEOS.
#include <algorithm>
#include <numbers>

#include "geos.hpp"
#include "lines.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

/// The rings of a random field, which neither cross nor touch, slanted and moved off the grid.
std::vector<FreeLine> awkward_rings(scenes::Random& random, Geometry& geometry) {
  geometry = baked(random_field(random, 28).field(), {.epsilon = 0, .emit = Emit::contours});
  std::vector<FreeLine> rings;
  for (const Contour& contour : geometry.contours()) {
    FreeLine& ring = rings.emplace_back(FreeLine{in_pixels(contour.points), true});
    for (Point& point : ring.points) point = {0.1 * point.x + 0.03 * point.y - 7.7, 0.1 * point.y + 1e3};
    std::rotate(ring.points.begin(), ring.points.begin() + random.between(0, 2), ring.points.end());
  }
  return rings;
}

bool is_among(const Points& all, Point point) { return std::ranges::find(all, point) != all.end(); }

double shoelace_of(const Points& ring) {
  double sum = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    sum += (ring[i - 1].x - ring[0].x) * (ring[i].y - ring[0].y) -
           (ring[i - 1].y - ring[0].y) * (ring[i].x - ring[0].x);
  return sum / 2;
}

Shape all_loops(std::span<const FreeLine> rings) {
  std::vector<Shape> loops;
  for (const FreeLine& ring : rings) loops.push_back(Shape::loop(ring.points));
  return Shape::lines(loops);
}

TEST(FreeLines, KeepTheirTopologyWherePlainOnesLoseIt) {
  scenes::Random random(5);
  int plain_crossings = 0;
  for (int round = 0; round < 150; ++round) {
    Geometry geometry;
    const std::vector<FreeLine> rings = awkward_rings(random, geometry);
    const double epsilon = 0.5 * random.fraction();
    plain_crossings += all_loops(*simplify_lines(rings, {epsilon})).is_simple() ? 0 : 1;
    const std::vector<FreeLine> kept = *simplify_lines(rings, {epsilon, true, round % 2 == 0});
    ASSERT_TRUE(all_loops(kept).is_simple()) << round;
    for (std::size_t i = 0; i < rings.size(); ++i) {
      const Shape loop = Shape::loop(kept[i].points);
      for (const Point point : rings[i].points) ASSERT_LE(loop.distance(Shape::point(point)), epsilon + 1e-9);
      for (const Point point : kept[i].points) ASSERT_TRUE(is_among(rings[i].points, point));
      ASSERT_EQ(shoelace_of(kept[i].points) < 0, geometry.contours()[i].hole) << round;
      const std::int32_t parent = geometry.contours()[i].parent;
      if (parent < 0) continue;
      ASSERT_TRUE(Shape::filled(kept[static_cast<std::size_t>(parent)].points).contains(loop)) << round;
    }
  }
  EXPECT_GT(plain_crossings, 10);
}

TEST(FreeLines, ThatShareTheirEndsStayApartBetweenThem) {
  const std::vector<FreeLine> lens{
      {{{0, 0}, {5, 0.1}, {10, 0}}}, {{{0, 0}, {5, -0.1}, {10, 0}}}, {{{10, 0}, {15, 0.1}, {20, 0}}}};
  const std::vector<FreeLine> kept = *simplify_lines(lens, {.keep_topology = true});
  EXPECT_GE(kept[0].points.size() + kept[1].points.size(), 5U);
  EXPECT_EQ(kept[2].points, (Points{{10, 0}, {20, 0}}));
}

TEST(FreeLines, ThatMeetTwiceOnTheirWayStayApartBetween) {
  const std::vector<FreeLine> lens{{{{-5, 9}, {0, 0}, {5, 0.1}, {10, 0}, {15, 9}}},
                                   {{{-5, -9}, {0, 0}, {5, -0.1}, {10, 0}, {15, -9}}}};
  const std::vector<FreeLine> kept = *simplify_lines(lens, {.keep_topology = true});
  EXPECT_GE(kept[0].points.size() + kept[1].points.size(), 9U);
}

TEST(FreeLines, KeepTheTurnsOfASpiralApart) {
  const std::vector<FreeLine> band{{scenes::spiral_band(8000), true}};
  ASSERT_FALSE(all_loops(*simplify_lines(band, {.epsilon = 50})).is_simple());
  const std::vector<FreeLine> kept = *simplify_lines(band, {.epsilon = 50, .keep_topology = true});
  EXPECT_TRUE(all_loops(kept).is_simple());
  EXPECT_LT(kept[0].points.size(), band[0].points.size() / 4);
}

TEST(FreeLines, AreRefusedExactlyIfTheyMeet) {
  scenes::Random random(6);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    FreeLine line;
    for (int count = random.between(3, 7); std::ssize(line.points) < count;) {
      const Point point{1.0 * random.between(0, 4), 1.0 * random.between(0, 4)};
      if (!is_among(line.points, point)) line.points.push_back(point);
    }
    const bool is_taken = simplify_lines({&line, 1}, {.keep_topology = true}).ok();
    ASSERT_EQ(is_taken, Shape::line(line.points).is_simple()) << round;
    ASSERT_TRUE(decompose(line.points).ok() || !Shape::loop(line.points).is_simple()) << round;
    refused += is_taken ? 0 : 1;
  }
  EXPECT_GT(refused, 500);
  EXPECT_LT(refused, 2500);
}

TEST(FreeLines, GiveTheSameRingFromAnyStart) {
  scenes::Random random(7);
  for (int round = 0; round < 300; ++round) {
    FreeLine ring{Points(static_cast<std::size_t>(random.between(3, 12))), true};
    for (Point& point : ring.points) point = {1.0 * random.between(0, 3), 1.0 * random.between(0, 3)};
    const Points expected = (*simplify_lines({&ring, 1}, {.any_start = true}))[0].points;
    for (std::size_t turn = 1; turn < ring.points.size(); ++turn) {
      std::rotate(ring.points.begin(), ring.points.begin() + 1, ring.points.end());
      ASSERT_EQ((*simplify_lines({&ring, 1}, {.any_start = true}))[0].points, expected) << round;
    }
  }
  const FreeLine bulging{{{5, -0.1}, {10, 0}, {10.1, 5}, {10, 10}, {5, 10.1}, {0, 10}, {-0.1, 5}, {0, 0}},
                         true};
  EXPECT_EQ((*simplify_lines({&bulging, 1}, {.any_start = true}))[0].points,
            (Points{{0, 0}, {10, 0}, {10, 10}, {0, 10}}));
}

TEST(FreePolygons, AreCoveredByConvexPiecesOfTheirOwnPoints) {
  scenes::Random random(8);
  for (int round = 0; round < 200; ++round) {
    Geometry geometry;
    const std::vector<FreeLine> rings = awkward_rings(random, geometry);
    std::vector<Points> polygon;
    Points own;
    for (std::size_t i = 0; i < rings.size(); ++i) {
      if (i > 0 && geometry.contours()[i].parent != 0) continue;
      polygon.push_back(rings[i].points);
      if (random.between(0, 1) == 0) std::ranges::reverse(polygon.back());
      own.insert(own.end(), rings[i].points.begin(), rings[i].points.end());
    }
    if (polygon.empty()) continue;
    const int most = random.between(3, 8);
    const Shape solid = Shape::with_holes(polygon);
    const Decomposition cut = *decompose(polygon[0], std::span(polygon).subspan(1), {most});
    std::vector<Shape> pieces;
    double area = 0;
    for (const Points& piece : cut.polygons) {
      ASSERT_LE(std::ssize(piece), most);
      ASSERT_EQ(convex_hull(piece)->size(), piece.size());
      for (const Point point : piece) ASSERT_TRUE(is_among(own, point));
      area += shoelace_of(piece);
      pieces.push_back(Shape::filled(piece));
    }
    ASSERT_NEAR(area, solid.area(), 1e-9) << round;
    ASSERT_LT(solid.minus(Shape::union_of(pieces)).area(), 1e-9) << round;
  }
}

TEST(FreePolygons, WithPointsAlmostOnTheirSidesAreCutToo) {
  scenes::Random random(9);
  for (int round = 0; round < 40; ++round) {
    // The steps are so short that rounding decides which way each corner turns.
    const double step = std::ldexp(random.fraction() + 1, -random.between(9, 24));
    const double slope = random.fraction();
    Points wedge{{1, -1}, {2, 2}};
    for (int i = 200; i >= 0; --i) wedge.push_back({i * step, i * step * slope});
    double area = 0;
    const Decomposition cut = *decompose(wedge);
    for (const Points& piece : cut.polygons) {
      ASSERT_EQ(convex_hull(piece)->size(), piece.size());
      area += std::abs(shoelace_of(piece));
    }
    ASSERT_NEAR(area, shoelace_of(wedge), 1e-12);
  }
}

TEST(FreePolygons, AreFittedToBox2dAtAScale) {
  Points gear;
  for (int i = 0; i < 900; ++i) {
    const double radius = i % 90 < 45 ? 1.3 : 0.8;
    gear.push_back(
        {radius * std::cos(i * std::numbers::pi / 450) - 40, radius * std::sin(i * std::numbers::pi / 450)});
  }
  const Decomposition cut = *decompose(gear, {}, {.pixels_per_meter = 1});
  double area = 0;
  for (const Points& piece : cut.polygons) {
    area += shoelace_of(piece);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Point next = piece[(i + 1) % piece.size()];
      EXPECT_GT(std::hypot(next.x - piece[i].x, next.y - piece[i].y), 0.02);
      EXPECT_GT(Shape::line(Points{piece[i], piece[(i + 2) % piece.size()]}).distance(Shape::point(next)),
                0.01);
    }
  }
  EXPECT_NEAR(area, shoelace_of(gear), 0.05);
  EXPECT_LT(cut.dropped.area, 0.05);
}

TEST(FreePolygons, OfAnySizeAreCutAndBadOnesRefusedWithThePlace) {
  for (const double unit : {1e-300, 1.0, 4e307}) {
    const Points ell{{-2 * unit, -2 * unit}, {2 * unit, -2 * unit}, {2 * unit, 0},         {0, 0},
                     {0, 2 * unit},          {-2 * unit, 2 * unit}, {-2 * unit, -2 * unit}};
    EXPECT_EQ(decompose(ell)->polygons.size(), 2U) << unit;
  }
  const Points square{{0, 0}, {9, 0}, {9, 9}, {0, 9}};
  const auto status_with = [&](const std::vector<Points>& holes) {
    return decompose(square, holes).status();
  };
  EXPECT_TRUE(fails_with(status_with({{{20, 1}, {22, 1}, {22, 3}}}), ErrorCode::invalid_argument,
                         "outside the polygon, or inside another hole, at (20, 1)"));
  EXPECT_TRUE(fails_with(status_with({{{1, 1}, {8, 1}, {8, 8}}, {{5, 2}, {7, 2}, {7, 4}}}),
                         ErrorCode::invalid_argument, "(5, 2)"));
  EXPECT_TRUE(
      fails_with(status_with({{{4, -1}, {4, 3}, {3, 3}}}), ErrorCode::invalid_argument, "crosses itself"));
  EXPECT_TRUE(fails_with(status_with({square}), ErrorCode::degenerate, "its holes fill it"));
  EXPECT_TRUE(fails_with(decompose(Points{{0, 0}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}}).status(),
                         ErrorCode::invalid_argument, "crosses itself at (1, 1)"));
  EXPECT_TRUE(
      fails_with(decompose(Points{{0, 0}, {1, 1}, {2, 2}}).status(), ErrorCode::degenerate, "no area"));
  EXPECT_TRUE(fails_with(decompose(Points{}).status(), ErrorCode::degenerate, "no area"));
  EXPECT_FALSE(decompose(Points{{0, 0}, {1, NAN}, {2, 0}}));
}

}  // namespace
}  // namespace isohull::test
