// The planes of tiles in format version 4, and files from before it.
#include "store/packed_plane.hpp"

#include "store/worlds.hpp"

namespace isohull::test {
namespace {

using detail::store::pack_plane;
using detail::store::PlaneKind;

Result<std::vector<std::uint8_t>> unpacked_plane(PlaneKind kind, const std::string& bytes, std::size_t side) {
  return detail::guarded([&] { return detail::store::unpack_plane(kind, {bytes, "a plane"}, side); });
}

/// A disc whose edge has some steepness, with a few stray values.
std::vector<std::uint8_t> disc_with_specks(scenes::Random& random, int side) {
  const int centre = random.between(0, side);
  const int radius = random.between(0, side);
  const int steepness = random.between(1, 300);
  const auto shade = [&](int x, int y) {
    const int depth = radius * radius - (x - centre) * (x - centre) - y * y;
    return static_cast<std::uint8_t>(std::clamp(depth * steepness / side, 0, UINT8_MAX));
  };
  std::vector<std::uint8_t> values = scenes::draw(side, side, shade).samples;
  for (int specks = random.between(0, side / 2); specks > 0; --specks) {
    values[static_cast<std::size_t>(random.between(0, side * side - 1))] =
        static_cast<std::uint8_t>(random.between(0, UINT8_MAX));
  }
  return values;
}

TEST(PackedPlanes, GiveBackEveryValue) {
  scenes::Random random(1);
  int packed_count = 0;
  for (int round = 0; round < 400; ++round) {
    const auto side = static_cast<std::size_t>(random.between(1, 50));
    const PlaneKind kind = round % 2 == 0 ? PlaneKind::samples : PlaneKind::materials;
    const std::vector<std::uint8_t> values = disc_with_specks(random, static_cast<int>(side));
    const std::optional<std::string> packed = pack_plane(kind, values, side);
    if (!packed) continue;
    ++packed_count;
    EXPECT_GT(packed->size(), 1U);
    EXPECT_LE(packed->size(), values.size() / 2);
    ASSERT_EQ(*unpacked_plane(kind, *packed, side), values) << round;
  }
  EXPECT_GT(packed_count, 250);
}

TEST(PackedPlanes, LeaveNoiseAsItIs) {
  scenes::Random random(2);
  const auto noise = [&](int, int) { return static_cast<std::uint8_t>(random.between(0, UINT8_MAX)); };
  EXPECT_FALSE(pack_plane(PlaneKind::samples, scenes::draw(40, 40, noise).samples, 40));
}

TEST(PackedPlanes, RefuseBytesThatAreMissingOrLeftOver) {
  constexpr std::size_t side = 40;
  scenes::Random random(3);
  const std::string packed = pack_plane(PlaneKind::samples, disc_with_specks(random, side), side).value();
  for (std::size_t size = 0; size < packed.size(); ++size) {
    EXPECT_EQ(unpacked_plane(PlaneKind::samples, packed.substr(0, size), side).status().code(),
              ErrorCode::corrupt)
        << size;
  }
  EXPECT_EQ(unpacked_plane(PlaneKind::samples, packed + '\1', side).status().code(), ErrorCode::corrupt);
}

using PackedFiles = Worlds;

// It stores every tile, so its recipe tells what they must unpack to.
TEST_F(PackedFiles, AStoredOneHasTheGroundOfItsRecipeForEver) {
  const fs::path path = folder_.put("stored", content_of(source_path("tests/store/files/version-4.ihw")));
  const WorldSummary stored = *verified("stored");
  EXPECT_EQ(WorldFile::open(path)->format_version(), 4U);
  EXPECT_GT(stored.tiles, stored.plain_tiles);
  ASSERT_TRUE(prune_world(engine_, path));
  EXPECT_EQ(verified("stored")->tiles, 0U);
}

// Its pages are 1,024 px high, so each tile would land elsewhere if it were taken for a packed file.
TEST_F(PackedFiles, AnEarlierFileKeepsItsFormatAndItsGround) {
  const fs::path path = folder_.put("old", content_of(source_path("tests/store/files/three-pages.ihw")));
  const Generator islands = *noise_generator([] {
    NoiseOptions options = *noise_preset("islands", 2400);
    options.seed = 5;
    return options;
  }());
  generated("new", {{{0, 0, 200, 2400}}}, islands);
  EXPECT_EQ(verified("old")->state_hash, verified("new")->state_hash);
  for (const fs::path& file : {path, at("new")}) {
    {
      World world = *open_world(file);
      ASSERT_TRUE(world.edit(Edit::fill(Brush::circle({100, 1100}, 90))) && world.save());
    }
    ASSERT_TRUE(compact_world(engine_, file));
    ASSERT_TRUE(change_generator(engine_, file, {}, landscape()));
  }
  EXPECT_EQ(verified("old")->state_hash, verified("new")->state_hash);
  EXPECT_EQ(WorldFile::open(path)->format_version(), 1U);
}

}  // namespace
}  // namespace isohull::test
