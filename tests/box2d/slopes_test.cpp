// Gentle slopes that pass through a tile's corner, or near it.
#include <algorithm>
#include <numbers>

#include "box2d/stage.hpp"

namespace isohull::test {
namespace {

/// It rises by 1 px in `run`, or falls if that is negative, and crosses the level seam at y = 64.5 `offset`
/// px from the corner at x = 128.5.
scenes::Bitmap slope_past_corner(int run, int offset) {
  return scenes::draw(256, 128, [&](int x, int y) {
    return (y - 64) * std::abs(run) + (run > 0 ? 1 : -1) * (x - 128 - offset) >= 0 ? 255 : 0;
  });
}

/// Calls `check(simulation)` with the map as a live terrain, and as a fixed level.
template <class Check>
void on_both_routes(const scenes::Bitmap& map, OutlineStyle outline, const Check& check) {
  Options options{.tile = 64, .pixels_per_meter = scale, .outline = outline};
  Stage live(*World::from_field(map.field(), options));
  check(live.simulation);

  SCOPED_TRACE("a fixed level");
  options.per_tile = true;
  Simulation fixed(YAxis::up);
  ASSERT_TRUE(fixed.attach(baked(map.field(), options), Emit::chains));
  check(fixed);
}

/// In degrees: how far an edge near the corner is from the slope.
double worst_angle(const Simulation& simulation, int run) {
  double worst = 0;
  for (const HeldShape& edge : simulation.terrain()) {
    const Meters from = edge.points[1];
    const Meters to = edge.points[2];
    const Point start = to_field({edge.body_position.x + from.x, edge.body_position.y + from.y});
    const Point end = to_field({edge.body_position.x + to.x, edge.body_position.y + to.y});
    if (std::abs(start.x - 128) > 30 || std::max(start.y, end.y) > 100) continue;
    const double off = std::atan2(to.y - from.y, to.x - from.x) - std::atan(1.0 / run);
    worst = std::max(worst, std::abs(std::remainder(off, std::numbers::pi)) * 180 / std::numbers::pi);
  }
  return worst;
}

TEST(CornerSlopes, HaveNoSteepEdge) {
  for (const OutlineStyle outline : {OutlineStyle::smooth, OutlineStyle::sharp}) {
    for (const int run : {-60, -20, -8, -4, 4, 8, 20, 60}) {
      for (int offset = -14; offset <= 14; ++offset) {
        on_both_routes(slope_past_corner(run, offset), outline, [&](const Simulation& simulation) {
          // The ramp adds 5 degrees to the next tile's edge, which may be 5 degrees off itself.
          EXPECT_LT(worst_angle(simulation, run), 10)
              << "1 in " << run << ", " << offset << " px from the corner";
        });
      }
    }
  }
}

TEST(CornerSlopes, DoNotSlowABoxThatSlidesUp) {
  for (const int run : {-40, -12, 12, 40}) {
    for (int offset = -3; offset <= 3; ++offset) {
      on_both_routes(slope_past_corner(run, offset), OutlineStyle::smooth, [&](Simulation& simulation) {
        const double way = run > 0 ? 1 : -1;
        const std::size_t box =
            simulation.add_frictionless_box(to_world(128 - 50 * way, 54.5 + 50 * way / run), 0.25F, 0);
        simulation.run(20);
        simulation.set_velocity(box, {4 * way, 4 * way / run});
        simulation.run(45);
        // Climbing for 3 m leaves it 3.35 m/s on the steeper slope.
        EXPECT_GT(way * simulation.state(box).velocity.x, 3.2) << "1 in " << run << ", " << offset;
      });
    }
  }
}

}  // namespace
}  // namespace isohull::test
