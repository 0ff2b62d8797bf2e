// Loading, saving, and what netcode needs.
#include <thread>

#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::crater;
using scenes::mound;

class Streaming : public testing::Test {
 protected:
  World open(TileSink* sink) { return *World::from_source(options_, source_, sink); }
  std::uint64_t shapes_after_commit(World& world) {
    EXPECT_TRUE(world.commit(engine_, changes_));
    return world.geometry().hash();
  }

  WorldOptions options_{{-500'000, -500'000, 1'000'000, 1'000'000}, {.tile = 32, .pixels_per_meter = 32}};
  Rect view_{-40, 300'000, 100, 100};
  Edit blast_ = crater({32, 300'060}, 20);
  scenes::RepeatingTiles source_{scenes::sprite(1), 32};
  Engine engine_;
  Changes changes_;
};

TEST_F(Streaming, AnEditedTileIsNeverLost) {
  World reference = open(nullptr);
  ASSERT_TRUE(reference.load(view_));
  const std::uint64_t unedited = reference.state_hash();
  ASSERT_TRUE(reference.edit(blast_));
  ASSERT_NE(reference.state_hash(), unedited);
  for (const int sink : {0, 1, 2}) {  // None, one that fails, and one that works.
    World world = open(sink == 0 ? nullptr : &source_);
    ASSERT_TRUE(world.edit(blast_));
    source_.is_broken = sink == 1;
    EXPECT_EQ(world.unload_except({}).code(), sink == 1 ? ErrorCode::io : ErrorCode::ok);
    EXPECT_EQ(source_.saved.empty(), sink != 2);
    EXPECT_FALSE(world.ground_at({32, 300'060}) || world.state_hash(view_));
    source_.is_broken = false;
    ASSERT_TRUE(world.load(view_));
    EXPECT_EQ(world.state_hash(), reference.state_hash());
  }
}

TEST_F(Streaming, AnEditWhoseTilesCannotBeReadChangesNothing) {
  World world = open(nullptr);
  ASSERT_TRUE(world.load(view_));
  const std::uint64_t before = world.state_hash();
  source_.is_broken = true;
  EXPECT_TRUE(fails_with(world.edit(crater({32, 300'060}, 200)).status(), ErrorCode::io, "the disk is gone"));
  EXPECT_TRUE(fails_with(world.edit(crater({0, 0}, 400'000)).status(), ErrorCode::too_large, "tiles"));
  EXPECT_EQ(world.state_hash(), before);
}

TEST_F(Streaming, PreparedTilesNeedNoReadingAndGiveTheSameShapes) {
  std::vector<PreparedTile> prepared;
  std::thread([&] {
    Engine own_engine({.threads = 1});
    scenes::RepeatingTiles own_source(scenes::sprite(1), 32);
    for (int i = 0; i < 25; ++i)
      prepared.push_back(*PreparedTile::prepare(own_engine, options_, own_source, {3 - i % 5, 3 - i / 5}));
  }).join();
  World world = open(&source_);
  for (const PreparedTile& tile : prepared) ASSERT_TRUE(world.adopt(tile));
  ASSERT_TRUE(world.commit(engine_, changes_, 1));
  EXPECT_EQ(source_.reads, 0);
  EXPECT_EQ(changes_.tiles_left, 0U);  // Not one needed baking.
  World reference = open(nullptr);
  ASSERT_TRUE(reference.load({0, 0, 64, 64}));
  EXPECT_EQ(world.geometry().hash(), shapes_after_commit(reference));

  // Once edited and saved, the prepared tiles are out of date.
  ASSERT_TRUE(world.edit(crater({32, 32}, 9)) && reference.edit(crater({32, 32}, 9)) &&
              world.unload_except({}));
  for (const PreparedTile& tile : prepared) ASSERT_TRUE(world.adopt(tile));
  EXPECT_EQ(shapes_after_commit(world), shapes_after_commit(reference));
}

TEST_F(Streaming, SnapshotsUndoAndRedoAcrossUnloading) {
  World world = open(&source_);
  const Snapshot start = world.snapshot();
  ASSERT_TRUE(world.load(view_));
  const std::uint64_t before = shapes_after_commit(world);
  ASSERT_TRUE(world.edit(blast_));
  const std::uint64_t after = shapes_after_commit(world);
  const Snapshot blasted = world.snapshot();
  ASSERT_TRUE(world.unload_except({}) && world.restore(start) && world.load(view_));
  EXPECT_EQ(shapes_after_commit(world), before);
  ASSERT_TRUE(world.restore(blasted));
  EXPECT_EQ(shapes_after_commit(world), after);
  EXPECT_NE(before, after);
  EXPECT_TRUE(
      fails_with(open(nullptr).restore(start), ErrorCode::invalid_argument, "not taken of this world"));
}

TEST_F(Streaming, ALateJoinerCatchesUpFromEncodedTiles) {
  World host = open(nullptr);
  World guest = open(nullptr);
  ASSERT_TRUE(host.load(view_) && guest.load(view_) && host.edit(blast_) &&
              host.edit(mound({0, 300'000}, 9, 4)));
  int sent = 0;
  for (int i = 0; i < 64; ++i) {
    const TileCoord tile{i % 8 - 3, 9374 + i / 8};
    if (host.state_hash(tile) == guest.state_hash(tile)) continue;
    ASSERT_TRUE(guest.set_tile(tile, *Tile::decode(host.tile(tile)->encode())));
    ++sent;
  }
  EXPECT_EQ(sent, 8);
  EXPECT_EQ(guest.state_hash(), host.state_hash());
  EXPECT_EQ(shapes_after_commit(guest), shapes_after_commit(host));
}

TEST(StateHash, SeesWhatShapesHideAndSumsOverTiles) {
  World world = *World::from_field(Bitmap(128, 128, 255).field(), {.tile = 16});
  std::uint64_t sum = 0;
  for (int i = 0; i < 64; ++i) sum += *world.state_hash(TileCoord{i % 8, i / 8});
  EXPECT_EQ(world.state_hash(), sum);
  EXPECT_EQ(world.state_hash(Rect{-5, -5, 200, 200}), sum);
  EXPECT_NE(world.state_hash(TileCoord{1, 2}), world.state_hash(TileCoord{2, 1}));
  ASSERT_TRUE(world.write(40, 40, Bitmap(1, 1, 254).field()));
  EXPECT_NE(world.state_hash(), sum);
  ASSERT_TRUE(world.write(40, 40, Bitmap(1, 1, 255).field(), Bitmap(1, 1, 9).field()));
  EXPECT_NE(world.state_hash(), sum);
  ASSERT_TRUE(world.write(40, 40, Bitmap(1, 1, 255).field(), Bitmap(1, 1, 0).field()));
  EXPECT_EQ(world.state_hash(), sum);
}

TEST(TileBytes, VersionOneOpensAndDamageIsRefused) {
  const std::vector<std::uint8_t> stored{'I',  'H',  'T',  1,    2,  0,  10, 1,  0xce, 0xcb, 0xa8, 0x7b,
                                         0x48, 0xb0, 0xa5, 0x68, 10, 20, 30, 40, 1,    1,    2,    3};
  const std::span<const std::byte> bytes = std::as_bytes(std::span(stored));
  EXPECT_EQ(Tile::from_samples(2, std::span(stored).subspan(16, 4), std::span(stored).last(4))->encode(),
            std::vector(bytes.begin(), bytes.end()));
  const Tile tile = *Tile::decode(bytes);
  EXPECT_EQ(tile.sample(0, 1), 30);
  EXPECT_EQ(tile.material(1, 1), 3);
  EXPECT_EQ(Tile::decode(Tile(7, 8).encode())->material(5, 5), 8);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::vector<std::byte> flipped(bytes.begin(), bytes.end());
    flipped[at] ^= std::byte{2};
    EXPECT_FALSE(Tile::decode(flipped) || Tile::decode(bytes.first(at))) << at;
  }
}

TEST(WorldOptions, BadOnesAreNamed) {
  scenes::RepeatingTiles source(scenes::noise(16), 16);
  const auto open = [&](const WorldOptions& options) { return World::from_source(options, source); };
  EXPECT_TRUE(fails_with(open({{5, 0, 10, 10}}).status(), ErrorCode::invalid_argument, "multiple"));
  EXPECT_TRUE(fails_with(open({{0, 0, max_field_side + 1, 10}}).status(), ErrorCode::too_large, "4194304"));
  EXPECT_TRUE(
      fails_with(open({{0, 0, 10, 10}, {.level = 255}}).status(), ErrorCode::invalid_argument, "level"));
  EXPECT_TRUE(
      fails_with(open({{0, 0, 10, 10}})->load({0, 0, 1, 1}), ErrorCode::invalid_argument, "its size is 16"));
  EXPECT_TRUE(fails_with(World::from_field(scenes::Grid<float>(2, 2).field()).status(),
                         ErrorCode::invalid_argument, "uint8"));
}

}  // namespace
}  // namespace isohull::test
