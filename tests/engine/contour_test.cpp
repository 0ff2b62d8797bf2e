#include <algorithm>
#include <array>
#include <cmath>

#include "support/files.hpp"
#include "support/judge_outlines.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

struct HardCase {
  const char* file;
  std::ptrdiff_t outer_rings;
  std::ptrdiff_t holes;
};

TEST(Contours, HardCasesKeepTheirTopology) {
  for (const HardCase& hard : {HardCase{"diagonal", 1, 0},
                               {"self-crossing", 1, 0},
                               {"rings-crossing", 1, 1},
                               {"column", 1, 0},
                               {"one-pixel", 1, 0},
                               {"empty", 0, 0},
                               {"pinhole", 1, 1},
                               {"hair", 1, 0},
                               {"floor", 1, 0},
                               {"many-holes", 1, 16},
                               {"nested", 4, 3},
                               {"faint", 3, 0},
                               {"comb", 1, 0}}) {
    const Bitmap bitmap = bundled(std::string("tests/cases/") + hard.file + ".pgm");
    for (const double epsilon : {0.0, 0.5, 1.0, 1.5, 2.0, 4.0, 100.0}) {
      SCOPED_TRACE(testing::Message() << hard.file << " at epsilon " << epsilon);
      const Geometry geometry = baked(bitmap.field(), {.epsilon = epsilon});
      EXPECT_EQ(std::ranges::count(geometry.contours(), false, &Contour::hole), hard.outer_rings);
      EXPECT_EQ(std::ranges::count(geometry.contours(), true, &Contour::hole), hard.holes);
      EXPECT_TRUE(has_valid_contours(geometry, reference_trace(bitmap)));
    }
  }
}

TEST(Contours, RandomFieldsAreValid) {
  scenes::Random random(10);
  constexpr std::array epsilons{0.0, 0.25, 0.75, 1.0, 1.0, 1.5, 2.0, 4.0, 9.0, 1e9};
  for (std::size_t round = 0; round < 700; ++round) {
    const Bitmap bitmap = random_field(random, round % 25 == 0 ? 90 : 28);
    const Options options{.epsilon = epsilons[random.next() % epsilons.size()],
                          .tile = random.between(1, 32)};
    ASSERT_TRUE(has_valid_contours(baked(bitmap.field(), options), reference_trace(bitmap)))
        << "round " << round;
  }
}

TEST(Contours, LongRingsAreValid) {
  for (const Bitmap& bitmap :
       {scenes::spiral(150), scenes::comb(900, 9), scenes::nested_rings(120), scenes::giant_contour(300),
        scenes::checkerboard(24), scenes::perforated(31)}) {
    for (const double epsilon : {1.0, 5.0}) {
      EXPECT_TRUE(has_valid_contours(baked(bitmap.field(), {.epsilon = epsilon}), reference_trace(bitmap)));
    }
  }
}

TEST(Contours, PlainDouglasPeuckerWouldFailTheJudge) {
  const Bitmap bitmap = scenes::noise(32);
  const std::vector<Ring> traced = reference_trace(bitmap);
  std::vector<Ring> plain;
  for (const Ring& ring : traced) {
    Ring& kept = plain.emplace_back();
    for (const Point point : *simplify(in_pixels(ring), true, 2)) {
      kept.push_back({static_cast<std::int32_t>(point.x * 256), static_cast<std::int32_t>(point.y * 256)});
    }
  }
  EXPECT_FALSE(simplify_faithfully(plain, traced, 2));
  EXPECT_TRUE(has_valid_contours(baked(bitmap.field(), {.epsilon = 2}), traced));
}

TEST(Contours, ARingThinnerThanEpsilonKeepsFourVertices) {
  const Bitmap plank = draw(200, 60, [](int x, int y) { return std::abs(y - 5 - x / 4) <= 1 ? 255 : 0; });
  const Bitmap beam = draw(200, 9, [](int x, int y) { return y >= 3 && y < 5 + x % 2 ? 255 : 0; });
  for (const Bitmap& bitmap : {plank, beam}) {
    for (const double epsilon : {3.0, 10.0, 1e6}) {
      const Geometry geometry = baked(bitmap.field(), {.epsilon = epsilon});
      EXPECT_LE(geometry.contours()[0].points.size(), 4U) << epsilon;
      EXPECT_TRUE(has_valid_contours(geometry, reference_trace(bitmap)));
    }
  }
}

TEST(Contours, ALargerEpsilonNeverBringsMuchBack) {
  const Bitmap island = bundled("assets/island.png");
  for (const bool per_tile : {false, true}) {
    double fewest = HUGE_VAL;
    for (int epsilon = 1; epsilon <= 1024; epsilon *= 2) {
      const Geometry geometry =
          baked(island.field(),
                {.epsilon = static_cast<double>(epsilon), .emit = Emit::chains, .per_tile = per_tile});
      double vertices = 0;
      for (const Chain& chain : geometry.chains()) vertices += static_cast<double>(chain.points.size());
      fewest = std::min(fewest, vertices);
      EXPECT_LE(vertices, 1.1 * fewest) << epsilon;
    }
  }
}

/// Wavy enough to have no level floor, and too fat to need untangling.
scenes::Grid<float> flower(int radius) {
  return draw<float>(3 * radius, 3 * radius, [&](int x, int y) {
    const Point offset{x - 1.51 * radius, y - 1.47 * radius};
    return radius * (1 + 0.2 * std::sin(23 * std::atan2(offset.y, offset.x))) -
           std::hypot(offset.x, offset.y);
  });
}

TEST(Contours, FollowTheRuleOfSimplifyWhereNothingIsAdded) {
  for (const int radius : {60, 300}) {
    const auto samples = flower(radius);
    const Points traced = in_pixels(reference_trace(samples, 0)[0]);
    for (const double epsilon : {0.125, 0.5, 1.0}) {
      const Geometry geometry = baked(samples.field(), {.epsilon = epsilon + 0.001});
      EXPECT_EQ(in_pixels(geometry.contours()[0].points), *simplify(traced, true, epsilon));
    }
  }
}

TEST(Contours, AGiantRingIsSharedAmongJobsAndStaysWithinEpsilon) {
  const Bitmap bitmap = scenes::giant_contour(1536);
  const Ring traced = reference_trace(bitmap).at(0);
  ASSERT_GT(traced.size(), 70'000U);
  const Geometry geometry = baked(bitmap.field());
  ASSERT_EQ(geometry.contours().size(), 1U);
  const Ring ring = copy_of(geometry.contours()[0].points);
  EXPECT_TRUE(are_apart({ring}));
  EXPECT_LT(ring.size(), traced.size() / 10);
  std::size_t next = 0;
  for (const Vertex vertex : traced) {
    if (vertex == ring[next % ring.size()]) ++next;
    const Vertex from = ring[next - 1];
    const Vertex to = ring[next % ring.size()];
    ASSERT_LE(static_cast<double>(std::abs(corner(from, to, vertex))),
              256 * std::hypot(to.x - from.x, to.y - from.y));
  }
  EXPECT_EQ(next, ring.size());
}

TEST(Contours, ACircleLosesMostOfItsCrossings) {
  for (const int radius : {16, 17, 25, 40, 100}) {
    const Bitmap disc = draw(2 * radius + 5, 2 * radius + 5, [&](int x, int y) {
      return std::hypot(x - radius - 2, y - radius - 2) <= radius ? 255 : 0;
    });
    EXPECT_LE(5 * baked(disc.field()).contours()[0].points.size(), reference_trace(disc)[0].size()) << radius;
  }
}

bool has_edge(const Contour& contour, Point from, Point to) {
  Points ring = in_pixels(contour.points);
  ring.push_back(ring[0]);
  return std::ranges::adjacent_find(ring, [&](Point a, Point b) { return a == from && b == to; }) !=
         ring.end();
}

TEST(Floors, TheTopOfTheHardCaseIsLevel) {
  const Ring top = copy_of(baked(bundled("tests/cases/floor.pgm").field()).contours()[0].points);
  EXPECT_EQ(top[0].pixels().y, 3);
  EXPECT_EQ(top[1].pixels().y, 3);
  EXPECT_GE(top[1].pixels().x - top[0].pixels().x, 30);
}

TEST(Floors, ALedgeStaysLevelFromEightPixels) {
  for (const int length : {7, 8, 60}) {
    // A shallow dent in the top: the outline leaves both of its ends upwards.
    const Bitmap bitmap =
        draw(100, 20, [&](int x, int y) { return y >= (x >= 20 && x <= 20 + length ? 6 : 5) ? 255 : 0; });
    const Geometry geometry = baked(bitmap.field(), {.epsilon = 3});
    EXPECT_EQ(has_edge(geometry.contours()[0], {20.5, 6}, {20.5 + length, 6}), length >= 8) << length;
  }
}

TEST(Floors, StairsAreFloorsButTheTreadsOfAGentleSlopeAreNot) {
  const auto steps = [](int rise) {
    return baked(draw(200, 60, [&](int x, int y) { return y >= 5 + x / 20 * rise ? 255 : 0; }).field(),
                 {.epsilon = 3});
  };
  EXPECT_TRUE(has_edge(steps(2).contours()[0], {60.5, 11}, {79.5, 11}));
  EXPECT_LE(steps(1).contours()[0].points.size(), 8U);
}

double area_inside_odd_number_of(const std::vector<Ring>& rings) {
  const std::vector<std::int32_t> parents = parents_of(rings);
  double area = 0;
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    double share = std::abs(area_of(rings[ring]));
    for (std::int32_t outer = parents[ring]; outer >= 0; outer = parents[static_cast<std::size_t>(outer)])
      share = -share;
    area += share;
  }
  return area;
}

TEST(MinArea, RemovesAndCountsSmallRings) {
  scenes::Random random(11);
  for (int round = 0; round < 150; ++round) {
    const Bitmap bitmap = random_field(random, 30);
    const double min_area = random.between(1, 24) / 2.0;
    std::vector<Ring> traced = reference_trace(bitmap);
    const auto is_small = [&](const Ring& ring) { return std::abs(area_of(ring)) < min_area; };
    std::vector<Ring> small;
    std::ranges::copy_if(traced, std::back_inserter(small), is_small);
    std::erase_if(traced, is_small);
    const Geometry geometry = baked(bitmap.field(), {.min_area = min_area, .tile = random.between(2, 16)});
    ASSERT_TRUE(has_valid_contours(geometry, traced)) << "round " << round;
    EXPECT_EQ(geometry.dropped().shapes, small.size());
    EXPECT_NEAR(geometry.dropped().area, area_inside_odd_number_of(small), 1e-9);
    const Geometry one_tile = baked(bitmap.field(), {.min_area = min_area, .per_tile = true});
    EXPECT_EQ(one_tile.dropped().area, geometry.dropped().area);
  }
}

TEST(MinArea, CountsWhatChangesSideOnce) {
  const Bitmap nested = scenes::nested_rings(40);
  const std::vector<Ring> traced = reference_trace(nested);
  ASSERT_GT(traced.size(), 4U);
  for (const bool per_tile : {false, true}) {
    for (const std::ptrdiff_t kept : {0, 1, 2}) {
      const std::vector<Ring> small(traced.begin() + kept, traced.end());
      const Options options{.min_area = std::abs(area_of(small[0])) + 1, .per_tile = per_tile};
      EXPECT_NEAR(baked(nested.field(), options).dropped().area, area_inside_odd_number_of(small), 1e-9);
    }
  }
}

}  // namespace
}  // namespace isohull::test
