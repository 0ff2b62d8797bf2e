// Terrain and lockstep on a fake back end, which shows what they decide without any physics engine.
#include <set>

#include "isohull/bodies.hpp"
#include "isohull/lockstep.hpp"
#include "live.hpp"
#include "support/baking.hpp"
#include "support/fake_physics.hpp"

namespace isohull::test {
namespace {

constexpr double fake_units = 4;
/// In px, at 32 px a metre.
constexpr double fake_crate_half_side = 8;

struct FakeGame {
  explicit FakeGame(const scenes::Bitmap& map, TerrainOptions options = {}, std::uint64_t stride = 1)
      : world(*World::from_field(map.field(), {.tile = 64, .pixels_per_meter = 32})),
        physics(std::make_shared<FakePhysics>(fake_units, stride)),
        terrain(*BasicTerrain::create(physics, world, std::move(options))) {
    terrain.set_active_region(region);
    commit();
  }

  std::vector<BodyHandle> commit() {
    world.commit(engine, changes).throw_if_failed();
    return terrain.apply(changes);
  }
  std::vector<BodyHandle> edit(const Edit& edit) {
    world.edit(edit).status().throw_if_failed();
    return commit();
  }
  BodyHandle add_crate(Point place) const {
    const Meters position = terrain.to_meters(place);
    return physics->add_crate({position.x, position.y}, fake_crate_half_side / 32 * fake_units);
  }
  BodyState& state(BodyHandle body) const { return physics->bodies.at(body).state; }

  Engine engine{{.threads = 1}};
  Changes changes;
  World world;
  std::shared_ptr<FakePhysics> physics;
  BasicTerrain terrain;
  Rect region = world.options().bounds;
};

scenes::Bitmap floor_at_row_100() {
  return scenes::draw(512, 256, [](int, int y) { return y >= 100 ? 255 : 0; });
}

/// Edits, moves the region and adds crates, and sometimes leaves a commit unapplied. Returns the last region.
Rect play_at_random(FakeGame& game, int turns, scenes::Random& random) {
  Rect& region = game.region;
  for (int turn = 0; turn < turns; ++turn) {
    game.add_crate({random.fraction() * 256, random.fraction() * 256});
    if (random.between(0, 8) == 0) {
      EXPECT_TRUE(game.world.edit(scenes::random_edit(random, region, 50)) &&
                  game.world.commit(game.engine, game.changes));
    }
    if (random.between(0, 3) == 0) {
      region = {random.between(0, 128), random.between(0, 128), 100, 100};
      game.terrain.set_active_region(region);
    }
    for (const BodyHandle body : game.edit(scenes::random_edit(random, region, 50)))
      game.terrain.rescue(body, 32);
    game.terrain.hold_strays();
  }
  return region;
}

TEST(FakeBackEnd, HasExactlyTheShapesOfTheActiveTiles) {
  FakeGame game(scenes::caves(256), {.lists = chains_and_polygons});
  scenes::Random random(7);
  for (int round = 0; round < 10; ++round) {
    const Changes wanted = game.world.shapes_in(play_at_random(game, 4, random));
    std::set<ShapeId> ids;
    for (const auto& chain : wanted.chains) ids.insert(chain.id);
    for (const auto& polygon : wanted.polygons) ids.insert(polygon.id);
    std::set<ShapeId> held;
    for (const auto& [handle, body] : game.physics->bodies) {
      for (const auto& [shape, content] : body.shapes)
        held.insert(game.terrain.part_of(handle, shape).value().id);
    }
    ASSERT_FALSE(ids.empty());
    ASSERT_EQ(held, ids);
  }
}

TEST(FakeBackEnd, GetsTheSameCallsWhateverItsHandlesAre) {
  const auto calls_with = [](std::uint64_t stride) {
    FakeGame game(scenes::caves(256), {}, stride);
    scenes::Random random(8);
    play_at_random(game, 30, random);
    return game.physics->calls;
  };
  constexpr std::uint64_t scrambling_stride = 0x9e3779b97f4a7c15;
  EXPECT_EQ(calls_with(1), calls_with(scrambling_stride));
}

TEST(FakeBackEnd, HoldsJointedBodiesTogetherAndForgetsDestroyedOnes) {
  FakeGame game(floor_at_row_100());
  const BodyHandle far = game.add_crate({400, 91});
  const BodyHandle near = game.add_crate({50, 91});
  const BodyHandle doomed = game.add_crate({450, 91});
  const BodyHandle bystander = game.add_crate({80, 91});
  game.physics->bodies.at(far).jointed = {near};
  game.state(far).motion = {{3, 0}, 2};
  game.terrain.set_active_region({0, 0, 128, 256});
  EXPECT_TRUE(game.terrain.is_held(far) && game.terrain.is_held(near) && game.terrain.is_held(doomed));
  EXPECT_FALSE(game.terrain.is_held(bystander));

  game.physics->destroy(doomed);
  EXPECT_EQ(game.terrain.shift_origin({8, 0}), 0U);
  game.terrain.set_active_region(game.world.options().bounds);
  EXPECT_TRUE(game.state(far).is_enabled && game.state(near).is_enabled);
  EXPECT_EQ(game.state(far).position.x, 400.0 / 32 * fake_units - 8);
  EXPECT_EQ(game.state(far).motion.velocity, (Point{3, 0}));
  EXPECT_EQ(game.state(far).motion.spin, 2);
}

TEST(FakeBackEnd, RescuesWhatAFillBuriesAndLeavesTheRestAsleep) {
  FakeGame game(floor_at_row_100());
  const BodyHandle victim = game.add_crate({80, 91});
  const BodyHandle sleeper = game.add_crate({300, 91});
  game.state(victim).motion.velocity = {1, 0};
  game.physics->bodies.at(victim).angle = 1;
  game.state(sleeper).is_awake = false;
  EXPECT_EQ(game.edit(scenes::mound({80, 95}, 30)), std::vector{victim});
  EXPECT_FALSE(game.terrain.is_buried(victim));
  game.state(victim).position = game.state(game.add_crate({80, 90})).position;
  EXPECT_FALSE(game.terrain.rescue(victim, 5));
  EXPECT_TRUE(game.terrain.is_held(victim));
  EXPECT_TRUE(game.terrain.rescue(victim));
  EXPECT_FALSE(game.terrain.is_held(victim));
  EXPECT_FALSE(game.terrain.is_buried(victim));
  EXPECT_EQ(game.state(victim).motion.velocity, Point());
  EXPECT_EQ(game.physics->rotation_of(victim), 1);
  EXPECT_FALSE(game.state(sleeper).is_awake);
}

TEST(FakeBackEnd, ATerrainThatIsRolledBackWithItsEngineMakesTheSameCallsAgain) {
  FakeGame game(scenes::caves(256), {.lists = chains_and_polygons});
  scenes::Random opening(9);
  const Rect region = play_at_random(game, 10, opening);
  const FakePhysics engine_state = *game.physics;
  const Snapshot ground = game.world.snapshot();
  const TerrainSnapshot terrain = game.terrain.snapshot();
  const auto calls_of_play = [&] {
    scenes::Random random(10);
    play_at_random(game, 10, random);
    game.terrain.shift_origin({3, 4});
    const auto calls = game.physics->calls;
    EXPECT_TRUE(game.world.restore(ground) && game.world.commit(game.engine, game.changes));
    EXPECT_TRUE(game.terrain.roll_back(terrain));
    EXPECT_EQ(game.physics->calls, calls);
    *game.physics = engine_state;
    game.region = region;
    return calls;
  };
  const auto first = calls_of_play();
  EXPECT_GT(first.size(), engine_state.calls.size());
  EXPECT_EQ(calls_of_play(), first);
  EXPECT_EQ(calls_of_play(), first);
  EXPECT_TRUE(fails_with(FakeGame(floor_at_row_100()).terrain.roll_back(terrain), ErrorCode::invalid_argument,
                         "not of this terrain"));
}

TEST(FakeBackEnd, ATerrainWhoseWorldIsGoneNeitherCarriesNorHoldsForAnother) {
  FakeGame game(floor_at_row_100());
  std::optional<World> other = *World::from_field(floor_at_row_100().field(), {.pixels_per_meter = 32});
  ASSERT_TRUE(other->commit(game.engine, game.changes));
  BasicTerrain second = *BasicTerrain::create(game.physics, *other);
  second.set_active_region(game.region);
  const BodyHandle crate = game.add_crate({80, 91});
  game.terrain.set_active_region({});
  EXPECT_FALSE(game.terrain.is_held(crate));
  other.reset();
  game.terrain.hold_strays();
  EXPECT_TRUE(game.terrain.is_held(crate));
}

TEST(FakeBackEnd, GetsFixedLevelsInItsOwnUnits) {
  FakePhysics physics(fake_units);
  const Geometry level =
      baked(floor_at_row_100().field(),
            {.emit = Emit::polygons, .pixels_per_meter = 32, .outline = OutlineStyle::blocky});
  const std::vector<BodyHandle> bodies = *create_ground(physics, level, Emit::polygons, {.origin = {1, 2}});
  ASSERT_EQ(bodies.size(), 1U);
  EXPECT_EQ(physics.state_of(bodies[0]).position, (Point{1, 2}));
  const std::vector<Meters>& corners = physics.bodies.at(bodies[0]).shapes.at(1).points;
  EXPECT_EQ(std::ranges::count(corners, Meters{16 * fake_units, -8 * fake_units}), 1);
}

TEST(FakeBackEnd, ALockstepRestartsAndShiftsBodiesThatTheGameHasDisabled) {
  FakeGame game(floor_at_row_100());
  const LockstepEngine fake{[] { return std::make_shared<FakePhysics>(); }, 9};
  const auto make_crate = [](PhysicsBackend& physics, std::uint32_t, BodyKey) {
    return static_cast<FakePhysics&>(physics).add_crate({}, 0.25);
  };
  BasicLockstep server = *BasicLockstep::create(fake, game.world, {.make_body = make_crate});
  server.terrain().set_active_region({0, 0, 128, 256});
  const BodyKey parked = *server.add(1, {2, -1});
  const BodyKey stray = *server.add(1, {12, -1});
  server.terrain().backend().set_enabled(*server.body(parked), false);
  server.terrain().backend().set_motion(*server.body(stray), {{0.5, 0}, 0});
  server.terrain().hold_strays();
  EXPECT_EQ(server.terrain().shift_origin({1, 0}), 0U);

  const std::vector<std::byte> checkpoint = *server.checkpoint();
  BasicLockstep joiner = *BasicLockstep::create(fake, game.world, {.make_body = make_crate});
  ASSERT_TRUE(joiner.restart(game.engine, checkpoint));
  EXPECT_EQ(*joiner.checkpoint(), checkpoint);
  EXPECT_TRUE(joiner.terrain().is_held(*joiner.body(stray)));
  EXPECT_EQ(joiner.terrain().backend().state_of(*joiner.body(parked)).position, (Point{1, -1}));

  BasicLockstep stranger =
      *BasicLockstep::create({fake.make_world, 10}, game.world, {.make_body = make_crate});
  EXPECT_TRUE(fails_with(stranger.restart(game.engine, checkpoint), ErrorCode::invalid_argument,
                         "another physics engine"));
}

TEST(FakeBackEnd, DebrisTellsItsWorldWhereItsBodyIsAlsoAfterARestart) {
  FakeGame game(
      scenes::draw(128, 128, [](int x, int y) { return x >= 32 && x < 64 && y >= 32 && y < 64 ? 255 : 0; }));
  Debris piece = game.world.cut_islands(game.engine, game.region)->at(0);
  game.commit();
  const auto live = [&] { return game.world.debris(game.engine)->at(0); };
  copy_pose(piece, {{2, -3}, 0.5}, {}, 1);
  EXPECT_EQ(live().pose.position, (Point{64, 96}));
  copy_motion(piece, {.motion = {{1, 0}, 0}}, {}, 1);
  EXPECT_EQ(live().motion.velocity, (Point{32, 0}));

  BasicLockstep lockstep =
      *BasicLockstep::create({[] { return std::make_shared<FakePhysics>(); }}, game.world);
  const BodyKey key = *lockstep.add(piece);
  ASSERT_TRUE(lockstep.restart(game.engine, *lockstep.checkpoint()));
  lockstep.terrain().backend().set_place(*lockstep.body(key), {{1, -1}, 0});
  EXPECT_EQ(lockstep.debris(key)->pose.position, (Point{32, 32}));
  EXPECT_EQ(live().pose.position, (Point{32, 32}));
  lockstep.remove(key);
  EXPECT_EQ(game.world.debris_count(), 1U);
}

TEST(FakeBackEnd, OneThatIsMissingOrHasNoUnitIsRefused) {
  const FakeGame game(floor_at_row_100());
  EXPECT_TRUE(fails_with(BasicTerrain::create(nullptr, game.world).status(), ErrorCode::invalid_argument,
                         "no back end"));
  EXPECT_TRUE(fails_with(BasicTerrain::create(std::make_shared<FakePhysics>(0), game.world).status(),
                         ErrorCode::invalid_argument, "units_per_meter"));
  EXPECT_TRUE(fails_with(BasicLockstep::create({[] { return nullptr; }}, game.world).status(),
                         ErrorCode::too_large, "no room"));
}

}  // namespace
}  // namespace isohull::test
