// What Terrain does for the game's own bodies: rescuing and holding them, and never losing their ground.
#include "box2d/stage.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

constexpr int floor_y = 200;
constexpr double crate_y = floor_y - 10;

scenes::Bitmap long_floor() {
  return scenes::draw(2048, 400, [](int, int y) { return y >= floor_y ? 255 : 0; });
}

TEST(Rescue, NoBuriedCrateSinks) {
  const WalledMap map;
  Stage stage(map.samples);
  scenes::Random random(130);
  for (int crate = 0; crate < 200; ++crate) {
    const std::size_t body =
        stage.simulation.add_box(to_world(random.between(100, map.samples.width - 100), 20), {});
    stage.simulation.run(crate % 2 == 0 ? 200 : 30);
    const Point at = stage.place_of(body);
    const Snapshot bare = stage.world.snapshot();
    const Point centre{at.x + random.between(-8, 8), at.y + random.between(-8, 8)};
    ASSERT_EQ(stage.edit(scenes::mound(centre, random.between(15, 70))), std::vector{body});
    ASSERT_TRUE(stage.simulation.rescue(body));
    stage.simulation.run(120);
    ASSERT_TRUE(stage.is_above_ground(body));
    stage.simulation.destroy(body);
    ASSERT_TRUE(stage.world.restore(bare));
    stage.commit();
  }
}

TEST(Rescue, AnArchOnAPostIsNotBuriedUntilItsLegIs) {
  Stage stage(scenes::draw(
      400, 300, [](int x, int y) { return y >= 280 || (x >= 190 && x < 210 && y >= 100) ? 255 : 0; }));
  const auto arch = scenes::draw(60, 100, [](int x, int y) { return y < 10 || x < 14 || x >= 46 ? 255 : 0; });
  World quarry = *World::from_field(arch.field(), {.pixels_per_meter = scale});
  Debris debris = quarry.cut_islands(stage.engine, {0, 0, 60, 100}, {false, false, false, false})->at(0);
  debris.pose.position = {200, 88 + debris.centroid().y};
  const std::size_t body = *stage.simulation.add_debris(debris);
  stage.simulation.run(120);
  ASSERT_TRUE(stage.world.ground_at(stage.place_of(body))->solid);
  EXPECT_TRUE(stage.edit(scenes::crater({190, 150}, 3)).empty());
  EXPECT_EQ(stage.edit(scenes::mound({160, 145}, 28)), std::vector{body});
}

TEST(Rescue, ABodyIsReportedWhenTheShapesOfALimitedCommitCome) {
  Stage stage(long_floor());
  const std::size_t body = stage.simulation.add_box(to_world(700, 64), {});
  ASSERT_TRUE(stage.world.edit(scenes::mound({700, 64}, 300)));
  EXPECT_TRUE(stage.commit(1).empty());
  std::vector<std::size_t> buried;
  while (stage.changes.tiles_left > 0) std::ranges::copy(stage.commit(1), std::back_inserter(buried));
  EXPECT_EQ(buried, std::vector{body});
  EXPECT_TRUE(stage.is_above_ground(body));
}

TEST(Rescue, LeavesAloneWhatIsClearOrPassesThroughGround) {
  Stage stage(long_floor());
  const std::size_t grenade = stage.simulation.add_frictionless_box(to_world(100, floor_y - 9), 0.25F, 5);
  const std::size_t ghost = stage.simulation.add_box(to_world(600, 300), {.meets_terrain = false});
  EXPECT_TRUE(stage.edit(scenes::crater({612, 300}, 6)).empty());
  EXPECT_TRUE(stage.simulation.rescue(grenade) && stage.simulation.rescue(ghost));
  EXPECT_EQ(stage.simulation.state(grenade).velocity.x, 5);
  EXPECT_EQ(stage.place_of(ghost), (Point{600, 300}));
  stage.simulation.set_active_region({});
  EXPECT_FALSE(stage.simulation.is_held(ghost));
}

TEST(Rescue, AvoidsACraterThatIsNotCommittedYet) {
  Stage stage(long_floor());
  const std::size_t body = stage.simulation.add_box(to_world(700, crate_y), {});
  ASSERT_EQ(stage.edit(scenes::mound({700, crate_y}, 100)), std::vector{body});
  ASSERT_TRUE(stage.world.edit(scenes::crater({740, crate_y}, 25)));
  ASSERT_TRUE(stage.simulation.rescue(body));
  EXPECT_FALSE(stage.world.is_inside_shapes(stage.place_of(body)));
}

TEST(Holding, ATeleportedBodyIsLetGo) {
  Stage stage(long_floor());
  const std::size_t player = stage.simulation.add_box(to_world(100, crate_y), {});
  const std::size_t other = stage.simulation.add_box(to_world(200, crate_y), {});
  stage.simulation.set_active_region({1500, 0, 500, 400});
  stage.simulation.move_by(player, to_world(1600, 0));
  stage.simulation.set_active_region({1500, 0, 500, 400});
  EXPECT_TRUE(!stage.simulation.is_held(player) && stage.simulation.is_held(other));
  stage.simulation.let_go(other);
  stage.simulation.run(60);
  EXPECT_GT(stage.place_of(other).y, floor_y);
}

TEST(Holding, ABodyWithoutRoomIsReportedOnceAndWaitsToBeDugOut) {
  Stage stage(
      scenes::draw(1024, 1024, [](int x, int y) { return std::hypot(x - 500, y - 500) > 40 ? 255 : 0; }));
  const std::size_t body = stage.simulation.add_box(to_world(500, 500), {});
  stage.simulation.set_active_region({});
  stage.edit(scenes::mound({500, 500}, 60));
  stage.simulation.set_active_region(stage.world.options().bounds);
  EXPECT_EQ(stage.commit(), std::vector{body});
  EXPECT_TRUE(stage.commit().empty() && stage.simulation.is_held(body));
  stage.edit(scenes::crater({500, 500}, 30));
  EXPECT_FALSE(stage.simulation.is_held(body));
}

TEST(Holding, SleepingBodiesWaitForTheirGround) {
  Stage stage(long_floor());
  Simulation& simulation = stage.simulation;
  // A crate at the edge of a tile that will leave carries a plank, which carries a crate in a tile that
  // stays.
  simulation.add_box(to_world(500, crate_y), {});
  simulation.add_box(to_world(560, crate_y), {});
  simulation.add_box(to_world(530, crate_y - 14), {.half_width = 1.4F, .half_height = 0.1F});
  simulation.add_box(to_world(550, crate_y - 28), {});
  const std::size_t far = simulation.add_box(to_world(900, crate_y), {});
  const std::size_t doomed = simulation.add_box(to_world(100, crate_y), {});
  simulation.run(200);
  const Point top = stage.place_of(3);

  simulation.set_active_region({512, 0, 1000, 400});
  simulation.run(200);
  for (std::size_t body = 0; body <= doomed; ++body) EXPECT_EQ(simulation.is_held(body), body != far) << body;
  simulation.destroy(doomed);

  simulation.set_active_region({0, 0, 1000, 400});
  simulation.run(200);
  for (std::size_t body = 0; body <= far; ++body)
    EXPECT_TRUE(!simulation.is_held(body) && stage.is_above_ground(body));
  EXPECT_NEAR(stage.place_of(3).x, top.x, 0.5);
  EXPECT_NEAR(stage.place_of(3).y, top.y, 0.5);
}

TEST(Holding, JointedBodiesGoTogether) {
  Stage stage(long_floor());
  stage.simulation.join(stage.simulation.add_box(to_world(400, 50), {}),
                        stage.simulation.add_box(to_world(600, 50), {}));
  stage.simulation.set_active_region({512, 0, 1000, 400});
  EXPECT_TRUE(stage.simulation.is_held(1));
  stage.simulation.set_active_region({0, 0, 500, 400});
  EXPECT_TRUE(stage.simulation.is_held(0));
  stage.simulation.set_active_region({0, 0, 1000, 400});
  EXPECT_FALSE(stage.simulation.is_held(0) || stage.simulation.is_held(1));
}

TEST(Holding, UnloadedGroundHoldsItsBodiesAndAFillMovesThem) {
  Stage stage(long_floor());
  const std::size_t body = stage.simulation.add_box(to_world(300, crate_y), {});
  stage.simulation.run(100);
  ASSERT_TRUE(stage.world.unload_except({}));
  stage.commit();
  stage.simulation.run(100);
  EXPECT_TRUE(stage.simulation.is_held(body));

  ASSERT_TRUE(stage.world.load(stage.world.options().bounds));
  EXPECT_TRUE(stage.edit(scenes::mound({300, floor_y}, 60)).empty());
  stage.simulation.run(100);
  EXPECT_FALSE(stage.simulation.is_held(body));
  EXPECT_TRUE(stage.is_above_ground(body));
}

TEST(Holding, ABodyThatLeavesTheRegionStopsAndLaterGoesOn) {
  Stage stage(long_floor());
  stage.simulation.set_active_region({0, 0, 512, 400});
  const std::size_t body = stage.simulation.add_frictionless_box(to_world(300, floor_y - 8.5), 0.25F, 20);
  for (int step = 0; step < 100; ++step) {
    stage.simulation.run(1);
    stage.simulation.hold_strays();
  }
  EXPECT_TRUE(stage.simulation.is_held(body));
  EXPECT_LT(stage.place_of(body).x, 512);
  stage.simulation.set_active_region({0, 0, 2048, 400});
  stage.simulation.run(60);
  EXPECT_NEAR(stage.simulation.state(body).velocity.x, 20, 0.01);
  EXPECT_TRUE(stage.is_above_ground(body));
}

std::size_t edges_after_fresh_start(const World& world) {
  Simulation fresh(YAxis::up);
  fresh.follow(world, Emit::chains);
  fresh.set_active_region(world.options().bounds);
  return fresh.terrain().size();
}

TEST(Following, ASkippedOrRepeatedListLeavesTheRightShapes) {
  Stage stage(long_floor());
  const std::size_t body = stage.simulation.add_box(to_world(900, crate_y), {});
  stage.edit(scenes::crater({100, floor_y}, 30));
  const Changes early = stage.changes;
  ASSERT_TRUE(stage.world.edit(scenes::crater({100, floor_y}, 50)) &&
              stage.world.edit(scenes::mound({900, floor_y}, 50)));
  ASSERT_TRUE(stage.world.commit(stage.engine, stage.changes));
  EXPECT_EQ(stage.edit(scenes::crater({500, floor_y}, 30)), std::vector{body});
  EXPECT_EQ(stage.simulation.terrain().size(), edges_after_fresh_start(stage.world));
  stage.simulation.apply(early);
  EXPECT_EQ(stage.simulation.terrain().size(), edges_after_fresh_start(stage.world));
}

TEST(Following, TheWorldMayBeMovedOrReplaced) {
  Stage stage(long_floor());
  World moved = std::move(stage.world);
  stage.simulation.set_active_region({});
  stage.simulation.set_active_region(moved.options().bounds);
  EXPECT_EQ(stage.simulation.terrain().size(), edges_after_fresh_start(moved));

  moved = *World::from_field(scenes::caves(256).field(), {.tile = 64, .pixels_per_meter = scale});
  ASSERT_TRUE(moved.commit(stage.engine, stage.changes));
  stage.simulation.apply(stage.changes);
  EXPECT_EQ(stage.simulation.terrain().size(), edges_after_fresh_start(moved));
}

TEST(Stamping, EveryRestingPieceIsJoinedToTheGround) {
  const WalledMap map;
  Stage stage(map.samples);
  const Anchors small{.max_area = 4000};
  const Rect bounds = stage.world.options().bounds;
  ASSERT_TRUE(stage.world.cut_islands(stage.engine, bounds, small));
  scenes::Random random(131);
  int resting = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    World quarry = *World::from_field(scenes::Bitmap(64, 64).field(), {.pixels_per_meter = scale});
    const Point end{20 + 24 * random.fraction(), 20 + 24 * random.fraction()};
    ASSERT_TRUE(quarry.edit(Edit::fill(Brush::capsule({32, 32}, end, random.between(3, 14)))));
    Debris rock = quarry.cut_islands(stage.engine, {0, 0, 64, 64})->at(0);
    rock.pose.position = {100 + random.fraction() * (bounds.width - 200), 30};
    stage.commit();
    const std::size_t body = *stage.simulation.add_debris(rock);
    stage.simulation.run(900);
    if (!stage.simulation.state(body).is_awake) {
      ++resting;
      stage.simulation.update_pose(rock, body);
      const Rect changed = stage.world.stamp(rock)->changed;
      ASSERT_TRUE(stage.world.cut_islands(stage.engine, changed, small)->empty()) << seed;
    }
    stage.simulation.destroy(body);
  }
  EXPECT_GT(resting, 60);
}

}  // namespace
}  // namespace isohull::test
