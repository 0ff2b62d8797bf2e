// A live world in real Box2D.
#include <algorithm>

#include "box2d/simulation.hpp"
#include "box2d/walled_map.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

using scenes::crater;
using scenes::mound;

class LiveTerrain : public testing::TestWithParam<Emit> {
 protected:
  void follow(Simulation& simulation, World& world) {
    ASSERT_TRUE(world.commit(engine_, changes_));
    simulation.follow(world, GetParam());
    simulation.set_active_region(world.options().bounds);
  }

  /// Returns the bodies that were buried.
  std::vector<std::size_t> apply(const Edit& edit, World& world, Simulation& simulation) {
    EXPECT_TRUE(world.edit(edit) && world.commit(engine_, changes_));
    return simulation.apply(changes_);
  }

  std::vector<Point> bombard(int threads) {
    engine_ = Engine({.threads = threads});
    const WalledMap map;
    World world =
        *World::from_field(map.samples.field(), {.tile = 32, .pixels_per_meter = scale}, map.walls.field());
    Simulation simulation(YAxis::up);
    follow(simulation, world);
    for (int body = 0; body < 200; ++body) {
      const Point start = to_world(60 + body * (map.samples.width - 120) / 200.0, 20);
      if (body % 2 == 0) {
        simulation.add_ball(start, 0.2F);
      } else {
        simulation.add_frictionless_box(start, 0.2F, 0);
      }
    }
    scenes::Random random(90);
    for (int blast = 0; blast < 2000; ++blast) {
      const Point under = simulation.state(random.next() % 200).position;
      Edit edit =
          crater({under.x * scale + random.between(-12, 12), -under.y * scale + 12}, random.between(6, 40));
      edit.spared = {WalledMap::wall_material};
      EXPECT_TRUE(apply(edit, world, simulation).empty()) << blast;
      simulation.run(1);
    }
    std::vector<Point> positions;
    for (std::size_t body = 0; body < 200; ++body) {
      const Point at = positions.emplace_back(simulation.state(body).position);
      EXPECT_TRUE(at.x > 0 && at.x * scale < map.samples.width && -at.y * scale < map.samples.height) << at;
      EXPECT_FALSE(world.ground_at({at.x * scale, -at.y * scale})->solid) << at;
    }
    return positions;
  }

  World flat_ =
      *World::from_field(scenes::draw(2048, 200, [](int, int y) { return y >= 100 ? 255 : 0; }).field(),
                         {.pixels_per_meter = scale});
  Engine engine_;
  Changes changes_;
};

TEST_P(LiveTerrain, TwoThousandBlastsLoseNoBodyAndEndTheSameAtAnyThreadCount) {
  EXPECT_EQ(bombard(1), bombard(2));
}

TEST_P(LiveTerrain, AnEditWakesAndReplacesOnlyWhatItTouches) {
  Simulation simulation(YAxis::up);
  follow(simulation, flat_);
  for (const double x : {200, 700, 1500}) simulation.add_ball(to_world(x, 92), 0.25F);
  simulation.run(120);
  const std::size_t made_at_first = simulation.shapes_made();
  EXPECT_TRUE(apply(crater({200, 100}, 24), flat_, simulation).empty());
  EXPECT_EQ(simulation.shapes_made() - made_at_first,
            GetParam() == Emit::chains ? changes_.chains.size() : changes_.polygons.size());
  EXPECT_TRUE(simulation.state(0).is_awake);
  EXPECT_FALSE(simulation.state(1).is_awake);
  EXPECT_TRUE(apply(mound({713, 85}, 6), flat_, simulation).empty());  // In the air, touching the ball.
  EXPECT_TRUE(simulation.state(1).is_awake);
  simulation.run(60);
  EXPECT_GT(-simulation.state(0).position.y * scale, 110);
  EXPECT_FALSE(simulation.state(2).is_awake);
  for (const HeldShape& shape : simulation.terrain()) EXPECT_EQ(shape.friction, Simulation::live_friction);
}

TEST_P(LiveTerrain, AFillOverABallReportsIt) {
  Simulation simulation(YAxis::up);
  follow(simulation, flat_);
  for (const double x : {200, 256, 330}) simulation.add_ball(to_world(x, 92), 0.25F);
  simulation.run(120);
  EXPECT_EQ(apply(mound({256, 90}, 40), flat_, simulation), std::vector<std::size_t>{1});
}

TEST_P(LiveTerrain, OneWorldFeedsSeveralActiveRegionsThatMove) {
  Simulation moving(YAxis::up);
  Simulation fresh(YAxis::up);
  follow(moving, flat_);
  follow(fresh, flat_);
  scenes::Random random(91);
  const auto points_of = [](const Simulation& simulation) {
    std::vector<std::vector<float>> shapes;
    for (const HeldShape& shape : simulation.terrain()) {
      std::vector<float>& numbers =
          shapes.emplace_back(std::vector{shape.body_position.x, shape.body_position.y});
      for (const Meters point : shape.points) numbers.insert(numbers.end(), {point.x, point.y});
    }
    std::ranges::sort(shapes);
    return shapes;
  };
  for (int x = 0; x < 1500; x += 50) {
    const Rect region{x, 0, 300, 200};
    moving.set_active_region(region);
    apply(scenes::random_edit(random, {x - 100, 60, 500, 80}, 60), flat_, moving);
    fresh.set_active_region({});
    ASSERT_TRUE(fresh.terrain().empty());
    fresh.set_active_region(region);
    ASSERT_FALSE(fresh.terrain().empty());
    ASSERT_EQ(points_of(moving), points_of(fresh));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, LiveTerrain, testing::Values(Emit::chains, Emit::polygons),
                         [](const auto& list) { return list.param == Emit::chains ? "chains" : "polygons"; });

TEST(FarCorner, ASlowBoxMovesCorrectlyOnceTheOriginIsShifted) {
  scenes::RepeatingTiles floors(scenes::draw(1, 128, [](int, int y) { return y >= 40 && y < 100 ? 255 : 0; }),
                                128);
  World world = *World::from_source({{0, 0, 1'000'000, 1'000'000}, {.pixels_per_meter = scale}}, floors);
  const Rect corner{999'000, 999'000, 1000, 1000};
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.load(corner) && world.commit(engine, changes));
  const auto distance_slid = [&](bool shifts) {
    Simulation simulation(YAxis::up);
    simulation.follow(world, Emit::chains);
    simulation.set_active_region(corner);
    const Point start = to_world(999'800, 999'808 + 40 - 8.5);
    simulation.add_frictionless_box(start, 0.25F, 0.055F);
    if (shifts) simulation.shift_origin(to_meters(start));
    const Point first = simulation.state(0).position;
    simulation.run(1200);
    EXPECT_NEAR(simulation.state(0).position.y, first.y, 0.03);
    return simulation.state(0).position.x - first.x;
  };
  EXPECT_NEAR(distance_slid(true), 1.1, 0.002);
#ifndef BOX2D_DOUBLE_PRECISION
  EXPECT_GT(std::abs(distance_slid(false) - 1.1), 0.1);
#endif
}

}  // namespace
}  // namespace isohull::test
