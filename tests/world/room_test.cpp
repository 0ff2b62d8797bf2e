// The questions that bodies ask of a world: am I inside the ground, and where is there room?
#include <cmath>

#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

bool is_in_polygon(Point point, const Polygon& polygon) {
  Point from = polygon.points.back().pixels();
  for (const Vertex vertex : polygon.points) {
    const Point to = vertex.pixels();
    if ((to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x)) return false;
    from = to;
  }
  return true;
}

TEST(InsideShapes, AgreesWithThePolygonsOfABake) {
  scenes::Random random(133);
  Engine engine;
  Changes changes;
  for (const int tile : {7, 16, 50}) {
    const scenes::Bitmap map = tile == 16 ? scenes::noise(120) : scenes::caves(120);
    World world = *World::from_field(map.field(), {.epsilon = 2, .emit = Emit::chains, .tile = tile});
    EXPECT_FALSE(world.is_committed({0, 0, 1, 1}));
    ASSERT_TRUE(world.commit(engine, changes));
    EXPECT_TRUE(world.is_committed({-9, -9, 999, 999}));
    ASSERT_TRUE(world.edit(scenes::crater({60, 60}, 30)));  // It is not committed, and so does not count.
    const Geometry pieces = baked(map.field(), {.epsilon = 2, .per_tile = true, .tile = tile});
    for (int probe = 0; probe < 1000; ++probe) {
      const double on_seam = tile * random.between(0, 2) + 0.5;
      const Point point{probe % 4 == 0 ? on_seam : 124 * random.fraction() - 2, 124 * random.fraction() - 2};
      const auto holds_point = [&](const Polygon& polygon) { return is_in_polygon(point, polygon); };
      ASSERT_EQ(world.is_inside_shapes(point), std::ranges::any_of(pieces.polygons(), holds_point)) << point;
    }
  }
}

TEST(NearestRoom, IsClearOfTheGroundAndNoFartherThanNeeded) {
  const scenes::Bitmap map = scenes::caves(200);
  const World world = *World::from_field(map.field(), {.tile = 32});
  constexpr double clearance = 2.25;
  const auto fits = [&](Point centre, double radius) {
    const int reach = static_cast<int>(radius + clearance) + 2;
    for (int y = static_cast<int>(centre.y) - reach; y <= centre.y + reach; ++y) {
      for (int x = static_cast<int>(centre.x) - reach; x <= centre.x + reach; ++x) {
        const bool is_blocked = x < 0 || x >= 200 || y >= 200 || (y >= 0 && map.at(x, y) > 127);
        if (is_blocked && std::hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) <= radius + clearance)
          return false;
      }
    }
    return true;
  };
  scenes::Random random(134);
  for (int round = 0; round < 25; ++round) {
    const Point centre{200 * random.fraction(), 200 * random.fraction()};
    const double radius = 6 * random.fraction();
    const Point offset = world.nearest_room(std::vector{RoundedPolygon{{centre}, radius}}, 300).value();
    ASSERT_TRUE(fits({centre.x + offset.x, centre.y + offset.y}, radius));
    const int reach = static_cast<int>(std::hypot(offset.x, offset.y));
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        if (x * x + y * y >= offset.x * offset.x + offset.y * offset.y) continue;
        ASSERT_FALSE(fits({centre.x + x, centre.y + y}, radius));
      }
    }
  }
}

TEST(NearestRoom, PassesACaveThatIsTooSmallAndGivesUpInTime) {
  World world = *World::from_field(scenes::Bitmap(300, 300, 255).field());
  ASSERT_TRUE(world.edit(scenes::crater({150, 200}, 12)) && world.edit(scenes::crater({220, 200}, 30)));
  const std::vector crate{RoundedPolygon{{{140, 190}, {160, 190}, {160, 210}, {140, 210}}}};
  EXPECT_NEAR(world.nearest_room(crate, 100).value().x, 54, 3);
  EXPECT_FALSE(world.nearest_room(crate, 40));
  EXPECT_FALSE(world.nearest_room(crate, NAN));
  EXPECT_FALSE(world.nearest_room({}, 100));
  EXPECT_FALSE(world.nearest_room(std::vector{RoundedPolygon{{{NAN, 0}}, 1}}, 100));
  EXPECT_FALSE(world.nearest_room(std::vector{RoundedPolygon{{{0, 0}}, 1e9}}, 100));
}

}  // namespace
}  // namespace isohull::test
