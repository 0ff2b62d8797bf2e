// A scene's edits, pieces and regions, in Box2D.
#include <set>

#include "box2d/arena.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

using Told = SceneEvent::Kind;

TEST(Scene, WhatIsSeveredFallsAndSettlesWithNoOptionSet) {
  Arena arena(table_map());
  const PieceId slab = arena.drop_slab();
  const std::int64_t before = arena.solid_samples();
  arena.run(90);
  EXPECT_NEAR(arena.scene.piece(slab)->pose.position.y, 190, 1.5);
  ASSERT_EQ(arena.told(Told::piece_made).size(), 1U);
  EXPECT_EQ(arena.told(Told::piece_made)[0].piece, slab);
  EXPECT_EQ(arena.scene.piece_of(*arena.scene.body_of(slab)), slab);
  EXPECT_FALSE(arena.world.ground_at({110, 190})->solid);

  arena.run(120);
  EXPECT_EQ(arena.told(Told::piece_settled).size(), 1U);
  EXPECT_EQ(arena.scene.piece_count(), 0U);
  EXPECT_EQ(arena.world.debris_count(), 0U);
  EXPECT_TRUE(arena.world.ground_at({110, 190})->solid);
  EXPECT_NEAR(static_cast<double>(arena.solid_samples()), static_cast<double>(before), 120);

  const BodyHandle crate = arena.add_crate({110, 120});
  arena.run(90);
  EXPECT_NEAR(arena.place_of(crate).y, 180 - 0.3 * arena_scale, 2);
}

TEST(Scene, EventsAloneKeepAPictureOfTheGroundUpToDate) {
  Arena arena(table_map());
  scenes::Bitmap drawn(400, 240, 77);
  scenes::Random random(3);
  for (int frame = 0; frame < 300; ++frame) {
    if (frame % 10 == 5) {
      ASSERT_TRUE(arena.scene.edit(scenes::random_edit(random, {0, 60, 400, 180}, 60)));
    }
    if (frame % 50 == 7) {
      ASSERT_TRUE(arena.world.edit(scenes::crater({frame + 20.0, 205}, 9)));
    }
    arena.events.clear();
    arena.run(1);
    const scenes::Bitmap now = samples_in(arena.world);
    for (const SceneEvent& event : arena.told(Told::ground_changed)) {
      for (int y = event.area.y; y < event.area.y + event.area.height; ++y) {
        for (int x = event.area.x; x < event.area.x + event.area.width; ++x) drawn.at(x, y) = now.at(x, y);
      }
    }
    ASSERT_TRUE(drawn.samples == now.samples) << "frame " << frame;
  }
}

TEST(Scene, PolygonsThatItDoesNotNeedAreThoseOfABakeOnceTheyAreListed) {
  const scenes::Bitmap map = scenes::caves(300);
  const scenes::Bitmap layers = scenes::draw(300, 300, [](int x, int y) { return (x + 3 * y) / 200; });
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    for (const bool with_materials : {false, true}) {
      Options options{.pixels_per_meter = arena_scale};
      options.outline = style;
      options.with_materials = with_materials;
      Arena arena(*World::from_field(map.field(), options, layers.field()));
      scenes::Random random(1);
      for (int edit = 0; edit < 20; ++edit) {
        const Point place{300 * random.fraction(), 300 * random.fraction()};
        ASSERT_TRUE(arena.scene.blast(place, 14));
        ASSERT_TRUE(arena.scene.build(Brush::circle(place, 12.5), 7));
      }
      scenes::Bitmap samples(300, 300);
      scenes::Bitmap materials(300, 300);
      ASSERT_TRUE(arena.world.read(arena.world.options().bounds, samples.samples, materials.samples));
      options.per_tile = true;
      Geometry baked;
      ASSERT_TRUE(
          Engine().bake(samples.field(), with_materials ? materials.field() : Field(), options, baked));
      const Geometry listed = arena.world.geometry();
      ASSERT_FALSE(listed.polygons().empty());
      EXPECT_EQ(listed.hash(), baked.hash());
      EXPECT_EQ(listed.dropped().area, baked.dropped().area);
    }
  }
}

TEST(Scene, AHitAndACommitNameThePolygonsThatWereListed) {
  Arena arena(table_map());
  EXPECT_EQ(arena.world.ground_below({300, 0}).value().polygon, no_shape);
  std::set<ShapeId> known;
  const auto learn = [&](const Changes& changes) {
    for (const RemovedShape& shape : changes.removed) known.erase(shape.id);
    for (const auto& [id, polygon] : changes.polygons) known.insert(id);
  };
  learn(arena.world.shapes_in(arena.world.options().bounds));
  EXPECT_TRUE(known.contains(arena.world.ground_below({300, 0}).value().polygon));

  Engine engine;
  Changes changes;
  ASSERT_TRUE(arena.world.edit(Edit::carve(Brush::circle({300, 200}, 10))));
  ASSERT_TRUE(arena.world.commit(engine, changes));
  learn(changes);
  const std::set<ShapeId> followed = std::exchange(known, {});
  learn(arena.world.shapes_in(arena.world.options().bounds));
  EXPECT_EQ(followed, known);
}

TEST(Scene, TheWorldKnowsWhereItsPiecesWereInTheLastUpdate) {
  Arena arena(table_map());
  const PieceId slab = arena.drop_slab();
  Engine engine;
  const Point start = arena.world.debris(engine)->at(0).pose.position;
  arena.run(20);
  const Point now = arena.scene.piece(slab).value().pose.position;
  EXPECT_GT(now.y, start.y + 10);
  EXPECT_EQ(arena.world.debris(engine)->at(0).pose.position, now);
}

TEST(Scene, APieceThatIsDrawnFromItsEventsLosesWhatBreaksOff) {
  Arena arena(table_map(), {.settles = false});
  const PieceId slab = arena.drop_slab();
  const auto texture_of = [](const Debris& debris) {
    const Rect frame = debris.frame();
    std::vector<std::uint8_t> rgba(sizeof(Rgba) * static_cast<std::size_t>(frame.width * frame.height));
    debris.read_colours(frame, rgba).throw_if_failed();
    return rgba;
  };
  const std::vector<std::uint8_t> before = texture_of(*arena.scene.piece(slab));
  ASSERT_TRUE(arena.scene.blast(Brush::capsule({90, 70}, {90, 110}, 3)));
  arena.run(1);

  const SceneEvent event = arena.told(Told::piece_changed).at(0);
  const std::vector<std::uint8_t> after = texture_of(*event.debris);
  ASSERT_EQ(after.size(), before.size());
  const auto width = static_cast<std::size_t>(event.debris->frame().width);
  int rightmost = 0;
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (after[index] == before[index]) continue;
    const auto x = static_cast<int>(index / sizeof(Rgba) % width);
    const auto y = static_cast<int>(index / sizeof(Rgba) / width);
    const Rect area = event.area;
    ASSERT_TRUE(x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
        << x << ' ' << y;
    rightmost = std::max(rightmost, x);
  }
  EXPECT_NEAR(event.area.x + event.area.width, rightmost + 1, 1);
}

TEST(Scene, ANickKeepsTheBodyWhereItIsAndACutMakesAnother) {
  Arena arena(table_map(), {.settles = false});
  const PieceId slab = arena.drop_slab();
  arena.run(120);
  const auto body = arena.scene.BasicScene::body_of(slab);
  const Point corner = arena.scene.piece(slab)->to_world({0, 0});

  const EditReport nick = *arena.scene.blast({150, 180}, 8);
  EXPECT_GT(nick.removed[0], 50U);
  EXPECT_EQ(nick.changed.width, 0);
  EXPECT_EQ(arena.scene.BasicScene::body_of(slab), body);
  EXPECT_NEAR(arena.scene.piece(slab)->to_world({0, 0}).x, corner.x, 0.01);
  EXPECT_NEAR(arena.scene.piece(slab)->to_world({0, 0}).y, corner.y, 0.01);

  ASSERT_TRUE(arena.scene.blast(Brush::capsule({90, 170}, {90, 196}, 5)));
  arena.run(30);
  EXPECT_EQ(arena.told(Told::piece_changed).size(), 2U);
  ASSERT_EQ(arena.scene.piece_count(), 2U);
  EXPECT_EQ(arena.told(Told::piece_made).back().parent, slab);

  // Box2D has the gap too: a ray down it meets no polygon of the slab.
  for (const BodyPart& part : arena.physics->parts_of(*body)) {
    for (const Point point : part.points) EXPECT_GT(point.x * arena_scale, 93);
  }
}

TEST(Scene, ACarvedPieceWeighsAndTurnsAsANewBodyOfItWould) {
  Arena arena(table_map(), {.settles = false});
  const PieceId slab = arena.drop_slab();
  ASSERT_TRUE(arena.scene.move(slab, {{200, 60}, 0.7}, {{20, -10}, 2}));
  ASSERT_TRUE(arena.scene.blast(arena.scene.piece(slab)->to_world({8, 8}), 25));
  const Debris carved = *arena.scene.piece(slab);
  constexpr int steps = 20;
  arena.run(steps);
  // In flight its centroid follows a parabola, which it would not about a wrong centre of mass.
  const Debris later = *arena.scene.piece(slab);
  const double seconds = steps / 60.0;
  EXPECT_NEAR(later.pose.position.x, carved.pose.position.x + carved.motion.velocity.x * seconds, 0.05);
  EXPECT_NEAR(later.motion.velocity.y, carved.motion.velocity.y + 10 * arena_scale * seconds, 0.05);
  EXPECT_NEAR(later.pose.angle, 0.7 + 2 * seconds, 0.01);
}

TEST(Scene, RockTakesSeveralHitsInTheGroundAndInPieces) {
  constexpr std::uint8_t granite = 1;
  constexpr std::uint8_t bedrock = 2;
  const auto materials =
      scenes::draw(400, 240, [](int x, int y) { return x > 300 ? bedrock : (y < 100 ? granite : 0); });
  Arena arena(
      *World::from_field(table_map().field(), {.pixels_per_meter = arena_scale, .with_materials = true},
                         materials.field()),
      {.terrain = {.materials = {{granite, {.strength = 3}}, {bedrock, {.strength = unbreakable}}}}});
  EXPECT_EQ(arena.scene.blast({350, 200}, 20, 255)->changed.width, 0);
  EXPECT_EQ(arena.scene.blast({70, 80}, 8)->removed[granite], 0U);
  arena.drop_slab();
  EXPECT_EQ(arena.scene.blast({70, 80}, 8)->removed[granite], 0U);
  EXPECT_GT(arena.scene.blast({70, 80}, 8)->removed[granite], 80U);
  EXPECT_GT(arena.scene.blast({150, 80}, 8, 3)->removed[granite], 80U);
}

TEST(Scene, ShardsHoldAllOfAPieceAndTheBudgetKeepsTheLargest) {
  Arena arena(table_map(), {.max_pieces = 5});
  const PieceId slab = arena.drop_slab();
  const std::int64_t before = arena.solid_samples();
  ASSERT_TRUE(arena.scene.shatter(slab, {110, 90}, 12));
  EXPECT_EQ(arena.scene.piece_count(), 5U);
  EXPECT_EQ(arena.world.debris_count(), 5U);
  arena.run(1);
  EXPECT_EQ(arena.told(Told::piece_broken).size(), 1U);
  std::int64_t dust = 0;
  for (const SceneEvent& event : arena.told(Told::dust)) {
    dust += solid_in(event.debris->samples());
    for (const Debris& piece : arena.scene.pieces()) EXPECT_GE(piece.area(), event.debris->area());
  }
  EXPECT_GT(dust, 0);
  EXPECT_EQ(arena.solid_samples() + dust, before);
}

TEST(Scene, ASliceThatMissesChangesNothing) {
  Arena arena(table_map());
  const PieceId slab = arena.drop_slab();
  ASSERT_TRUE(arena.scene.slice(slab, {0, 0}, {10, 10}));
  EXPECT_TRUE(arena.scene.piece(slab));
  ASSERT_TRUE(arena.scene.slice(slab, {100, 60}, {120, 120}));
  EXPECT_FALSE(arena.scene.piece(slab));
  EXPECT_EQ(arena.scene.piece_count(), 2U);
}

TEST(Scene, APieceOnABodyOfTheGameDoesNotSettleInTheAir) {
  Arena arena(table_map());
  const PieceId slab = arena.drop_slab();
  for (const double x : {80, 140}) arena.add_crate({x, 189});
  arena.run(400);
  ASSERT_TRUE(arena.scene.piece(slab));
  EXPECT_NEAR(arena.scene.piece(slab)->pose.position.y, 190 - 0.6 * arena_scale, 2);
}

TEST(Scene, APieceThatFallsOutIsGivenUpButOneThatFliesHighComesBack) {
  Arena arena(table_map(), {.settles = false});
  const PieceId slab = arena.drop_slab();
  ASSERT_TRUE(arena.scene.move(slab, {{200, 90}}, {{0, -900}}));
  arena.run(420);
  ASSERT_TRUE(arena.scene.piece(slab));
  EXPECT_NEAR(arena.scene.piece(slab)->pose.position.y, 190, 2);
  ASSERT_TRUE(arena.scene.move(slab, {{500, 90}}));
  arena.run(200);
  EXPECT_EQ(arena.told(Told::piece_removed).size(), 1U);
  EXPECT_EQ(arena.world.debris_count(), 0U);
}

TEST(Scene, BuildingOverABodyLiftsItOut) {
  Arena arena(table_map());
  const BodyHandle crate = arena.add_crate({300, 190});
  arena.run(30);
  ASSERT_TRUE(arena.scene.build(Brush::rectangle({240, 170, 120, 30})));
  arena.run(60);
  EXPECT_NEAR(arena.place_of(crate).y, 170 - 0.3 * arena_scale, 2);
  EXPECT_TRUE(arena.told(Told::body_buried).empty());
}

TEST(Scene, BuildingOverAPieceMakesItGroundUnlessOthersDecideThat) {
  for (const bool settles : {true, false}) {
    Arena arena(table_map(), {.settles = settles});
    const PieceId slab = arena.drop_slab();
    arena.run(70);
    ASSERT_TRUE(arena.scene.build(Brush::circle({110, 190}, 70)));
    arena.run(5);
    EXPECT_EQ(arena.told(Told::piece_settled).size(), settles ? 1U : 0U);
    EXPECT_EQ(arena.told(Told::body_buried).size(), settles ? 0U : 1U);
    const Debris last = settles ? *arena.told(Told::piece_settled).at(0).debris : *arena.scene.piece(slab);
    EXPECT_NEAR(last.pose.position.y, 190, 2);
  }
}

TEST(Scene, APieceThatWasBuiltOverFarAwayBecomesGroundWhenPlayComesNear) {
  Arena arena(table_map());
  arena.drop_slab();
  const Rect corner{390, 230, 8, 8};
  ASSERT_TRUE(arena.scene.watch({&corner, 1}));
  ASSERT_TRUE(arena.scene.build(Brush::circle({110, 90}, 85)));
  arena.run(5);
  ASSERT_EQ(arena.scene.piece_count(), 1U);
  const Rect all = arena.world.options().bounds;
  ASSERT_TRUE(arena.scene.watch({&all, 1}));
  arena.run(1);
  EXPECT_EQ(arena.told(Told::piece_settled).size(), 1U);
}

TEST(Scene, StreamsAHugeWorldRoundWhatItFollows) {
  scenes::RepeatingTiles tiles(scenes::draw(128, 1024, [](int, int y) { return y >= 200 ? 255 : 0; }), 128);
  const WorldOptions options{{0, 0, 1'000'000, 1024}, {.tile = 128, .pixels_per_meter = arena_scale}};
  Arena arena(*World::from_source(options, tiles, &tiles), {.follow_distance = 200});
  EXPECT_EQ(tiles.reads, 0);
  const BodyHandle runner = arena.add_crate({1000, 190});
  const BodyHandle left_behind = arena.add_crate({900, 190});
  ASSERT_TRUE(arena.scene.BasicScene::follow(runner));
  for (int frame = 0; frame < 200; ++frame) {
    arena.physics->set_motion(runner, {{20, arena.physics->state_of(runner).motion.velocity.y}});
    arena.run(1);
    ASSERT_LT(arena.place_of(runner).y, 200);
  }
  EXPECT_GT(arena.place_of(runner).x, 2800);
  EXPECT_FALSE(arena.world.ground_at({900, 210}));
  EXPECT_NEAR(arena.place_of(left_behind).y, 190, 2);
  EXPECT_LT(tiles.reads, 250);

  arena.physics->destroy(runner);
  ASSERT_TRUE(arena.scene.blast({2800, 200}, 20));
  ASSERT_TRUE(arena.scene.watch(std::vector<Rect>{{700, 0, 400, 400}}));
  arena.events.clear();
  arena.run(30);
  for (const SceneEvent& event : arena.told(Told::ground_changed))
    EXPECT_TRUE(arena.world.state_hash(event.area)) << "it is not loaded";
  EXPECT_FALSE(arena.world.ground_at({2800, 210}));
  EXPECT_FALSE(arena.scene.terrain().BasicTerrain::is_held(left_behind));
  EXPECT_NEAR(arena.place_of(left_behind).y, 190, 2);
}

TEST(Scene, RefusesNonsenseByName) {
  Arena arena(table_map());
  EXPECT_EQ(arena.scene.blast({0, 0}, -1).status().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(arena.scene.blast({0, 0}, 1, 0).status().message(), "power must be from 1 to 255");
  EXPECT_EQ(arena.scene.settle(7).message(), "the scene has no piece 7");
  EXPECT_FALSE(arena.scene.update(NAN));
  const PieceId slab = arena.drop_slab();
  EXPECT_FALSE(arena.scene.move(slab, {{NAN, 0}}));
  ASSERT_TRUE(arena.scene.move(slab, {{5, 100}}));
  EXPECT_FALSE(arena.scene.settle(slab)) << "half of it is outside the world";
  EXPECT_FALSE(arena.scene.checkpoint());
  EXPECT_FALSE(arena.scene.restore(SceneSnapshot()));
  EXPECT_FALSE(box2d::Scene::create(arena.native(), arena.world, {.settle_seconds = -1}));
  EXPECT_FALSE(box2d::Scene::create(arena.native(), arena.world, {.anchors = {.max_side = 0}}));
}

TEST(Scene, OutlivesItsPhysicsWorldOrLeavesItEmpty) {
  Arena arena(table_map());
  arena.drop_slab();
  { const box2d::Scene last = std::move(arena.scene); }
  EXPECT_TRUE(arena.physics->bodies_in({{-100, -100}, {100, 100}}).empty());
  EXPECT_EQ(arena.world.debris_count(), 1U);
  arena.scene = *box2d::Scene::create(arena.native(), arena.world);
  EXPECT_EQ(arena.scene.piece_count(), 1U);
  arena.physics.reset();
}

TEST(Scene, ShortensOnlyTheStepThatWouldEndDeepInTheGround) {
  constexpr double seconds = 1.0 / 60;
  constexpr double way = 32;
  const Arena arena(table_map());
  const BodyHandle diving = arena.add_crate({250, 180});
  const BodyHandle rising = arena.add_crate({300, 180});
  const BodyHandle high = arena.add_crate({350, 100});
  step(*arena.physics);  // Box2D 3 lists as moving only what has been stepped.
  const double speed = way / arena_scale / seconds;
  for (const BodyHandle body : {diving, high}) arena.physics->set_motion(body, {{0, -speed}});
  arena.physics->set_motion(rising, {{0, speed}});
  const auto steps = arena.scene.terrain().steps_to_shorten(seconds);
  ASSERT_EQ(steps.size(), 1U);
  EXPECT_EQ(steps[0].first, diving);
  const double bottom = arena.place_of(diving).y + 0.3 * arena_scale + steps[0].second * way;
  EXPECT_GT(bottom, 200);
  EXPECT_LT(bottom, 202);
}

}  // namespace
}  // namespace isohull::test
