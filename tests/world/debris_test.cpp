#include <algorithm>
#include <cmath>
#include <numbers>

#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

using scenes::crater;
using scenes::mound;

constexpr Rect everything{0, 0, 400, 300};

/// A floor, and a floating slab of 120 x 20 px whose halves have materials 1 and 2.
class Slab : public testing::Test {
 protected:
  static bool in_slab(int x, int y) { return x >= 100 && x < 220 && y >= 120 && y < 140; }
  Debris cut() { return world_.cut_islands(engine_, everything)->at(0); }

  World world_ = *World::from_field(
      scenes::draw(400, 300, [](int x, int y) { return y >= 280 || in_slab(x, y) ? 255 : 0; }).field(),
      {.epsilon = 0, .pixels_per_meter = 32},
      scenes::draw(400, 300, [](int x, int y) { return in_slab(x, y) ? 1 + x / 160 : 0; }).field());
  Engine engine_;
};

TEST_F(Slab, HasTheMassOfARectangle) {
  const Debris slab = cut();
  EXPECT_EQ(slab.pose.position, (Point{160, 130}));
  EXPECT_EQ(slab.centroid(), (Point{61, 11}));
  EXPECT_EQ(slab.area(), 120 * 20 - 0.5);  // Each corner is chamfered.
  EXPECT_NEAR(slab.inertia(), 2400.0 * (120 * 120 + 20 * 20) / 12, 2000);
  EXPECT_EQ(area_of(slab.hull()), slab.area());
  EXPECT_TRUE(world_.tile({1, 1})->is_uniform());
}

TEST_F(Slab, StampedWhereItWasRestoresTheWorld) {
  ASSERT_TRUE(world_.edit(mound({140, 115}, 9.3, 7)));
  const std::uint64_t before = world_.state_hash();
  const Debris slab = cut();
  EXPECT_NE(world_.state_hash(), before);
  ASSERT_TRUE(world_.stamp(slab));
  EXPECT_EQ(world_.state_hash(), before);
}

TEST_F(Slab, StampedAtAnAngleTurnsClockwiseAndKeepsItsArea) {
  Debris slab = cut();
  for (const double angle : {0.4, std::numbers::pi / 2, -2.0, 100.0}) {
    const Snapshot bare = world_.snapshot();
    slab.pose = {{200, 100}, angle};
    EXPECT_NEAR(static_cast<double>(world_.stamp(slab)->added), 2400, 12);
    EXPECT_EQ(world_.ground_at({200 + 50 * std::cos(angle), 100 + 50 * std::sin(angle)})->material, 2);
    EXPECT_EQ(world_.ground_at({200 - 50 * std::cos(angle), 100 - 50 * std::sin(angle)})->material, 1);
    ASSERT_TRUE(world_.restore(bare));
  }
}

TEST_F(Slab, BreaksWhereABrushInTheWorldHitsIt) {
  Debris slab = cut();
  slab.pose = {{1000, 500}, std::numbers::pi / 2};
  const std::vector<Point> band{{980, 520}, {1020, 520}, {1020, 530}, {980, 530}};
  for (const Brush& brush : {*Brush::polygon(band), *Brush::capsule({980, 525}, {1020, 525}, 5),
                             *Brush::stamp(scenes::Bitmap(40, 10, 255).field(), band[0])}) {
    const Breakage broken = *slab.carve(engine_, {.brush = brush});
    EXPECT_EQ(broken.report.removed[2], 200U);
    ASSERT_EQ(broken.parts.size(), 2U);
    for (const auto& [part, length, y] : {std::tuple(0U, 80, 480), {1U, 30, 545}}) {
      EXPECT_NEAR(broken.parts[part].area(), 20 * length, 2);
      EXPECT_NEAR(broken.parts[part].pose.position.x, 1000, 0.1);
      EXPECT_NEAR(broken.parts[part].pose.position.y, y, 0.1);
      EXPECT_EQ(broken.parts[part].pose.angle, slab.pose.angle);
    }
  }
  EXPECT_TRUE(slab.carve(engine_, crater({1000, 500}, 90))->parts.empty());
}

TEST_F(Slab, IsUnchangedByACarveThatMissesOrSparesIt) {
  const Debris slab = cut();
  Edit sparing = crater({120, 130}, 15);
  sparing.spare = {1};
  for (const Edit& edit : {crater({0, 0}, 15), sparing}) {
    const Breakage broken = *slab.carve(engine_, edit);
    EXPECT_EQ(broken.report.changed.width, 0);
    EXPECT_EQ(&broken.parts.at(0).geometry(), &slab.geometry());
  }
}

TEST_F(Slab, BadInputChangesNothing) {
  const auto invalid = [](const Status& status, std::string_view words) {
    return fails_with(status, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(invalid(world_.cut_islands(engine_, everything, {.max_side = 0}).status(), "max_side"));
  EXPECT_TRUE(invalid(world_.cut_islands(engine_, Rect{0, 0, -1, 5}).status(), "negative"));
  Debris slab = cut();
  const std::uint64_t before = world_.state_hash();
  EXPECT_TRUE(invalid(slab.carve(engine_, mound({0, 0}, 5)).status(), "carved"));
  EXPECT_TRUE(invalid(World::from_field(slab.samples(), {.level = 9})->stamp(slab).status(), "level"));
  slab.pose.angle = std::nan("");
  EXPECT_TRUE(invalid(world_.stamp(slab).status(), "pose"));
  EXPECT_EQ(world_.state_hash(), before);
}

TEST(Islands, AreHeldByGroundThatIsNotLoaded) {
  scenes::RepeatingTiles source(
      scenes::draw(512, 512, [](int x, int y) { return x > 9 && x < 200 && y == 9 ? 255 : 0; }), 32);
  World world = *World::from_source({{0, 0, 512, 512}, {.tile = 32}}, source);
  Engine engine;
  ASSERT_TRUE(world.load({0, 0, 32, 32}));
  const int reads = source.reads;
  EXPECT_TRUE(world.cut_islands(engine, {0, 0, 32, 32})->empty());
  EXPECT_EQ(source.reads, reads);
  ASSERT_TRUE(world.load({0, 0, 256, 32}));
  EXPECT_EQ(world.cut_islands(engine, {0, 0, 32, 32})->size(), 1U);
}

TEST(Islands, LeaveTheOutlineOfOtherGroundAsItWas) {
  scenes::Random random(5);
  const scenes::Bitmap noise = scenes::draw(60, 60, [&](int, int) { return random.between(0, 230); });
  const Options exact{.epsilon = 0, .tile = 16};
  World world = *World::from_field(noise.field(), exact);
  Engine engine;
  ASSERT_GT(world.cut_islands(engine, {0, 0, 60, 60})->size(), 20U);
  scenes::Bitmap after(60, 60);
  ASSERT_TRUE(world.read({0, 0, 60, 60}, after.samples));
  const Geometry whole = baked(noise.field(), exact);
  const Geometry rest = baked(after.field(), exact);
  ASSERT_FALSE(rest.contours().empty());
  for (const Contour& kept : rest.contours()) {
    EXPECT_TRUE(std::ranges::any_of(
        whole.contours(), [&](const Contour& old) { return copy_of(old.points) == copy_of(kept.points); }));
  }
}

TEST(Islands, ASpeckHasMassButNoPolygons) {
  World world =
      *World::from_field(scenes::draw(5, 5, [](int x, int y) { return x == 2 && y == 2 ? 128 : 0; }).field(),
                         {.pixels_per_meter = 32});
  Engine engine;
  const Debris speck = world.cut_islands(engine, {0, 0, 5, 5})->at(0);
  EXPECT_TRUE(speck.geometry().polygons().empty());
  EXPECT_EQ(speck.pose.position, (Point{2.5, 2.5}));
  EXPECT_EQ(speck.area(), 1);
  EXPECT_DOUBLE_EQ(speck.inertia(), 1.0 / 6);
}

TEST(Pose, TrigonometryMatchesTheStandardLibrary) {
  for (int step = -2000; step <= 2000; ++step) {
    const double angle = step / 100.0;
    const Point direction = direction_of(angle);
    EXPECT_NEAR(direction.x, std::cos(angle), 1e-14);
    EXPECT_NEAR(direction.y, std::sin(angle), 1e-14);
    EXPECT_NEAR(angle_of({3 * direction.x, 3 * direction.y}), std::atan2(direction.y, direction.x), 1e-14);
  }
}

}  // namespace
}  // namespace isohull::test
