// The questions that bodies ask of a world: am I inside the ground, and where is there room?
#include <cmath>
#include <set>

#include "edit/stroke.hpp"
#include "live.hpp"
#include "query/blocked_ground.hpp"
#include "support/baking.hpp"
#include "tiles/tolerances.hpp"
#include "world/world_state.hpp"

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

TEST(NearestRoom, IsBlockedBySamplesAndByShapesThatLagBehindThem) {
  Engine engine;
  Changes changes;
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    for (const int tile : {9, 16, 100}) {
      const scenes::Bitmap map = tile == 16 ? scenes::noise(130) : scenes::caves(130, 5);
      World world = *World::from_field(map.field(), {.invert = tile == 9, .tile = tile, .outline = style});
      ASSERT_TRUE(world.edit(scenes::mound({30, 90}, 25)) && world.commit(engine, changes));
      ASSERT_TRUE(world.edit(scenes::crater({60, 60}, 55)) && world.edit(scenes::mound({70, 50}, 9)));
      const detail::WorldState& state = detail::WorldState::of(world);
      for (const detail::Range window : {detail::Range{-3, -5, 140, 133}, detail::Range{21, 37, 118, 90}}) {
        std::set<std::pair<std::int64_t, std::int64_t>> blocked;
        const detail::BitPlane plane = blocked_samples(state.layout, state.samples, state.shapes, window);
        for (std::int64_t y = window.top; y < window.bottom; ++y) {
          plane.for_each_run(y, [&](std::int64_t x, std::int64_t end) {
            while (x < end) blocked.emplace(x++, y);
          });
        }
        window.for_each_tile([&](TileCoord spot) {
          const Point centre = detail::centre_of(spot.column, spot.row);
          const bool is_outside = centre.x < 0 || centre.x > 130 || centre.y > 130;
          const bool expected =
              is_outside || world.ground_at(centre)->solid || world.is_inside_shapes(centre);
          if (blocked.contains({spot.column, spot.row}) == expected) return;
          EXPECT_TRUE(world.nearest_surface(centre, 1e-6))
              << centre << " is not on the outline, with tiles of " << tile;
        });
      }
    }
  }
}

TEST(NearestRoom, MatchesTryingEveryOffsetForBodiesOfSeveralParts) {
  constexpr int side = 160;
  constexpr int farthest = 24;
  constexpr int shrink = 4;
  const scenes::Bitmap caves = scenes::caves(shrink * side);
  const scenes::Bitmap map =
      scenes::draw(side, side, [&](int x, int y) { return caves.at(shrink * x, shrink * y); });
  const World world = *World::from_field(map.field(), {.tile = 50});
  const double clearance = 1.25 + detail::outline_tolerance(*detail::Layout::make(world.options()));
  const auto covers = [&](const RoundedPolygon& part, Point point) {
    int turns = 0;
    Point from = part.points.back();
    for (const Point to : part.points) {
      if (detail::Stroke(from, to).distance(point) <= part.radius + clearance) return true;
      turns += (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x) ? 1 : -1;
      from = to;
    }
    return part.points.size() == 3 && std::abs(turns) == 3;
  };
  scenes::Random random(135);
  int moved = 0;
  for (int round = 0; round < 60; ++round) {
    const Point centre{side * random.fraction(), side * random.fraction()};
    std::vector<RoundedPolygon> body(static_cast<std::size_t>(random.between(1, 3)));
    for (RoundedPolygon& part : body) {
      part.radius = random.between(0, 2) * random.fraction();
      for (int corner = random.between(1, 3); corner > 0; --corner)
        part.points.push_back(
            {centre.x + 24 * random.fraction() - 12, centre.y + 24 * random.fraction() - 12});
    }
    std::vector<TileCoord> covered;
    detail::Range::at(std::lround(centre.x), std::lround(centre.y))
        .grown(20, 20)
        .for_each_tile([&](TileCoord spot) {
          const auto covers_it = [&](const RoundedPolygon& part) {
            return covers(part, detail::centre_of(spot.column, spot.row));
          };
          if (std::ranges::any_of(body, covers_it)) covered.push_back(spot);
        });
    std::optional<Point> expected;
    int least = farthest * farthest + 1;
    detail::Range::at(0, 0).grown(farthest, farthest).for_each_tile([&](TileCoord offset) {
      const auto is_blocked = [&](TileCoord spot) {
        const int x = spot.column + offset.column;
        const int y = spot.row + offset.row;
        return x < 0 || x >= side || y >= side || (y >= 0 && map.at(x, y) > 127);
      };
      const int square = offset.column * offset.column + offset.row * offset.row;
      if (square >= least || std::ranges::any_of(covered, is_blocked)) return;
      least = square;
      expected = Point{static_cast<double>(offset.column), static_cast<double>(offset.row)};
    });
    ASSERT_EQ(world.nearest_room(body, farthest), expected) << round;
    if (expected && least > 0) ++moved;
  }
  EXPECT_GE(moved, 10);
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
