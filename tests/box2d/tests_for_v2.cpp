// What only Box2D 2.4 needs.
#include "box2d/stage.hpp"
#include "isohull/box2d_v2.hpp"

namespace isohull::test {
namespace {

TEST(Version2, ATerrainThatOutlivesItsWorldLeavesTheNextOneAtThatAddressAlone) {
  const Stage stage(floor_at(200));
  std::optional<b2World> physics(std::in_place, b2Vec2{0, -10});
  std::optional<box2d::Terrain> terrain(*box2d::Terrain::create(*physics, stage.world));
  terrain->set_active_region(stage.world.options().bounds);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = {1, -6};
  b2CircleShape circle;
  circle.m_radius = 0.25F;
  b2Body* ball = physics->CreateBody(&definition);
  ball->CreateFixture(&circle, 1);
  terrain->set_active_region({512, 0, 512, 512});
  ASSERT_TRUE(terrain->is_held(ball));

  physics.emplace(b2Vec2{0, -10});
  physics->CreateBody(&definition);
  terrain.reset();
  EXPECT_EQ(physics->GetBodyCount(), 1);
}

TEST(Version2, ATerrainLeavesNoBodyBehind) {
  const Stage stage(floor_at(200));
  b2World physics({0, -10});
  box2d::Terrain::create(physics, stage.world)->set_active_region(stage.world.options().bounds);
  EXPECT_EQ(physics.GetBodyCount(), 0);
  const std::vector<b2Body*> level = *box2d::attach_chains(physics, stage.world.geometry());
  EXPECT_EQ(physics.GetBodyCount(), std::ssize(level));
}

}  // namespace
}  // namespace isohull::test
