// A scene's saves, snapshots, joins and lockstep, each of which must cover ground and pieces together.
#include "box2d/arena.hpp"
#include "isohull/net.hpp"
#include "isohull/world_file.hpp"
#include "live.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

void expect_same_pieces(const BasicScene& scene, const std::vector<Debris>& expected) {
  const std::vector<Debris> pieces = scene.pieces();
  ASSERT_EQ(pieces.size(), expected.size());
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    EXPECT_EQ(pieces[index].tag, expected[index].tag);
    EXPECT_EQ(pieces[index].area(), expected[index].area());
    EXPECT_NEAR(pieces[index].pose.position.x, expected[index].pose.position.x, 0.01);
    EXPECT_NEAR(pieces[index].pose.position.y, expected[index].pose.position.y, 0.01);
    EXPECT_NEAR(pieces[index].motion.velocity.y, expected[index].motion.velocity.y, 0.01);
  }
}

/// Leaves shards in the air, one of them nicked.
void make_rubble(Arena& arena) {
  arena.scene.shatter(arena.drop_slab(), {110, 90}, 5).throw_if_failed();
  arena.run(15);
  const Debris first = arena.scene.pieces().at(0);
  arena.scene.blast(first.to_world(first.hull()[0].pixels()), 4).status().throw_if_failed();
}

TEST(SceneKeeping, ASaveGoesOnInMidFall) {
  const TemporaryFolder folder;
  std::vector<Debris> pieces;
  std::uint64_t ground = 0;
  {
    Arena arena(table_map());
    ASSERT_TRUE(keep_in_file(arena.world, folder.path() / "level.ihw"));
    make_rubble(arena);
    ASSERT_TRUE(arena.scene.save());
    pieces = arena.scene.pieces();
    ground = arena.world.state_hash();
  }
  Arena loaded(*open_world(folder.path() / "level.ihw"));
  EXPECT_EQ(loaded.world.state_hash(), ground);
  expect_same_pieces(loaded.scene, pieces);
  loaded.run(600);
  EXPECT_EQ(loaded.told(SceneEvent::Kind::piece_made).size(), pieces.size());
  EXPECT_EQ(loaded.told(SceneEvent::Kind::piece_settled).size(), pieces.size());

  Arena other(table_map());
  EXPECT_EQ(keep_in_file(other.world, folder.path() / "level.ihw").code(), ErrorCode::io);
  EXPECT_FALSE(keep_in_file(loaded.world, folder.path() / "second.ihw"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "second.ihw"));
}

TEST(SceneKeeping, RestoringUndoesBlastsAndSettling) {
  Arena arena(table_map());
  make_rubble(arena);
  const SceneSnapshot snapshot = arena.scene.snapshot();
  const std::vector<Debris> pieces = arena.scene.pieces();
  const std::uint64_t ground = arena.world.state_hash();
  for (const int frames : {5, 400}) {
    ASSERT_TRUE(arena.scene.blast(pieces.back().pose.position, 12));
    ASSERT_TRUE(arena.scene.blast({200, 200}, 30));
    arena.run(frames);
    ASSERT_TRUE(arena.scene.restore(snapshot));
    EXPECT_EQ(arena.world.state_hash(), ground);
    EXPECT_EQ(arena.world.debris_count(), pieces.size());
    expect_same_pieces(arena.scene, pieces);
  }
}

TEST(SceneKeeping, RestoringNeitherDoublesNorLosesABuriedPiece) {
  for (const int frames : {0, 5}) {
    Arena arena(table_map());
    arena.drop_slab();
    const Rect corner{390, 230, 8, 8};
    ASSERT_TRUE(arena.scene.watch({&corner, 1}));
    ASSERT_TRUE(arena.scene.build(Brush::circle({110, 90}, 85)));
    const SceneSnapshot snapshot = arena.scene.snapshot();
    const std::vector<Debris> pieces = arena.scene.pieces();
    const std::uint64_t ground = arena.world.state_hash();
    ASSERT_TRUE(arena.scene.blast({110, 105}, 3));
    const Rect all = arena.world.options().bounds;
    ASSERT_TRUE(arena.scene.watch({&all, 1}));
    arena.run(frames);
    ASSERT_TRUE(arena.scene.restore(snapshot));
    EXPECT_EQ(arena.world.state_hash(), ground);
    expect_same_pieces(arena.scene, pieces);
    arena.events.clear();
    arena.run(1);
    EXPECT_EQ(arena.told(SceneEvent::Kind::piece_settled).size(), 1U);
  }
}

TEST(SceneKeeping, AShotThatIsTakenBackUsesUpNoIds) {
  Arena server(table_map());
  Arena client(table_map());
  const SceneSnapshot snapshot = client.scene.snapshot();
  make_rubble(client);
  ASSERT_TRUE(client.scene.restore(snapshot));
  EXPECT_EQ(client.drop_slab(), server.drop_slab());
}

TEST(SceneKeeping, IdsDoNotDependOnWhichTilesAreLoaded) {
  // A slab on a pillar, and a beam that a second pillar holds at its left end.
  const scenes::Bitmap map = scenes::draw(2048, 256, [](int x, int y) {
    const bool is_pillar = (x >= 100 && x < 120) || (x >= 300 && x < 320);
    const bool is_top = (x >= 60 && x < 160) || (x >= 300 && x < 1900);
    return (y >= 200 && y < 250) || (is_pillar && y >= 100 && y < 200) || (is_top && y >= 80 && y < 100) ? 255
                                                                                                         : 0;
  });
  scenes::RepeatingTiles tiles(map, 64);
  const auto play = [&](Rect view) {
    Arena arena(
        *World::from_source({{0, 0, 1 << 20, 256}, {.tile = 64, .pixels_per_meter = arena_scale}}, tiles),
        {.settles = false});
    EXPECT_TRUE(arena.scene.watch({&view, 1}));
    EXPECT_TRUE(arena.scene.blast(Brush::rectangle({290, 100, 40, 100})));
    EXPECT_EQ(arena.scene.piece_count(), view.width > 1900 ? 1U : 0U);
    EXPECT_TRUE(arena.scene.blast(Brush::rectangle({90, 100, 40, 100})));
    const std::vector<Debris> early = arena.scene.pieces();
    EXPECT_TRUE(arena.scene.shatter(std::ranges::min(early, {}, &Debris::area).tag, {110, 90}, 5));
    const Rect all{0, 0, 2048, 256};
    EXPECT_TRUE(arena.scene.watch({&all, 1}) && arena.scene.update());
    std::map<PieceId, double> areas;
    for (const Debris& piece : arena.scene.pieces()) areas[piece.tag] = piece.area();
    return areas;
  };
  const std::map<PieceId, double> of_server = play({0, 0, 2048, 256});
  EXPECT_GT(of_server.size(), 3U);
  EXPECT_EQ(play({0, 0, 400, 256}), of_server);
}

TEST(SceneKeeping, AJoinerGetsTheGroundThePiecesAndTheNextId) {
  Arena server(table_map());
  make_rubble(server);
  ASSERT_TRUE(server.scene.remove(server.scene.pieces().back().tag));
  const std::vector<std::byte> tick{std::byte{42}};
  const auto message = *encode_join(server.scene, {.game_data = tick});

  Arena client(*World::blank(*world_options_of(message)));
  EXPECT_FALSE(apply_join(client.scene, *encode_join(server.world)));
  EXPECT_EQ(solid_in(samples_in(client.world).field()), 0);
  EXPECT_EQ(*apply_join(client.scene, message), tick);
  EXPECT_EQ(client.world.state_hash(), server.world.state_hash());
  expect_same_pieces(client.scene, server.scene.pieces());
  for (Arena* arena : {&server, &client}) {
    const Debris first = arena->scene.pieces().at(0);
    ASSERT_TRUE(arena->scene.shatter(first.tag, first.pose.position, 2));
  }
  EXPECT_EQ(client.scene.pieces().back().tag, server.scene.pieces().back().tag);
  client.run(100);
  for (const Debris& piece : client.scene.pieces()) EXPECT_LT(piece.pose.position.y, 200);
}

TEST(SceneKeeping, AClientThatIsSentThePosesKeepsTheServersGround) {
  Arena server(table_map());
  make_rubble(server);
  const auto message = *encode_join(server.scene);
  Arena client(*World::blank(*world_options_of(message)), {.settles = false});
  ASSERT_TRUE(apply_join(client.scene, message));
  scenes::Random random(5);
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % 10 == 0 && frame < 100) {
      for (const Debris& piece : server.scene.pieces()) {
        ASSERT_TRUE(client.scene.move(piece.tag, piece.pose, piece.motion));
        EXPECT_EQ(client.scene.piece(piece.tag)->pose.position, piece.pose.position);
      }
      const Point centre{50 + 120 * random.fraction(), 150 + 45 * random.fraction()};
      ASSERT_TRUE(server.scene.blast(centre, 6) && client.scene.blast(centre, 6));
    }
    server.events.clear();
    server.run(1);
    client.run(1);
    for (const SceneEvent& event : server.told(SceneEvent::Kind::piece_settled))
      ASSERT_TRUE(client.scene.move(event.piece, event.debris->pose) && client.scene.settle(event.piece));
    ASSERT_EQ(client.world.state_hash(), server.world.state_hash()) << "frame " << frame;
  }
  EXPECT_EQ(client.scene.piece_count(), 0U);
}

struct ScenePlayer {
  explicit ScenePlayer(World given)
      : world(std::move(given)),
        lockstep(*box2d::Lockstep::create(lockstep_definition(), world, {.make_body = make_toy})),
        scene(*box2d::Scene::create(lockstep, world, {.follow_distance = 150})) {}

  void play(scenes::Random random, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      if (frame % 6 == 0) {
        const Point from{random.fraction() * 512, random.fraction() * 512};
        const Point to{from.x + random.between(-80, 80), from.y + random.between(-80, 80)};
        scene.blast(Brush::capsule(from, to, 6)).status().throw_if_failed();
      }
      step(lockstep);
      for (const SceneEvent& event : *scene.update())
        made += event.kind == SceneEvent::Kind::piece_made ? 1 : 0;
    }
  }

  World world;
  box2d::Lockstep lockstep;
  box2d::Scene scene;
  int made = 0;
};

TEST(SceneKeeping, ALateJoinerStaysInLockstep) {
  ScenePlayer server(*World::from_field(scenes::caves(512).field(), {.pixels_per_meter = arena_scale}));
  const BodyKey ball = *server.lockstep.add(ball_kind, server.scene.terrain().to_meters({256, -20}));
  ASSERT_TRUE(server.scene.follow(*server.lockstep.body(ball)));
  server.play(scenes::Random(1), 600);
  ASSERT_GT(server.scene.piece_count(), 0U);

  const auto checkpoint = *server.scene.checkpoint();
  const auto message = *encode_join(server.world, {.game_data = checkpoint});
  ASSERT_TRUE(server.scene.restart(checkpoint));
  World copy = *World::blank(*world_options_of(message));
  Engine engine({.threads = 1});
  const Joined joined = *apply_join(engine, copy, message);
  ScenePlayer client(std::move(copy));
  std::vector<std::byte> damaged = joined.game_data;
  damaged[damaged.size() / 2] ^= std::byte{1};
  EXPECT_EQ(client.scene.restart(damaged).code(), ErrorCode::corrupt);
  ASSERT_TRUE(client.scene.restart(joined.game_data));

  for (std::uint64_t round = 2; round < 8; ++round) {
    const std::uint64_t before = server.scene.state_hash();
    server.play(scenes::Random(round), 100);
    client.play(scenes::Random(round), 100);
    ASSERT_EQ(client.scene.state_hash(), server.scene.state_hash()) << "round " << round;
    EXPECT_NE(server.scene.state_hash(), before);
  }
  EXPECT_GT(client.made, 10);
  EXPECT_EQ(*client.scene.checkpoint(), *server.scene.checkpoint());
}

}  // namespace
}  // namespace isohull::test
