// The quality and the cost of convex pieces, on solids that take each of the routes.
#include <array>
#include <cmath>
#include <map>

#include "lines.hpp"
#include "support/capped.hpp"
#include "support/judge_shapes.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

/// The most pieces that lie side by side at one vertex, each with a corner of under 5 degrees there.
int largest_fan(const Geometry& geometry) {
  constexpr double needle = 5 * std::numbers::pi / 180;
  using Side = std::array<int, 4>;
  const auto side = [](Vertex at, Vertex to) { return Side{at.x, at.y, to.x, to.y}; };
  std::map<Side, Side> across_needle;
  for (const Polygon& polygon : geometry.polygons()) {
    const std::size_t size = polygon.points.size();
    for (std::size_t index = 0; index < size; ++index) {
      const Vertex at = polygon.points[index];
      const Vertex before = polygon.points[(index + size - 1) % size];
      const Vertex after = polygon.points[(index + 1) % size];
      const auto angle_to = [at](Vertex other) { return std::atan2(other.y - at.y, other.x - at.x); };
      if (std::abs(std::remainder(angle_to(before) - angle_to(after), 2 * std::numbers::pi)) < needle)
        across_needle[side(at, before)] = side(at, after);
    }
  }
  int largest = 0;
  for (const auto& [first, second] : across_needle) {
    int size = 1;
    for (Side next = second; across_needle.contains(next); next = across_needle.at(next)) ++size;
    largest = std::max(largest, size);
  }
  return largest;
}

/// Three corners in a row get no hub, and so may leave four needles. Without hubs there would be dozens.
TEST(Cutting, ACraterInAWideSolidGetsNoFanInAnyStyle) {
  const scenes::Bitmap ground = scenes::draw(600, 600, [](int x, int y) {
    return std::clamp((std::hypot(x - 280.3, y - 320.2) - 40) * 255 + 127.5, 0.0, 255.0);
  });
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    for (const double scale : {0, 32, 50}) {
      for (const bool per_tile : {false, true}) {
        const Options options{.epsilon = 0.125,
                              .emit = Emit::polygons,
                              .per_tile = per_tile,
                              .pixels_per_meter = scale,
                              .outline = style};
        EXPECT_LE(largest_fan(baked(ground.field(), options)), 4)
            << static_cast<int>(style) << ' ' << scale << ' ' << per_tile;
      }
    }
  }
}

TEST(Cutting, SolidsThatArePartedAreCoveredExactly) {
  for (const scenes::Bitmap& bitmap :
       {scenes::noise(72), scenes::caves(700), scenes::giant_contour(128), scenes::pierced_strip(900)}) {
    for (const int most : {3, 8}) {
      const Options options{.epsilon = 0.25, .emit = chains_and_polygons, .max_vertices = most};
      const Geometry exact = baked(bitmap.field(), options);
      EXPECT_TRUE(has_exact_shapes(exact, reference_trace(bitmap))) << bitmap.width;
      Options fitted = options;
      fitted.pixels_per_meter = 32;
      EXPECT_TRUE(has_fitted_shapes(baked(bitmap.field(), fitted), exact)) << bitmap.width;
    }
  }
}

/// No diagonal halves the strip between such an edge and the holes. Round a corner, it also touches itself.
TEST(Cutting, ALongEdgeThatFacesManyHolesIsCoveredExactly) {
  constexpr int side = 633;
  constexpr int rim = 7;
  const scenes::Bitmap frame = scenes::draw(side, side, [](int x, int y) {
    const bool is_in_rim = std::min(x, y) < rim || std::max(x, y) >= side - rim;
    return is_in_rim && (x % 2 == 0 || y % 2 == 0) ? 255 : 0;
  });
  const Geometry exact = baked(frame.field(), {.epsilon = 0, .emit = chains_and_polygons});
  EXPECT_TRUE(has_exact_shapes(exact, reference_trace(frame)));
}

TEST(Cutting, ALatticeOfHolesNeedsAboutOnePieceForEach) {
  const scenes::Bitmap lattice =
      scenes::draw(300, 300, [](int x, int y) { return x % 4 == 0 && y % 4 == 0 ? 0 : 255; });
  for (const double scale : {0, 32}) {
    const Geometry geometry =
        baked(lattice.field(), {.emit = Emit::contours | Emit::polygons, .pixels_per_meter = scale});
    EXPECT_LT(geometry.polygons().size(), geometry.contours().size() * 6 / 5) << scale;
  }
}

TEST(Cutting, PiecesOfARoundOutlineLeaveNoCrack) {
  for (const int count : {60, 300}) {
    std::vector<Point> ring = scenes::star(count, 0);
    for (Point& point : ring) point = {point.x * count / 9000, point.y * count / 9000};
    for (const double scale : {32, 100})
      EXPECT_LT(decompose(ring, {}, {.pixels_per_meter = scale})->dropped.area, 0.01)
          << count << ' ' << scale;
  }
}

TEST(Cutting, ThreadsThatShareOneSolidGiveTheSamePieces) {
  const scenes::Bitmap noise = scenes::noise(256);
  const Options options{.emit = Emit::polygons, .pixels_per_meter = 32};
  const auto hash_with = [&](int threads) {
    Geometry geometry;
    EXPECT_TRUE(Engine({.threads = threads}).bake(noise.field(), options, geometry));
    return geometry.hash();
  };
  EXPECT_EQ(hash_with(1), hash_with(2));
}

TEST(Cutting, APiercedStripLosesNothingEvenAtFiveKilometres) {
  const scenes::Bitmap pierced = scenes::pierced_strip(3000);
  for (const int length : {3000, 160'000}) {
    const scenes::Bitmap strip = scenes::draw(length, 7, [&](int x, int y) {
      return length - x <= pierced.width ? pierced.at(length - x - 1, y) : 0;
    });
    const Geometry geometry = baked(strip.field(), {.emit = Emit::polygons, .pixels_per_meter = 32});
    EXPECT_LT(geometry.dropped().area, 1) << length;
    EXPECT_LE(largest_fan(geometry), 3) << length;
  }
}

TEST(Cutting, RingsOfManyFlatCornersTakeLittleTimeAndMemory) {
  constexpr int count = 20'000;
  for (const std::vector<Point>& ring :
       {scenes::star(count, 0), scenes::star(count, 1500), scenes::slanted_comb(count)}) {
    EXPECT_TRUE(runs_within({.megabytes = 48}, [&] {
      const Decomposition pieces = *decompose(ring, {}, {.pixels_per_meter = 32});
      const auto area_inside = [](const std::vector<Point>& points) {
        double twice = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
          const Point next = points[(index + 1) % points.size()];
          twice += points[index].x * next.y - points[index].y * next.x;
        }
        return std::abs(twice) / 2;
      };
      double covered = pieces.dropped.area;
      for (const std::vector<Point>& piece : pieces.polygons) covered += area_inside(piece);
      EXPECT_NEAR(covered / area_inside(ring), 1, 0.001);
      EXPECT_LT(pieces.polygons.size(), 2U * count);
    }));
  }
}

}  // namespace
}  // namespace isohull::test
