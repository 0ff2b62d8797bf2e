// Gentle slopes that pass through a tile's corner, or near it.
#include <algorithm>
#include <numbers>

#include "box2d/stage.hpp"

namespace isohull::test {
namespace {

/// It rises by 1 px in `run`, or falls if that is negative, and crosses the level seam at y = 64.5 `offset`
/// px from the corner at x = 128.5.
Stage slope_past_corner(int run, int offset, OutlineStyle outline) {
  const auto sample = [&](int x, int y) {
    return (y - 64) * std::abs(run) + (run > 0 ? 1 : -1) * (x - 128 - offset) >= 0 ? 255 : 0;
  };
  return Stage(*World::from_field(scenes::draw(256, 128, sample).field(),
                                  {.tile = 64, .pixels_per_meter = scale, .outline = outline}));
}

TEST(CornerSlopes, HaveNoSteepEdge) {
  for (const OutlineStyle outline : {OutlineStyle::smooth, OutlineStyle::sharp}) {
    for (const int run : {-60, -20, -8, -4, 4, 8, 20, 60}) {
      for (int offset = -14; offset <= 14; ++offset) {
        const Stage stage = slope_past_corner(run, offset, outline);
        double worst = 0;
        for (const HeldShape& edge : stage.simulation.terrain()) {
          const Meters from = edge.points[1];
          const Meters to = edge.points[2];
          const Point start = to_field({edge.body_position.x + from.x, edge.body_position.y + from.y});
          if (std::abs(start.x - 128) > 30 || start.y > 100) continue;
          const double off = std::atan2(to.y - from.y, to.x - from.x) - std::atan(1.0 / run);
          worst = std::max(worst, std::abs(std::remainder(off, std::numbers::pi)) * 180 / std::numbers::pi);
        }
        // The ramp adds 5 degrees to the next tile's edge, which may be 5 degrees off itself.
        EXPECT_LT(worst, 10) << "1 in " << run << ", " << offset << " px from the corner";
      }
    }
  }
}

TEST(CornerSlopes, DoNotSlowABoxThatSlidesUp) {
  for (const int run : {-40, -12, 12, 40}) {
    for (int offset = -3; offset <= 3; ++offset) {
      Stage stage = slope_past_corner(run, offset, OutlineStyle::smooth);
      const double way = run > 0 ? 1 : -1;
      const std::size_t box =
          stage.simulation.add_frictionless_box(to_world(128 - 50 * way, 54.5 + 50 * way / run), 0.25F, 0);
      stage.simulation.run(20);
      stage.simulation.set_velocity(box, {4 * way, 4 * way / run});
      stage.simulation.run(45);
      // Climbing for 3 m leaves it 3.35 m/s on the steeper slope.
      EXPECT_GT(way * stage.simulation.state(box).velocity.x, 3.2) << "1 in " << run << ", " << offset;
    }
  }
}

}  // namespace
}  // namespace isohull::test
