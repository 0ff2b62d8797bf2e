// Which bodies a terrain must not hold, and what a held or a reloaded body keeps.
#include "box2d/stage.hpp"
#include "isohull/bodies.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

/// Throws a shell from the floor at y = 900, which is where it must land.
void expect_shell_to_land(Stage& stage, Point velocity, double landing_x) {
  const std::size_t shell =
      stage.simulation.add_box(to_world(100, 880), {.friction = 9, .has_fixed_rotation = true});
  stage.simulation.set_velocity(shell, velocity);
  for (int step = 0; step < 600; ++step) {
    stage.play(1);
    ASSERT_FALSE(stage.simulation.is_held(shell)) << "at " << stage.place_of(shell);
  }
  EXPECT_NEAR(stage.place_of(shell).y, 890, 1);
  EXPECT_NEAR(stage.place_of(shell).x, landing_x, 20);
  stage.simulation.destroy(shell);
}

TEST(Shells, FlyAboveTheActiveRegionAndAboveTheWorldAndLand) {
  for (const bool is_sky_loaded : {true, false}) {
    SCOPED_TRACE(is_sky_loaded);
    Stage stage(floor_at(900, 1536, 1024));
    const std::vector<Rect> regions{{0, 768, 512, 256}, {1024, 768, 512, 256}};
    stage.simulation.set_active_regions(regions);
    if (!is_sky_loaded) stage.world.unload_except(regions).throw_if_failed();
    stage.commit();
    expect_shell_to_land(stage, {0, 20}, 100);
    expect_shell_to_land(stage, {1, 35}, 100 + 7 * scale);
    expect_shell_to_land(stage, {9, 20}, 100 + 36 * scale);
  }
}

TEST(Shells, AreHeldBeforeTheyHitGroundThatIsNotActive) {
  Stage stage(
      scenes::draw(512, 1024, [](int, int y) { return y >= 900 || (y >= 400 && y < 420) ? 255 : 0; }));
  stage.simulation.set_active_region({0, 768, 512, 256});
  const std::size_t shell = stage.simulation.add_ball(to_world(100, 880), 0.2F);
  stage.simulation.set_velocity(shell, {0, 25});
  stage.play(200);
  EXPECT_TRUE(stage.simulation.is_held(shell));
  EXPECT_NEAR(stage.place_of(shell).y, 460, 35);
}

TEST(Shells, ABodyThatCoastsUpwardsIntoUnloadedTilesIsHeld) {
  Stage stage(floor_at(900, 512, 1024));
  const Rect region{0, 768, 512, 256};
  stage.simulation.set_active_region(region);
  ASSERT_TRUE(stage.world.unload_except({&region, 1}));
  stage.commit();
  const std::size_t car = stage.simulation.add_ball(to_world(100, 880), 0.2F);
  for (int step = 0; step < 200 && !stage.simulation.is_held(car); ++step) {
    stage.simulation.set_velocity(car, {0, 5});  // As in a game that is seen from above.
    stage.play(1);
  }
  EXPECT_TRUE(stage.simulation.is_held(car));
  EXPECT_GT(stage.place_of(car).y, 600);
}

TEST(TwoTerrains, NeitherHoldsWhatTheOtherCarries) {
  Stage stage(floor_at(200));
  stage.simulation.set_active_region({0, 0, 512, 512});
  BasicTerrain second = stage.simulation.another_terrain(stage.world);
  second.set_active_region({0, 0, 1024, 512});
  second.set_active_region({512, 0, 512, 512});
  const std::size_t box = stage.simulation.add_box(to_world(100, 20), {.friction = 0});
  stage.simulation.set_velocity(box, {5, 0});
  for (int step = 0; step < 240; ++step) {
    stage.play(1);
    second.hold_strays();
  }
  EXPECT_NEAR(stage.place_of(box).x, 100 + 20 * scale, 5);
  EXPECT_NEAR(stage.place_of(box).y, 190, 1);

  second.set_active_region({});
  EXPECT_TRUE(stage.simulation.is_held(box));
  stage.simulation.set_active_region({0, 0, 1024, 512});
  EXPECT_FALSE(stage.simulation.is_held(box));
  EXPECT_NEAR(stage.simulation.state(box).velocity.x, 5, 0.1);
}

TEST(TwoTerrains, ABodyIsHeldWhenOnlyTheTerrainThatHasNothingUnderItStays) {
  Stage stage(floor_at(200));
  const std::size_t box = stage.simulation.add_box(to_world(100, 190), {});
  World cellar = *World::from_field(floor_at(450).field(), {.pixels_per_meter = scale});
  ASSERT_TRUE(cellar.commit(stage.engine, stage.changes));
  BasicTerrain second = stage.simulation.another_terrain(cellar);
  second.set_active_region(cellar.options().bounds);
  stage.simulation.set_active_region({});
  EXPECT_TRUE(stage.simulation.is_held(box));

  second.shift_origin({3, 4});
  EXPECT_EQ(stage.simulation.driven().placement().origin, (Point{-3, -4}));
  stage.simulation.set_active_region({0, 0, 512, 512});
  stage.simulation.run(60);
  EXPECT_NEAR(stage.simulation.state(box).position.y, -4 - 190 / scale, 0.03);
}

TEST(HeldDebris, IsSavedWithTheMotionAndTheWakefulnessThatItHad) {
  Stage stage(floor_at(200));
  Debris thrown = stage.slab(20, 20, {100, 170});
  thrown.motion = {{64, 32}, 1.5};
  Debris resting = stage.slab(20, 20, {300, 189});
  const std::size_t resting_body = *stage.simulation.add_debris(resting);
  stage.simulation.run(120);
  const std::size_t thrown_body = *stage.simulation.add_debris(thrown);
  stage.simulation.set_active_region({});
  ASSERT_TRUE(stage.simulation.is_held(thrown_body) && stage.simulation.is_held(resting_body));

  Debris by_back_end = thrown;
  thrown.motion = by_back_end.motion = {};
  stage.simulation.update_pose(thrown, thrown_body);
  const BasicTerrain& terrain = stage.simulation.driven();
  update_debris(terrain.backend(), by_back_end, stage.simulation.handle_of(thrown_body), terrain.placement());
  for (const Motion& motion : {thrown.motion, by_back_end.motion}) {
    EXPECT_NEAR(motion.velocity.x, 64, 1e-3);
    EXPECT_NEAR(motion.velocity.y, 32, 1e-3);
    EXPECT_TRUE(motion.spin == 1.5 && !motion.is_asleep);
  }
  stage.simulation.update_pose(resting, resting_body);
  EXPECT_TRUE(resting.motion.is_asleep);
}

/// Lets slabs settle on one another at x = 300, and makes their bodies again, as loading a save does.
std::vector<std::size_t> reloaded_pile(Stage& stage, int slabs, double floor) {
  std::vector<std::pair<Debris, std::size_t>> pile;
  for (int slab = 0; slab < slabs; ++slab) {
    const Debris piece = stage.slab(30, 16, {300, floor - 9 - 17 * slab});
    pile.emplace_back(piece, *stage.simulation.add_debris(piece));
  }
  stage.simulation.run(200);
  for (auto& [piece, body] : pile) stage.simulation.update_pose(piece, body);
  for (const auto& [piece, body] : pile) stage.simulation.destroy(body);
  stage.simulation.run(60);
  std::vector<std::size_t> bodies;
  for (const auto& [piece, body] : pile) {
    EXPECT_TRUE(piece.motion.is_asleep);
    bodies.push_back(*stage.simulation.add_debris(piece));
  }
  stage.simulation.run(60);
  for (const std::size_t body : bodies) EXPECT_FALSE(stage.simulation.state(body).is_awake);
  return bodies;
}

TEST(ReloadedDebris, FallsWhenItsGroundGoes) {
  for (const Emit list : {Emit::chains, Emit::polygons}) {
    for (const int slabs : {1, 4}) {
      Stage stage(*World::from_field(floor_at(200).field(), {.pixels_per_meter = scale}), list);
      const std::vector<std::size_t> pile = reloaded_pile(stage, slabs, 200);
      stage.edit(Edit::carve(Brush::rectangle({150, 150, 300, 250})));
      stage.simulation.run(120);
      for (const std::size_t body : pile) EXPECT_GT(stage.place_of(body).y, 300) << slabs;
    }
  }
}

TEST(ReloadedDebris, FallsWhenTheGameDestroysTheBodyUnderIt) {
  for (const BodyKind kind : {BodyKind::dynamic, BodyKind::fixed}) {
    Stage stage(floor_at(200));
    const std::size_t plinth =
        stage.simulation.add_box(to_world(300, 168), {.half_width = 1, .half_height = 1, .kind = kind});
    const std::size_t slab = reloaded_pile(stage, 1, 136).at(0);
    stage.simulation.destroy(plinth);
    stage.simulation.run(60);
    EXPECT_NEAR(stage.place_of(slab).y, 192, 1);
  }
  Stage stage(floor_at(200));
  const std::vector<std::size_t> pile = reloaded_pile(stage, 3, 200);
  stage.simulation.destroy(pile[0]);
  stage.simulation.run(60);
  EXPECT_NEAR(stage.place_of(pile[2]).y, 176, 1.5);
}

TEST(ReloadedDebris, FallsIfItsGroundWentBeforeItsTileWasActive) {
  Stage stage(floor_at(200));
  stage.simulation.set_active_region({});
  Debris piece = stage.slab(30, 16, {300, 192});
  piece.motion.is_asleep = true;
  const std::size_t body = *stage.simulation.add_debris(piece);
  stage.edit(Edit::carve(Brush::rectangle({100, 100, 400, 300})));
  stage.simulation.set_active_region(stage.world.options().bounds);
  stage.simulation.run(120);
  EXPECT_NEAR(stage.place_of(body).y, 392, 1);
}

/// Box2D 2.4 gives the second body the address of the first.
TEST(HeldBodies, ANewBodyGetsNothingOfOneThatWasDestroyed) {
  for (const bool does_game_disable_it : {false, true}) {
    Stage stage(floor_at(200));
    const std::size_t first = stage.simulation.add_frictionless_box(to_world(100, 191), 0.25F, 7);
    stage.simulation.set_active_region({512, 0, 512, 512});
    stage.simulation.destroy(first);
    const std::size_t second = stage.simulation.add_frictionless_box(to_world(900, 191), 0.25F, 0);
    PhysicsBackend& physics = stage.simulation.driven().backend();
    const BodyHandle handle = stage.simulation.handle_of(second);
    if (does_game_disable_it) physics.set_enabled(handle, false);
    EXPECT_FALSE(stage.simulation.is_held(second));
    stage.simulation.set_active_region({});
    stage.simulation.set_active_region({0, 0, 1024, 512});
    EXPECT_EQ(stage.simulation.state(second).velocity, Point());
    EXPECT_EQ(physics.state_of(handle).is_enabled, !does_game_disable_it);
  }
}

TEST(BackEnd, ChangesTheShapesAndTheMassOfAMovingBody) {
  Stage stage(floor_at(500));
  PhysicsBackend& physics = stage.simulation.driven().backend();
  const BodyHandle body = physics.create_dynamic({.place = {{5, -2}}});
  const std::vector<Meters> left{{-1, 0}, {0, 0}, {0, 1}, {-1, 1}};
  const std::vector<Meters> right{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  const ShapeHandle doomed = physics.add_shape(body, {.points = left, .settings = {.density = 1}});
  physics.add_shape(body, {.points = right, .settings = {.density = 1}});
  physics.set_mass(body, {2, {0, 0.5F}, 1});
  physics.set_motion(body, {{3, 0}, 2});
  physics.remove_shape(body, doomed);
  physics.set_mass(body, {1, {0.75F, 0.5F}, 0.25F});
  const isohull::BodyState state = physics.state_of(body);
  EXPECT_EQ(state.position, (Point{5, -2}));
  EXPECT_EQ(state.to_centre_of_mass, (Point{0.75, 0.5}));
  EXPECT_EQ(state.motion.velocity, (Point{3, 1.5}));
  EXPECT_EQ(physics.parts_of(body).size(), 1U);

  const std::vector<std::uint64_t> generation = physics.generations_of({&body, 1});
  EXPECT_NE(generation[0], 0U);
  stage.simulation.add_box({}, {});
  EXPECT_EQ(physics.generations_of({&body, 1}), generation);
  physics.destroy(body);
  stage.simulation.add_box({}, {});
  EXPECT_NE(physics.generations_of({&body, 1}), generation);
}

}  // namespace
}  // namespace isohull::test
