// max_points.
#include <algorithm>
#include <cmath>

#include "support/judge_outlines.hpp"
#include "support/judge_shapes.hpp"
#include "support/judge_styles.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;

double greatest_distance(std::span<const Vertex> points, std::span<const Vertex> ring) {
  const Shape line = Shape::loop(in_pixels(ring));
  double greatest = 0;
  for (const Vertex point : points)
    greatest = std::max(greatest, line.distance(Shape::point(point.pixels())));
  return greatest;
}

/// The least error of any `count` of the ring's vertices, by trying all.
double least_possible_error(const Ring& ring, int count) {
  const std::size_t size = ring.size();
  std::vector<std::vector<double>> error(size,
                                         std::vector<double>(size + 1, HUGE_VAL));  // By start and edges.
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t edges = 1; edges < size; ++edges) {
      const Shape chord = Shape::line(in_pixels(Ring{ring[from], ring[(from + edges) % size]}));
      error[from][edges] = 0;
      for (std::size_t step = 1; step < edges; ++step)
        error[from][edges] =
            std::max(error[from][edges], chord.distance(Shape::point(ring[(from + step) % size].pixels())));
    }
  }
  double least = HUGE_VAL;
  for (std::size_t start = 0; start < size; ++start) {
    std::vector<double> best = error[start];  // By the edges that are covered so far.
    for (int chords = 2; chords <= count; ++chords) {
      for (std::size_t covered = size; covered > 1; --covered) {
        for (std::size_t before = 1; before < covered; ++before)
          best[covered] = std::min(best[covered],
                                   std::max(best[before], error[(start + before) % size][covered - before]));
      }
    }
    least = std::min(least, best[size]);
  }
  return least;
}

TEST(MaxPoints, ComesCloseToTheLeastPossibleError) {
  double sum_of_ratios = 0;
  int rings = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Bitmap sprite = scenes::sprite(seed);
    const Geometry free = baked(sprite.field(), {.epsilon = 0.25});
    if (free.contours().size() != 1) continue;
    const Ring ring = copy_of(free.contours()[0].points);
    for (const int count : {3, 5, 8, 12}) {
      const Geometry limited = baked(sprite.field(), {.epsilon = 0.25, .max_points = count});
      ASSERT_EQ(std::ssize(limited.contours()[0].points), count);
      const double ratio =
          greatest_distance(ring, limited.contours()[0].points) / least_possible_error(ring, count);
      EXPECT_LT(ratio, 1.5) << seed << " with " << count;
      sum_of_ratios += ratio;
      ++rings;
    }
  }
  ASSERT_GT(rings, 40);
  EXPECT_LT(sum_of_ratios / rings, 1.03);
}

TEST(MaxPoints, KeepsTopologyAndCountsTheRingsThatStayOver) {
  scenes::Random random(180);
  std::size_t over_in_all = 0;
  std::size_t reduced_in_all = 0;
  for (int round = 0; round < 400; ++round) {
    SCOPED_TRACE(round);
    const Bitmap bitmap = random_field(random, round % 20 == 0 ? 70 : 26);
    const Bitmap materials = round % 3 == 0 ? random_materials(random, bitmap.width, bitmap.height)
                                            : Bitmap(bitmap.width, bitmap.height);
    Options options{.epsilon = random.between(0, 2) / 2.0,
                    .emit = Emit::hulls | chains_and_polygons,
                    .outline = static_cast<OutlineStyle>(round % 2)};
    const Geometry free = *bake_with_materials(bitmap.field(), materials.field(), options);
    options.max_points = random.between(3, 12);
    const Geometry limited = *bake_with_materials(bitmap.field(), materials.field(), options);

    std::vector<Ring> rings;
    ASSERT_TRUE(collect_rings(limited, rings) && are_apart(rings) && pieces_fill(limited, rings));
    ASSERT_EQ(rings.size(), free.contours().size());
    ASSERT_TRUE(std::ranges::equal(limited.contours(), parents_of(rings), {}, &Contour::parent));
    std::size_t over = 0;
    for (const Contour& contour : limited.contours()) {
      const auto holds_it = [&](const Contour& other) {
        return std::ranges::count(other.points, contour.points[0]) > 0;
      };
      const Contour& original = *std::ranges::find_if(free.contours(), holds_it);
      ASSERT_EQ(contour.hole, original.hole);
      ASSERT_EQ(contour.parent == Contour::no_parent, original.parent == Contour::no_parent);
      ASSERT_EQ(contour.materials.size(), contour.points.size());
      for (const Vertex vertex : contour.points) ASSERT_EQ(std::ranges::count(original.points, vertex), 1);
      if (std::ssize(original.points) <= options.max_points) {
        ASSERT_EQ(copy_of(contour.points), copy_of(original.points));
      } else if (std::ssize(contour.points) > options.max_points) {
        ++over;
      } else {
        ++reduced_in_all;
      }
    }
    ASSERT_EQ(limited.rings_over_max_points(), over);
    over_in_all += over;
  }
  EXPECT_GT(over_in_all, 0U);
  EXPECT_GT(reduced_in_all, 4 * over_in_all);
}

TEST(MaxPoints, AThinRingMeetsItWithItsHoleInside) {
  const Bitmap ring = scenes::draw(
      100, 100, [](int x, int y) { return std::abs(std::hypot(x - 50, y - 50) - 40) < 4 ? 255 : 0; });
  for (const int count : {4, 5, 6, 8}) {
    const Geometry geometry = baked(ring.field(), {.max_points = count});
    std::vector<Ring> rings;
    ASSERT_TRUE(collect_rings(geometry, rings) && are_apart(rings));
    EXPECT_EQ(parents_of(rings), (std::vector{-1, 0}));
    EXPECT_EQ(geometry.rings_over_max_points(), 0U) << count;
  }
}

TEST(MaxPoints, IsRefusedWhereItHasNoMeaning) {
  EXPECT_TRUE(fails_with(validate({.max_points = 2}), ErrorCode::invalid_argument, "at least 3"));
  EXPECT_TRUE(
      fails_with(validate({.per_tile = true, .max_points = 8}), ErrorCode::invalid_argument, "per_tile"));
  EXPECT_TRUE(fails_with(validate({.outline = OutlineStyle::blocky, .max_points = 8}),
                         ErrorCode::invalid_argument, "blocky"));
}

}  // namespace
}  // namespace isohull::test
