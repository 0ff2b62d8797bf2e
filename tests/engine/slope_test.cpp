// Slopes and floors where seams cut them.
#include <cmath>
#include <numbers>

#include "support/baking.hpp"

namespace isohull::test {
namespace {

using scenes::draw;

/// Calls `visit(from, to)` on each edge of the chains, in px.
template <class Visit>
void visit_edges(const Geometry& geometry, const Visit& visit) {
  for (const Chain& chain : geometry.chains()) {
    for (std::size_t i = 1; i < chain.points.size(); ++i)
      visit(chain.points[i - 1].pixels(), chain.points[i].pixels());
  }
}

bool is_near_tile_corner(Point point, int tile) {
  constexpr double reach = 12;
  return std::abs(std::remainder(point.x - 0.5, tile)) <= reach &&
         std::abs(std::remainder(point.y - 0.5, tile)) <= reach;
}

/// In degrees, for each edge of a straight slope that is clear of the field's sides and of tiles' corners.
std::vector<double> angles_off(double rise_per_pixel, double offset, int tile, double scale,
                               bool is_ceiling) {
  constexpr int width = 700;
  constexpr int height = 300;
  const auto is_below = [&](int x, int y) {
    return y > height / 2.0 + offset + rise_per_pixel * (x - width / 2.0);
  };
  const auto slope =
      draw(width, height, [&](int x, int y) { return is_below(x, y) != is_ceiling ? 255 : 0; });
  // The tread that ends in the cliff at the field's side is a true floor.
  const double margin = 3 + std::min(1 / std::abs(rise_per_pixel), static_cast<double>(tile));
  const auto counts = [&](Point point) {
    return point.x > margin && point.x < width - margin && point.y > 3 && point.y < height - 3;
  };
  std::vector<double> angles;
  visit_edges(
      baked(slope.field(), {.emit = Emit::chains, .per_tile = true, .tile = tile, .pixels_per_meter = scale},
            {.threads = 1}),
      [&](Point from, Point to) {
        if (!counts(from) || !counts(to) ||
            (is_near_tile_corner(from, tile) && is_near_tile_corner(to, tile)))
          return;
        const double off = std::remainder(
            std::atan2(to.y - from.y, to.x - from.x) - std::atan(rise_per_pixel), std::numbers::pi);
        angles.push_back(std::abs(off) * 180 / std::numbers::pi);
      });
  return angles;
}

/// The y of the polygons' top at that x.
double top_of_polygons(const Geometry& geometry, double x) {
  double top = geometry.height();
  for (const Polygon& polygon : geometry.polygons()) {
    Point from = polygon.points.back().pixels();
    for (const Vertex vertex : polygon.points) {
      const Point to = vertex.pixels();
      if (from.x < x && x < to.x)
        top = std::min(top, from.y + (x - from.x) * (to.y - from.y) / (to.x - from.x));
      from = to;
    }
  }
  return top;
}

/// From 25 px a metre, Box2D takes no polygon with a side of half a pixel, so some ground there must go.
TEST(Seams, LeaveNoLipInThePolygonsOfASlopeAtATilesCorner) {
  constexpr double hair = 1.0 / 1024;
  for (const double scale : {32, 50}) {
    for (const int run : {-60, -20, -8, 8, 20, 60}) {
      for (int offset = -8; offset <= 8; ++offset) {
        const auto slope = draw(256, 128, [&](int x, int y) {
          return (y - 64) * std::abs(run) + (run > 0 ? 1 : -1) * (x - 128 - offset) >= 0 ? 255 : 0;
        });
        const Geometry geometry = baked(
            slope.field(), {.emit = Emit::polygons, .per_tile = true, .tile = 64, .pixels_per_meter = scale});
        EXPECT_NEAR(top_of_polygons(geometry, 128.5 - hair), top_of_polygons(geometry, 128.5 + hair), 0.01)
            << "1 in " << run << ", " << offset << " px from the corner, at a scale of " << scale;
      }
    }
  }
}

TEST(Seams, AddNoStepToAStraightSlopeOfAnySteepness) {
  scenes::Random random(20);
  int edges = 0;
  for (int round = 0; round < 500; ++round) {
    const double run = round < 80 ? 1 + round : std::exp(8 * random.fraction() - 2);
    const double rise = (round % 2 == 0 ? 1 : -1) / run;
    const int tile = std::array{32, 48, 64, 128}[random.next() % 4];
    const double offset =
        round % 3 == 0 ? 0.5 - 150 % tile : 30 * random.fraction();  // The first crosses a seam.
    for (const double angle : angles_off(rise, offset, tile, round % 4 < 2 ? 0 : 32, round % 5 == 0)) {
      ASSERT_LE(angle, 5) << "1 in " << run << ", round " << round;
      ++edges;
    }
  }
  EXPECT_GT(edges, 3000);
}

TEST(Seams, LeaveAGentleSlopeEven) {
  const auto slope = draw(256, 40, [](int x, int y) { return y > 30 - x / 20.0 ? 255 : 0; });
  visit_edges(baked(slope.field(), {.per_tile = true, .tile = 64}), [](Point from, Point to) {
    if (from.x < 64 || to.x > 193 || from.y == 40) return;
    EXPECT_EQ(to.x - from.x, 64);
    EXPECT_NEAR(from.y - to.y, 64 / 20.0, 1);
  });
}

TEST(Seams, LeaveAFloorLevelWhereverItLies) {
  constexpr int tile = 32;
  constexpr int length = 75;
  for (int left = 2; left < 2 + tile; ++left) {
    for (const int top : {20, 31, 32, 33}) {
      const auto slab =
          draw(128, 64, [&](int x, int y) { return x >= left && x < left + length && y >= top ? 255 : 0; });
      double level = 0;
      visit_edges(baked(slab.field(), {.per_tile = true, .tile = tile}), [&](Point from, Point to) {
        if (from.y == top && to.y == top) level += to.x - from.x;
      });
      // Half a pixel above a seam, a tile cannot tell a cliff from the next tread, and each end gets a ramp.
      constexpr double ramps = 12;
      EXPECT_GE(level, length - 1 - (top == tile ? ramps : 0)) << left << ", " << top;
    }
  }
}

}  // namespace
}  // namespace isohull::test
