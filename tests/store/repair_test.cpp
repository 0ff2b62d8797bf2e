#include <set>

#include "isohull/net.hpp"
#include "store/worlds.hpp"
#include "support/messages.hpp"

namespace isohull::test {
namespace {

using TileSet = std::set<std::pair<int, int>>;

struct RepairLog {
  TileSet repaired;
  int round_trips = 0;
  std::size_t bytes = 0;
};

RepairLog repair(World& wrong, World& right, Rect area) {
  RepairLog log;
  for (Bytes request = *start_repair(wrong, area); !request.empty(); ++log.round_trips) {
    const Bytes answer = *answer_repair(right, request);
    const RepairStep step = *continue_repair(wrong, answer);
    for (const TileCoord tile : step.repaired) log.repaired.emplace(tile.column, tile.row);
    log.bytes += request.size() + answer.size();
    request = step.reply;
  }
  return log;
}

/// Changes one bit of one sample or material, which mostly leaves the shapes as they are.
void corrupt(World& world, int x, int y, bool in_material) {
  ASSERT_TRUE(world.load({x, y, 1, 1}));
  std::vector<std::uint8_t> values = values_in(world, {x, y, 1, 1});
  values[in_material ? 1 : 0] ^= 1;
  ASSERT_TRUE(world.write(x, y, {values.data(), 1, 1}, {&values[1], 1, 1}));
}

/// Of 32 x 16 tiles, as a large map is.
class Repairing : public Worlds {
 protected:
  World fresh() const {
    return *World::from_field({map_.samples.data(), bounds_.width, bounds_.height, map_.width},
                              {.tile = 16, .pixels_per_meter = 32});
  }

  const Rect bounds_{0, 0, 505, 250};
  scenes::Bitmap map_ = scenes::caves(512);
  World server_ = fresh();
  World client_ = fresh();
};

TEST_F(Repairing, EqualPeersTakeOneRoundTrip) {
  const RepairLog log = repair(client_, server_, bounds_);
  EXPECT_TRUE(log.repaired.empty());
  EXPECT_EQ(log.round_trips, 1);
  EXPECT_LT(log.bytes, 300);
  EXPECT_EQ(repair(client_, server_, {}).round_trips, 1);
}

TEST_F(Repairing, FindsExactlyTheTilesThatDiffer) {
  scenes::Random random(1);
  for (const int faults : {1, 1, 1, 2, 7, 40, 2000}) {
    TileSet expected;
    for (int fault = 0; fault < faults; ++fault) {
      const int x = random.between(0, bounds_.width - 1);
      const int y = random.between(0, bounds_.height - 1);
      if (expected.emplace(x / 16, y / 16).second)
        corrupt(fault % 3 == 2 ? server_ : client_, x, y, x % 2 == 0);
    }
    const RepairLog log = repair(client_, server_, bounds_);
    EXPECT_EQ(log.repaired, expected);
    EXPECT_TRUE(have_same_values(client_, server_));
    EXPECT_EQ(log.round_trips, 2);
    EXPECT_LT(log.bytes, 350 + 350 * expected.size());
  }
}

TEST_F(Repairing, SearchesAMillionTilesInThreeRoundTrips) {
  const WorldOptions options{{-1000, -1000, 1000, 1000}, {.tile = 1}};
  World server = *World::blank(options);
  World client = *World::blank(options);
  corrupt(client, -777, -3, false);
  ASSERT_TRUE(client.unload_except({}));
  const RepairLog log = repair(client, server, options.bounds);
  EXPECT_EQ(log.repaired, (TileSet{{-777, -3}}));
  EXPECT_LE(log.round_trips, 3);
  EXPECT_LT(log.bytes, 1000);
}

TEST_F(Repairing, ComparesTilesThatAreNotLoadedWithinItsLimit) {
  const WorldOptions options{{0, 0, 1'000'000, 1'000'000}, {.tile = 32}};
  const Rect area{640'000, 0, 640, 320};
  GeneratedTiles generated(options, landscape());
  World server = *World::from_source(options, generated);
  World client = *World::from_source(options, generated);
  ASSERT_TRUE(server.edit(scenes::mound({640'048, 48}, 9, 3)) && server.unload_except({}));
  EXPECT_EQ(repair(client, server, area).repaired, (TileSet{{20'001, 1}}));
  EXPECT_EQ(server.state_hash(), 0);  // It has loaded nothing.
  ASSERT_TRUE(server.load(area) && client.load(area));
  EXPECT_TRUE(have_same_values(client, server, area));

  const Bytes greedy = *start_repair(client, {0, 0, 640, 320});
  EXPECT_TRUE(fails_with(answer_repair(server, greedy, {10'000}).status(), ErrorCode::too_large, "10000"));
  EXPECT_TRUE(fails_with(start_repair(client, options.bounds).status(), ErrorCode::too_large, "tiles"));
}

TEST_F(Repairing, RefusesDamageAndOtherWorldsAndChangesNothing) {
  corrupt(client_, 100, 100, false);
  const std::uint64_t before = client_.state_hash();
  const Bytes request = *start_repair(client_, {90, 90, 40, 40});
  const Bytes answer = *answer_repair(server_, request);
  expect_damage_refused(request, [&](const Bytes& bytes) { return answer_repair(server_, bytes).status(); });
  expect_damage_refused(answer, [&](const Bytes& bytes) { return continue_repair(client_, bytes).status(); });
  EXPECT_TRUE(
      fails_with(continue_repair(client_, request).status(), ErrorCode::corrupt, "not a repair answer"));
  World other = *World::blank({bounds_, {.tile = 32}});
  EXPECT_TRUE(
      fails_with(answer_repair(other, request).status(), ErrorCode::invalid_argument, "other bounds, tiles"));

  const Snapshot start = client_.snapshot();
  scenes::Random random(2);
  for (int round = 0; round < 500; ++round) {
    static_cast<void>(answer_repair(server_, forged(request, random)));
    if (continue_repair(client_, forged(answer, random))) {
      ASSERT_TRUE(client_.restore(start));
    }
    ASSERT_EQ(client_.state_hash(), before);
  }
  EXPECT_TRUE(have_same_values(server_, fresh()));
}

TEST_F(Repairing, SpeaksVersion1) {
  corrupt(client_, 100, 100, false);
  ASSERT_TRUE(server_.edit(scenes::mound({104, 104}, 6, 2)));
  const Bytes request = *start_repair(client_, {96, 96, 32, 16});
  EXPECT_EQ(in_hex(request), "510117ddc5b6010606020132a6c2b437bacc2c234b12cf");
  const std::string stored = content_of(source_path("tests/store/messages/repair-answer-1"));
  ASSERT_TRUE(continue_repair(client_, std::as_bytes(std::span(stored))));
  EXPECT_TRUE(have_same_values(client_, server_));
}

/// A player's or the server's game. It learns of the others only through bytes.
struct Peer {
  void play(Engine& engine, const Bytes& edit) {
    const Snapshot before = world.snapshot();
    ASSERT_TRUE(world.edit(*Edit::decode(edit)));
    const Severed severed = *world.cut_severed(engine, before);
    debris.insert(debris.end(), severed.debris.begin(), severed.debris.end());
    for (Debris& piece : debris) {
      piece.motion.velocity.y += 0.1;
      piece.pose.position.y += piece.motion.velocity.y;
    }
    Changes changes;
    ASSERT_TRUE(world.commit(engine, changes));
  }

  World world;
  std::vector<Debris> debris{};
};

TEST_F(Repairing, AServerKeepsALateJoinerAndACorruptedClientInStep) {
  Peer server{fresh()};
  Peer early{fresh()};
  Peer late{fresh()};
  std::vector<Peer*> playing{&server, &early};
  MapTiles original(server.world.options(), map_.field());
  scenes::Random random(5);
  Bytes request;
  std::size_t repaired = 0;
  for (int tick = 0; tick < 200; ++tick) {
    if (tick == 120) {
      ASSERT_FALSE(server.debris.empty());
      const Bytes join = *encode_join(server.world, {.original = &original, .debris = server.debris});
      late.debris = apply_join(engine_, late.world, join)->debris;
      playing.push_back(&late);
    }
    if (tick == 150) corrupt(early.world, 300, 200, true);

    // A request takes a tick to arrive, during which the game goes on.
    const Bytes edit = *scenes::random_edit(random, bounds_, 90).encode();
    for (Peer* peer : playing) peer->play(engine_, edit);
    if (!request.empty()) {
      const RepairStep step = *continue_repair(early.world, *answer_repair(server.world, request));
      repaired += step.repaired.size();
      request = step.reply;
    } else if (early.world.state_hash() != server.world.state_hash()) {
      ASSERT_TRUE(tick >= 150 && tick < 155);
      request = *start_repair(early.world, bounds_);
    }
  }
  EXPECT_GE(repaired, 1);
  for (const Peer* client : {&early, &late}) {
    EXPECT_TRUE(have_same_values(client->world, server.world));
    EXPECT_EQ(client->world.geometry().hash(), server.world.geometry().hash());
    EXPECT_EQ(facts_of(client->debris), facts_of(server.debris));
  }
}

}  // namespace
}  // namespace isohull::test
