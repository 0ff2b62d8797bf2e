// Debris in real Box2D.
#include "box2d/stage.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

/// Two piers on a floor at y = 280, and between them a deck 16 px thick.
World bridge() {
  const auto sample = [](int x, int y) {
    return y >= 280 || (y >= 100 && (x < 60 || x >= 340 || y < 116)) ? 255 : 0;
  };
  return *World::from_field(scenes::draw(400, 300, sample).field(), {.pixels_per_meter = 32});
}

class FallingDebris : public testing::TestWithParam<YAxis> {
 protected:
  void SetUp() override {
    ASSERT_TRUE(world_.commit(engine_, changes_));
    simulation_.follow(world_, Emit::chains);
    simulation_.set_active_region(world_.options().bounds);
    simulation_.shift_origin({3, 4});
  }

  std::vector<Debris> saw_at(double x) {
    const Rect changed = world_.edit({.brush = *Brush::capsule({x, 90}, {x, 130}, 5)})->changed;
    std::vector<Debris> loose = *world_.cut_islands(engine_, changed);
    EXPECT_TRUE(world_.commit(engine_, changes_));
    simulation_.apply(changes_);
    return loose;
  }

  World world_ = bridge();
  Simulation simulation_{GetParam()};
  Engine engine_;
  Changes changes_;
};

TEST_P(FallingDebris, ABridgeCutAtBothEndsComesToRestOnTheGround) {
  ASSERT_TRUE(saw_at(95).empty());
  Debris deck = saw_at(305).at(0);
  const std::size_t body = *simulation_.add_debris(deck);
  EXPECT_NEAR(deck.area(), 200 * 16, 100);
  EXPECT_NEAR(simulation_.state(body).mass, deck.area() / (32 * 32), 1e-5);
  simulation_.run(300);
  EXPECT_FALSE(simulation_.state(body).is_awake);
  simulation_.update_pose(deck, body);
  EXPECT_NEAR(deck.pose.position.x, 200, 1);
  EXPECT_NEAR(deck.pose.position.y, 280 - 8, 1);
  EXPECT_NEAR(deck.pose.angle, 0, 0.01);
}

TEST_P(FallingDebris, ABodyLiesAsItsPoseSays) {
  saw_at(95);
  Debris deck = saw_at(305).at(0);
  deck.pose = {{200, 200}, 0.5};
  const std::size_t body = *simulation_.add_debris(deck);
  simulation_.update_pose(deck, body);
  EXPECT_NEAR(deck.pose.angle, 0.5, 1e-6);
  // Its lower end lands first and tips it, which would not keep it out of the floor if a sign were wrong.
  for (int step = 0; step < 120; ++step) {
    simulation_.run(1);
    simulation_.update_pose(deck, body);
    for (const Vertex corner : deck.hull()) ASSERT_LT(deck.to_world(corner.pixels()).y, 283);
  }
  EXPECT_NEAR(deck.pose.angle, 0, 0.01);
}

INSTANTIATE_TEST_SUITE_P(, FallingDebris, testing::Values(YAxis::up, YAxis::down));

/// Drops a slab on chips of 6 to 12 cm.
void expect_no_chip_to_be_lost(int slab_height, bool holds_strays) {
  for (std::uint64_t seed = 0; seed < 18; ++seed) {
    scenes::Random random(seed);
    const int thickness = 2 + static_cast<int>(seed % 3);
    const auto pit = [&](int x, int y) {
      return x < 10 || x > 390 || y >= 200 + (seed % 2 == 0 ? 0 : 5 * std::sin(x / 20.0)) ? 255 : 0;
    };
    Stage stage(scenes::draw(400, 512, pit));
    constexpr std::size_t chips = 10;
    for (int number = 0; number < static_cast<int>(chips); ++number) {
      Debris chip =
          stage.slab((1 + number % 2) * thickness, thickness, {160.0 + 9 * number, 180.0 - 8 * (number % 2)});
      chip.pose.angle = 3 * random.fraction();
      ASSERT_TRUE(stage.simulation.add_debris(chip));
    }
    stage.simulation.run(60);
    Debris slab = stage.slab(2 * slab_height, slab_height, {200, 20 + 60 * random.fraction()});
    slab.pose.angle = 0.3 * random.fraction();
    ASSERT_TRUE(stage.simulation.add_debris(slab));
    for (int step = 0; step < 150; ++step) {
      stage.simulation.run(1);
      if (holds_strays) stage.simulation.hold_strays();
    }
    for (std::size_t chip = 0; chip < chips; ++chip) EXPECT_LT(stage.place_of(chip).y, 210) << seed;
  }
}

TEST(Chips, AreNotPressedThroughTheFloorByAFallingSlab) { expect_no_chip_to_be_lost(48, false); }
TEST(Chips, ThatAHugeSlabPressesIntoTheGroundAreBroughtBack) { expect_no_chip_to_be_lost(128, true); }

}  // namespace
}  // namespace isohull::test
