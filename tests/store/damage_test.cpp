#include "fuzz/reseal.hpp"
#include "worlds.hpp"

namespace isohull::test {
namespace {

/// tests/store/files/version-1.ihw was made by the first release, and every later one must open it. It is a
/// region of a generated world, with one save: a carve, a fill of material 3, and game data.
class VersionOne : public Worlds {
 protected:
  static constexpr std::uint64_t rebuilt_hash = 0xa655e3546519a193ULL;

  Result<WorldSummary> verified_bytes(const std::string& bytes) {
    folder_.put("world", bytes);
    return verified("world");
  }

  const std::string original_ = content_of(source_path("tests/store/files/version-1.ihw"));
};

TEST_F(VersionOne, OpensWhole) {
  const WorldSummary summary = *verified_bytes(original_);
  EXPECT_EQ(summary.hash, rebuilt_hash) << std::hex << summary.hash;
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
  newer[8] = 5;
  EXPECT_TRUE(fails_with(verified_bytes(resealed(newer)).status(), ErrorCode::unsupported,
                         "file has the newer format version 5"));
}

TEST_F(VersionOne, ShapesOfAnotherGeometryVersionAreRebuilt) {
  std::string other = original_;
  other[12] = 99;
  const WorldSummary summary = *verified_bytes(resealed(other));
  EXPECT_EQ(summary.stale_tiles, summary.tiles);
  EXPECT_EQ(summary.hash, rebuilt_hash);
  ASSERT_TRUE(compact_world(engine_, at("world")));
  EXPECT_EQ(verified("world")->stale_tiles, 0U);
}

/// Files as a release with another geometry version would have made them.
class OtherGeometry : public Worlds {
 protected:
  void make(const std::string& name, const WorldPlan& plan, const Generator& generator) {
    constexpr std::size_t version_offset = 12;
    std::string bytes = generated(name, plan, generator);
    bytes[version_offset] = 1;
    folder_.put(name, resealed(bytes));
  }
};

TEST_F(OtherGeometry, ShardsMergeWithTheirOwnKind) {
  WorldPlan plan = small_plan(600, 300);
  generated("whole", plan);
  for (const int index : {0, 1}) {
    plan.shard = {index, 2};
    make("old" + std::to_string(index), plan, landscape());
  }
  ASSERT_TRUE(merge_worlds(engine_, at("merged"), std::vector{at("old0"), at("old1")}));
  EXPECT_EQ(verified("merged")->hash, verified("whole")->hash);
  EXPECT_GT(verified("merged")->stale_tiles, 0U);
  generated("new1", plan);
  EXPECT_TRUE(fails_with(merge_worlds(engine_, at("mixed"), std::vector{at("old0"), at("new1")}),
                         ErrorCode::invalid_argument, "geometry versions"));
}

TEST_F(OtherGeometry, WithoutItsGeneratorAFileKeepsAllItsShapes) {
  Generator custom = landscape();
  custom.name = "a game's own";
  WorldPlan plan = small_plan(600, 300);
  plan.region = Rect{100, 100, 200, 150};
  generated("current", plan, custom);
  make("old", plan, custom);
  const std::uint64_t hash = verified("current")->hash;
  EXPECT_EQ(verified("old")->hash, hash);
  ASSERT_TRUE(compact_world(engine_, at("old")));
  EXPECT_EQ(verified("old")->hash, hash);
  EXPECT_GT(verified("old", custom)->stale_tiles, 0U);
}

TEST_F(VersionOne, AHugeClaimIsRefusedBeforeAllocating) {
  std::string greedy = original_;
  greedy[detail::store::Root::size + 11] = 0x7f;
  EXPECT_TRUE(fails_with(verified_bytes(resealed(greedy)).status(), ErrorCode::corrupt, "impossible size"));
}

}  // namespace
}  // namespace isohull::test
