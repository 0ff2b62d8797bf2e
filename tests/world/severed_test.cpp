// Cutting only the ground that edits have severed.
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

/// A floor, a pillar of 20 x 160 px on it, and a platform of 100 x 10 px that floats.
class Severing : public testing::Test {
 protected:
  Severed after(const Edit& edit, const Anchors& anchors = {}) {
    const Snapshot before = world_.snapshot();
    EXPECT_TRUE(world_.edit(edit));
    return *world_.cut_severed(engine_, before, anchors);
  }
  static Edit saw(Point from, Point to) { return Edit::carve(Brush::capsule(from, to, 2)); }
  static std::uint8_t sample_at(int x, int y) {
    const bool is_pillar = x >= 50 && x < 70 && y >= 120;
    const bool is_platform = x >= 200 && x < 300 && y >= 60 && y < 70;
    return y >= 280 || is_pillar || is_platform ? 255 : 0;
  }

  World world_ = *World::from_field(scenes::draw(400, 300, sample_at).field(), {.tile = 32});
  Engine engine_;
};

TEST_F(Severing, ABeamFellsThePillarAndSparesThePlatformInItsBox) {
  const Severed severed = after(saw({20, 130}, {390, 290}));
  ASSERT_FALSE(severed.debris.empty());
  EXPECT_NEAR(severed.debris[0].pose.position.x, 60, 1);
  EXPECT_TRUE(after(saw({150, 20}, {399, 270})).debris.empty());
  EXPECT_TRUE(world_.ground_at({250, 65})->solid);
}

TEST_F(Severing, FloatingGroundKeepsItsLargestPart) {
  EXPECT_TRUE(after(scenes::crater({250, 60}, 4)).debris.empty());
  EXPECT_TRUE(after(scenes::mound({350, 150}, 10)).debris.empty());
  const Severed severed = after(saw({230, 50}, {230, 80}));
  ASSERT_EQ(severed.debris.size(), 1U);
  EXPECT_NEAR(severed.debris[0].area(), 28 * 10, 28 / 2.0);
  EXPECT_TRUE(world_.ground_at({280, 65})->solid);
}

TEST_F(Severing, APillarHangsFromThePlatformUntilItsGirderIsCut) {
  const Snapshot before = world_.snapshot();
  ASSERT_TRUE(world_.edit(saw({40, 222}, {80, 222})) &&
              world_.edit(Edit::fill(Brush::capsule({60, 125}, {205, 65}, 3))));
  EXPECT_TRUE(world_.cut_severed(engine_, before)->debris.empty());
  EXPECT_EQ(after(saw({190, 50}, {190, 90})).debris.size(), 1U);
  EXPECT_FALSE(world_.ground_at({60, 200})->solid);
  EXPECT_TRUE(world_.ground_at({250, 65})->solid);
}

TEST_F(Severing, ARegionHoldsOnlyGroundThatIsInIt) {
  EXPECT_TRUE(after(saw({40, 250}, {80, 250}), {.regions = {{69, 120, 5, 1}}}).debris.empty());
  EXPECT_EQ(after(saw({40, 200}, {80, 200}), {.regions = {{69, 120, 5, 1}}}).debris.size(), 1U);
  // The region is in the box of what is left of the pillar, but not in its ground.
  EXPECT_TRUE(after(scenes::crater({60, 160}, 6), {.regions = {{69, 120, 5, 1}}}).debris.empty());
  EXPECT_EQ(world_.cut_islands(engine_, Rect{60, 130, 1, 1}, {.regions = {{58, 158, 4, 4}}})->size(), 1U);
  EXPECT_TRUE(fails_with(world_.cut_islands(engine_, Rect{}, {.regions = {{0, 0, -1, 1}}}).status(),
                         ErrorCode::invalid_argument, "negative"));
}

TEST_F(Severing, ACraterThatPartsNothingStillDropsWhatLosesItsAnchor) {
  const Anchors pin{.regions = {{68, 130, 2, 2}}};
  EXPECT_TRUE(after(saw({40, 250}, {80, 250}), pin).debris.empty());
  EXPECT_EQ(after(scenes::crater({70, 131}, 5), pin).debris.size(), 1U);

  const Anchors rock{.materials = {7}};
  const auto filled = [](int value) { return scenes::draw(2, 2, [value](int, int) { return value; }); };
  ASSERT_TRUE(world_.write(249, 60, filled(255).field(), filled(7).field()));
  EXPECT_EQ(after(scenes::crater({250, 60}, 5), rock).debris.size(), 1U);

  ASSERT_TRUE(world_.write(
      0, 20, scenes::draw(30, 10, [](int x, int y) { return x > 0 || y == 0 ? 255 : 0; }).field()));
  EXPECT_EQ(after(scenes::crater({0, 20}, 3)).debris.size(), 1U);
}

TEST_F(Severing, APieceThatIsTooLargeStaysAndIsReported) {
  const Severed severed = after(saw({40, 222}, {80, 222}), {.max_area = 1000});
  EXPECT_TRUE(severed.debris.empty());
  ASSERT_EQ(severed.too_large.size(), 1U);
  EXPECT_EQ(severed.too_large[0].bounds, (Rect{50, 120, 20, 100}));
  EXPECT_EQ(severed.too_large[0].area, 2000U);
  EXPECT_EQ(world_.cut_islands(engine_, severed.too_large[0].bounds)->size(), 1U);
}

TEST_F(Severing, LoadingCutsNothingAndAForeignSnapshotIsRefused) {
  const Snapshot before = world_.snapshot();
  ASSERT_TRUE(world_.unload_except({}) && world_.load(world_.options().bounds));
  EXPECT_TRUE(world_.cut_severed(engine_, before)->debris.empty());
  EXPECT_TRUE(
      fails_with(world_.cut_severed(engine_, Snapshot()).status(), ErrorCode::invalid_argument, "snapshot"));
}

/// Where nothing floats, all loose ground is severed ground, so a search of the whole world is the judge.
TEST(Severed, IsAllLooseGroundWhereNothingFloated) {
  constexpr Rect bounds{0, 0, 200, 200};
  Engine engine;
  scenes::Random random(132);
  std::size_t pieces = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const scenes::Bitmap map = seed % 2 == 0 ? scenes::caves(200) : scenes::noise(200, seed);
    World world = *World::from_field(map.field(), {.tile = random.between(8, 64)});
    ASSERT_TRUE(world.cut_islands(engine, bounds));
    for (int round = 0; round < 30; ++round) {
      const Snapshot before = world.snapshot();
      for (int count = random.between(1, 3); count > 0; --count) {
        ASSERT_TRUE(world.edit(Edit::carve(scenes::random_edit(random, bounds, 50).brush)));
      }
      const Snapshot edited = world.snapshot();
      const std::size_t expected = world.cut_islands(engine, bounds)->size();
      const std::uint64_t expected_state = world.state_hash();
      ASSERT_TRUE(world.restore(edited));
      ASSERT_EQ(world.cut_severed(engine, before)->debris.size(), expected);
      ASSERT_EQ(world.state_hash(), expected_state);
      pieces += expected;
    }
  }
  EXPECT_GT(pieces, 200U);
}

}  // namespace
}  // namespace isohull::test
