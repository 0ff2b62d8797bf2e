// Large and coloured pieces, and what holds islands up, through saves and joins.
#include <fstream>

#include "isohull/net.hpp"
#include "store/contents.hpp"
#include "support/messages.hpp"
#include "world/solid_map.hpp"

namespace isohull::test {
namespace {

class StoredGround : public Worlds {
 protected:
  /// A world that joined `world`, and one that opened its save.
  std::vector<World> copies_of(World& world) {
    std::vector<World> copies;
    const Bytes join = *encode_join(world, {.debris = *world.debris(engine_)});
    EXPECT_TRUE(apply_join(engine_, copies.emplace_back(*World::blank(world.options())), join));
    written_ = *WorldFile::create(at("world"), world.options());
    EXPECT_TRUE(world.attach(*written_, *written_) && world.save());
    read_ = *WorldFile::open(at("world"));
    copies.push_back(*World::from_source(world.options(), *read_));
    return copies;
  }
  std::vector<Debris> fallen_after(World& world, const Edit& edit) {
    const Snapshot before = world.snapshot();
    EXPECT_TRUE(world.edit(edit));
    return world.cut_severed(engine_, before)->debris;
  }

  std::optional<WorldFile> written_;
  std::optional<WorldFile> read_;
};

TEST_F(StoredGround, OfTwentyMillionSamplesFallsAndIsSavedAndJoined) {
  const Rect bounds{0, 0, 5120, 4224};
  World world = *World::blank({bounds, {.pixels_per_meter = 32}});
  std::vector<PlacedTile> tiles{{{5, 32}, Tile(255)}};
  for (int index = 0; index < 38 * 32; ++index) tiles.push_back({{1 + index % 38, index / 38}, Tile(255)});
  ASSERT_TRUE(world.load(bounds) && world.set_tiles(tiles) &&
              world.edit(Edit::paint(Brush::circle({900, 900}, 50), {1, 2, 3, 255})));
  const std::vector<Debris> fallen = fallen_after(world, carved_box({600, 4096, 200, 9}));
  ASSERT_EQ(fallen.size(), 1U);
  EXPECT_EQ(fallen[0].mass_by_material().at(0).area, 4864 * 4096);
  for (World& copy : copies_of(world)) {
    const Debris piece = copy.debris(engine_)->at(0);
    EXPECT_TRUE(piece.inertia() == fallen[0].inertia() &&
                piece.polygons().size() == fallen[0].polygons().size());
    std::array<std::uint8_t, 4> rgba{};
    EXPECT_TRUE(piece.read_colours({773, 901, 1, 1}, rgba));
    EXPECT_EQ(rgba, (std::array<std::uint8_t, 4>{1, 2, 3, 255}));
    EXPECT_TRUE(copy.discard(fallen[0]));
  }
}

TEST_F(StoredGround, RemembersThatAnIslandFloatedBeforeAGirderJoinedIt) {
  const auto sample = [](int x, int y) {
    return y >= 180 || (x >= 80 && x < 120 && y >= 20 && y < 30) ? 255 : 0;
  };
  World world = *World::from_field(scenes::draw(200, 200, sample).field(), {.tile = 32});
  ASSERT_TRUE(world.edit(Edit::fill(Brush::rectangle({96, 30, 8, 150}))));
  for (World& copy : copies_of(world)) {
    ASSERT_TRUE(copy.load(copy.options().bounds));
    EXPECT_TRUE(fallen_after(copy, carved_box({90, 170, 20, 4})).empty());
    EXPECT_EQ(solid_samples_of(fallen_after(copy, carved_box({90, 40, 20, 4})).at(0)), 8 * 126);
  }
}

/// Both are bars of 300 px. The first is two planes, as the first release wrote a piece of any size.
TEST(StoredDebris, OfEachVersionOpensAndCanBeCarved) {
  Engine engine;
  const WorldOptions options{{0, 0, 400, 64}, {.pixels_per_meter = 32}};
  Bytes first{std::byte{'D'}, std::byte{1}};
  first.resize(first.size() + 6 * sizeof(double) + 4);
  for (const int value : {174, 2, 3, 9, 187, 9, 0, 169, 9, 187, 9, 167, 28, 1, 255, 0, 0, 0, 0})
    first.push_back(static_cast<std::byte>(value));
  const Debris thin = *Debris::decode(engine, options, resealed_message(first));
  EXPECT_EQ(thin.bounds(), (Rect{1, 1, 300, 1}));
  EXPECT_EQ(*thin.encode(), resealed_message(first));
  EXPECT_EQ(thin.carve(engine, scenes::crater({}, 5))->parts.size(), 2U);

  std::ifstream file(ISOHULL_SOURCE_DIR "/tests/store/messages/debris-2", std::ios::binary);
  Bytes second;
  for (char byte = 0; file.get(byte);) second.push_back(static_cast<std::byte>(byte));
  const Debris bar = *Debris::decode(engine, options, second);
  EXPECT_EQ(bar.bounds(), (Rect{1, 1, 300, 8}));
  EXPECT_EQ(bar.colours().rgba[4 * (302 + 300)], 9);
  Edit hit = carved_box({10, 0, 100, 64});
  hit.strengths = {{2, 2}};
  EXPECT_EQ(bar.carve(engine, hit)->report.removed[2], 4U * 8);

  scenes::Random random(1);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    const Result<Debris> piece = Debris::decode(engine, options, forged(second, random));
    refused += piece ? 0 : 1;
    EXPECT_TRUE(!piece || piece->area() > 0);
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace isohull::test
