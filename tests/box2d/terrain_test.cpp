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

double length_of_chain(const Chain& chain) {
  double length = 0;
  for (std::size_t edge = 0; edge < chain.points.size() - (chain.loop ? 0 : 1); ++edge) {
    const Point from = chain.points[edge].pixels();
    const Point to = chain.points[(edge + 1) % chain.points.size()].pixels();
    length += std::hypot(to.x - from.x, to.y - from.y);
  }
  return length;
}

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
      edit.spare = {WalledMap::wall_material};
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

TEST_P(LiveTerrain, EachPlayersRegionHasItsTilesOnceAndNoOthers) {
  Simulation simulation(YAxis::up);
  follow(simulation, flat_);
  scenes::Random random(92);
  std::vector<Rect> regions(3, {0, 0, 200, 200});
  for (int move = 0; move < 100; ++move) {
    regions[random.next() % regions.size()] = {random.between(-200, 2048), random.between(-100, 150),
                                               random.between(0, 400), random.between(0, 200)};
    ASSERT_TRUE(flat_.edit(scenes::random_edit(random, {0, 60, 2048, 80}, 60)) &&
                flat_.commit(engine_, changes_));
    if (move % 2 == 0) simulation.apply(changes_);
    simulation.set_active_regions(regions);
    if (move % 2 == 1) simulation.apply(changes_);

    // Each polygon counts 1, and each chain its length in px.
    std::map<ShapeId, double> wanted;
    for (const Rect region : regions) {
      const Changes shapes = flat_.shapes_in(region);
      if (GetParam() == Emit::polygons) {
        for (const auto& [id, polygon] : shapes.polygons) wanted[id] = 1;
      } else {
        for (const auto& [id, chain] : shapes.chains) wanted[id] = length_of_chain(chain);
      }
    }
    std::map<ShapeId, double> held;
    for (const HeldShape& shape : simulation.terrain()) {
      const Meters from = shape.points[1];
      const Meters to = shape.points[2];
      held[shape.part.value().id] +=
          GetParam() == Emit::polygons ? 1 : scale * std::hypot(to.x - from.x, to.y - from.y);
      const Point corner = to_field({shape.body_position.x, shape.body_position.y});
      ASSERT_EQ(corner, (Point{128.0 * shape.part->tile.column, 128.0 * shape.part->tile.row}));
      ASSERT_EQ(shape.tile, shape.part->tile);
    }
    ASSERT_EQ(held.size(), wanted.size()) << move;
    for (const auto& [id, amount] : wanted) ASSERT_NEAR(held[id], amount, 0.01) << move;
  }
}

TEST_P(LiveTerrain, ABodyIsHeldOnlyWhereNoRegionIs) {
  Simulation simulation(YAxis::up);
  follow(simulation, flat_);
  // In one region, across the border of two, between them, and in the third.
  for (const double x : {100, 256, 900, 1600}) simulation.add_box(to_world(x, 90), {});
  simulation.run(120);
  simulation.take_touches();
  simulation.set_active_regions(std::vector<Rect>{{1500, 0, 200, 200}, {256, 0, 256, 200}, {0, 0, 256, 200}});
  simulation.run(30);
  for (std::size_t body = 0; body < 4; ++body) EXPECT_EQ(simulation.is_held(body), body == 2);
  for (const Touch& touch : simulation.take_touches()) EXPECT_EQ(touch.body, 2U);
  simulation.set_active_regions(std::vector<Rect>{{800, 0, 200, 200}, {0, 0, 256, 200}});
  for (std::size_t body = 0; body < 4; ++body) EXPECT_EQ(simulation.is_held(body), body % 2 == 1);
}

TEST_P(LiveTerrain, AContactLeadsBackToItsShapeAndABodyOfTheGameToNothing) {
  Simulation simulation(YAxis::up);
  follow(simulation, flat_);
  const std::size_t crate = simulation.add_box(to_world(700, 80), {});
  simulation.run(60);
  const Changes shapes = flat_.shapes_in({700, 100, 1, 1});
  const ShapeId floor = GetParam() == Emit::chains ? shapes.chains.at(0).id : shapes.polygons.at(0).id;
  EXPECT_EQ(simulation.take_touches().at(0).part, (TerrainPart{{5, 0}, floor, 0}));
  const HeldShape own = simulation.shapes_of(crate).at(0);
  EXPECT_FALSE(own.part || own.tile);

  // Box2D 2.4 reports the end while the shape is being destroyed, and 3.x when it is gone.
  apply(crater({700, 100}, 20), flat_, simulation);
  simulation.run(1);
  const Touch end = simulation.take_touches().at(0);
  EXPECT_FALSE(end.begins);
  EXPECT_EQ(end.part.value_or(TerrainPart{{}, floor}).id, floor);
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
