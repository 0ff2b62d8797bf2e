// Debris in real Box2D.
#include "box2d/simulation.hpp"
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

}  // namespace
}  // namespace isohull::test
