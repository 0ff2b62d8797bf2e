// Colours, damage and marks in files and messages.
#include "isohull/net.hpp"
#include "store/worlds.hpp"
#include "support/layers.hpp"
#include "support/messages.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::test {
namespace {

using detail::Layer;
using detail::TileData;

class StoredLayers : public Worlds {
 protected:
  static constexpr Rect area{0, 0, 16, 16};
  static constexpr TileCoord marked{1, 0};

  /// The stored files and messages were made of this.
  StoredLayers() {
    EXPECT_TRUE(world_.edit(hard_carve(Brush::rectangle({6, 5, 5, 4}), 2, {{2, 7}})));
    detail::TilePlanes planes = TileData::unpack(*world_.peek(marked), 8);
    planes.layers.add(Layer::marks, planes.samples.size())[9] = 5;
    const std::uint64_t unmarked = world_.state_hash();
    EXPECT_TRUE(world_.set_tile(marked, TileData::pack(std::move(planes))));
    EXPECT_EQ(world_.state_hash(), unmarked);
  }

  static Bytes stored(const std::string& name) {
    const std::string text = content_of(source_path("tests/" + name));
    const std::span bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
  }

  void expect_the_world(World& copy) {
    EXPECT_TRUE(copy.has_colours());
    ASSERT_TRUE(copy.load(area));
    EXPECT_TRUE(SeenGround(copy) == SeenGround(world_));
    EXPECT_EQ(copy.state_hash(), world_.state_hash());
    EXPECT_EQ(TileData::layers_of(*copy.peek(marked)).get<std::uint8_t>(Layer::marks, 9), 5);
  }

  void expect_the_world_in(const fs::path& path) {
    SCOPED_TRACE(path);
    WorldFile file = *WorldFile::open(path);
    EXPECT_TRUE(file.verify(engine_));
    World copy = *World::from_source(file.plan().world, file);
    expect_the_world(copy);
  }

  World world_ = PaintedMap(area.width, area.height).world({.tile = 8});
};

TEST_F(StoredLayers, OpenInEveryLaterRelease) {
  expect_the_world_in(source_path("tests/store/files/with-layers.ihw"));
  World joiner = *World::blank(world_.options());
  ASSERT_TRUE(apply_join(engine_, joiner, stored("store/messages/join-3")));
  expect_the_world(joiner);
  World repaired = *World::blank(world_.options());
  ASSERT_TRUE(continue_repair(repaired, stored("store/messages/repair-answer-2")) && repaired.load(area));
  expect_the_world(repaired);
  EXPECT_TRUE(TileData::are_equal(*Tile::decode(stored("store/messages/tile-2")), *world_.peek(marked)));
}

TEST_F(StoredLayers, FollowBackupsCompactingAndSalvage) {
  {
    WorldFile file = *WorldFile::create(at("world"), world_.options());
    EXPECT_FALSE(file.has_colours());
    World saved = *World::blank(world_.options());
    ASSERT_TRUE(apply_join(engine_, saved, *encode_join(world_)) && saved.attach(file, file) && saved.save());
  }
  ASSERT_TRUE(backup_world(at("backup"), at("world")));
  std::string bytes = content_of(at("world"));
  bytes.replace(0, 48, 48, 'x');
  bytes.back() ^= 1;
  ASSERT_TRUE(salvage_world(at("salvaged"), folder_.put("damaged", bytes)));
  ASSERT_TRUE(compact_world(engine_, at("world")));
  for (const char* name : {"backup", "salvaged", "world"}) expect_the_world_in(at(name));
}

TEST_F(StoredLayers, AJoinerLearnsOfColoursThatItWasNotSent) {
  World server = *World::blank({{0, 0, 256, 256}, {.tile = 8}});
  EXPECT_EQ(encode_join(server)->at(1), std::byte{2});
  ASSERT_TRUE(server.edit(Edit::fill(Brush::circle({200, 200}, 9), 0, Rgba{1, 2, 3, 255})));
  World joiner = *World::blank(server.options());
  ASSERT_TRUE(apply_join(engine_, joiner, *encode_join(server, {.area = Rect{0, 0, 8, 8}})));
  EXPECT_TRUE(joiner.has_colours());
}

TEST_F(StoredLayers, AJoinDoesNotResendThePicture) {
  PaintedMap map(256, 256);
  scenes::Random random(1);
  for (std::size_t index = 0; index < map.rgba.size(); ++index)
    map.rgba[index] = index % 4 == 3 ? 255 : static_cast<std::uint8_t>(random.next());
  World server = map.world({});
  ASSERT_TRUE(server.edit(Edit::carve(Brush::circle({128, 128}, 30))));
  MapTiles original(server.options(), map.field(), map.material_field(), map.colours());
  EXPECT_GT(encode_join(server)->size(), 100'000U);
  EXPECT_LT(encode_join(server, {.original = &original})->size(), 3'000U);
}

TEST_F(StoredLayers, CountTowardsTheLimitOfAMessage) {
  PaintedMap map(64, 64);
  std::ranges::fill(map.samples, 255);
  World server = *World::from_field(map.field(), {.tile = 64}, {}, map.colours());
  World joiner = *World::blank(server.options());
  const Bytes join = *encode_join(server);
  constexpr std::uint64_t needed = std::uint64_t{64} * 64 * 5;
  EXPECT_EQ(apply_join(engine_, joiner, join, {needed - 1}).status().code(), ErrorCode::too_large);
  EXPECT_FALSE(joiner.has_colours());
  EXPECT_TRUE(apply_join(engine_, joiner, join, {needed}));
}

TEST_F(StoredLayers, WrongBytesAreRefusedOrHarmless) {
  const Bytes tile = world_.peek(marked)->encode();
  for (std::size_t size = 0; size < tile.size(); ++size)
    ASSERT_EQ(Tile::decode(std::span(tile).first(size)).status().code(), ErrorCode::corrupt);
  const Bytes answer = stored("store/messages/repair-answer-2");
  scenes::Random random(2);
  Changes changes;
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    World world = *World::blank(world_.options());
    if (continue_repair(world, forged(answer, random))) {
      ASSERT_TRUE(world.edit(hard_carve(Brush::circle({8, 8}, 5), 1, {{2, 7}})) &&
                  world.commit(engine_, changes));
    } else {
      ++refused;
      ASSERT_TRUE(world.state_hash() == 0 && !world.has_colours());
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace isohull::test
