#include "fuzz/reseal.hpp"
#include "worlds.hpp"

namespace isohull::test {
namespace {

/// tests/store/files/version-1.ihw was made by the first release, and every later one must open it. It is a
/// region of a generated world, with one save: a carve, a fill of material 3, and game data.
class VersionOne : public Worlds {
 protected:
  static constexpr std::uint64_t stored_hash = 0x887b2081048ab686ULL;

  Result<WorldSummary> verified_bytes(const std::string& bytes) {
    folder_.put("world", bytes);
    return verified("world");
  }

  const std::string original_ = content_of(source_path("tests/store/files/version-1.ihw"));
};

TEST_F(VersionOne, OpensWhole) {
  const WorldSummary summary = *verified_bytes(original_);
  EXPECT_EQ(summary.hash, stored_hash) << std::hex << summary.hash;
  EXPECT_GT(summary.plain_tiles, 0U);
  EXPECT_EQ(summary.stale_tiles, summary.tiles);  // Its shapes follow an earlier rule.
  WorldFile file = *WorldFile::open(at("world"));
  EXPECT_EQ(file.plan().world.bounds, (Rect{-32, 0, 150, 100}));
  EXPECT_EQ(file.plan().world.shapes.pixels_per_meter, 32);
  EXPECT_EQ(detail::store::as_text(std::span<const std::byte>(*file.game_data({-2, 0}))), "a chest");
  World world = *World::from_source(file.plan().world, file);
  ASSERT_TRUE(world.load(file.plan().world.bounds));
  EXPECT_EQ(world.ground_at({-20, 10})->material, 3);
  EXPECT_EQ(world.state_hash(), 0x565cab7addb19e8cULL) << std::hex << world.state_hash();
}

TEST_F(VersionOne, EveryCutAndEveryFlippedBitIsNoticed) {
  for (std::size_t at = 1; at < original_.size(); at += at < 300 ? 1 : 7) {
    ASSERT_TRUE(fails_with(verified_bytes(original_.substr(0, at)).status(), ErrorCode::corrupt, "truncated"))
        << at;
    std::string flipped = original_;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    ASSERT_NE(verified_bytes(flipped).status().message().find(at < 8 ? "not an isohull world" : "damaged"),
              std::string::npos)
        << at;
  }
}

TEST_F(VersionOne, ANewerFormatIsNamed) {
  std::string newer = original_;
  newer[8] = 3;
  EXPECT_TRUE(fails_with(verified_bytes(resealed(newer)).status(), ErrorCode::unsupported,
                         "file has the newer format version 3"));
}

TEST_F(VersionOne, ShapesOfAnotherGeometryVersionAreRebuilt) {
  std::string other = original_;
  other[12] = 99;
  const WorldSummary summary = *verified_bytes(resealed(other));
  EXPECT_EQ(summary.stale_tiles, summary.tiles);
  EXPECT_EQ(summary.hash, stored_hash);
  ASSERT_TRUE(compact_world(engine_, at("world")));
  EXPECT_EQ(verified("world")->stale_tiles, 0U);
}

TEST_F(VersionOne, AHugeClaimIsRefusedBeforeAllocating) {
  std::string greedy = original_;
  greedy[detail::store::Root::size + 11] = 0x7f;
  EXPECT_TRUE(fails_with(verified_bytes(resealed(greedy)).status(), ErrorCode::corrupt, "impossible size"));
}

}  // namespace
}  // namespace isohull::test
