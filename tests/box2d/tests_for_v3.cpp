// What only Box2D 3 needs.
#include "isohull/box2d_v3.hpp"
#include "scenes.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

/// The parameter is Box2D's length units in a metre. The floor is 2 m below the origin.
class Version3 : public testing::TestWithParam<float> {
 protected:
  void SetUp() override {
    b2SetLengthUnitsPerMeter(GetParam());
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = {0, -10 * GetParam()};
    physics_ = b2CreateWorld(&definition);
    Engine engine;
    Changes changes;
    ASSERT_TRUE(world_.commit(engine, changes));
  }
  void TearDown() override {
    terrain_.reset();
    b2DestroyWorld(physics_);
    b2SetLengthUnitsPerMeter(1);
  }

  box2d::Terrain& follow(Emit list) {
    terrain_.reset();
    terrain_.emplace(*box2d::Terrain::create(physics_, world_, {.lists = list}));
    terrain_->set_active_region(world_.options().bounds);
    return *terrain_;
  }

  /// The position is in true metres.
  b2BodyId add_body(float x, float y) const {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.position = {x * GetParam(), y * GetParam()};
    return b2CreateBody(physics_, &definition);
  }
  b2ShapeId add_circle(b2BodyId body, const b2ShapeDef& shape = b2DefaultShapeDef()) const {
    const b2Circle circle{{0, 0}, 0.25F * GetParam()};
    return b2CreateCircleShape(body, &shape, &circle);
  }
  void run(int steps) const {
    for (; steps > 0; --steps) b2World_Step(physics_, 1.0F / 60, 4);
  }

  World world_ = *World::from_field(
      scenes::draw(512, 128, [](int, int y) { return y >= 64 ? 255 : 0; }).field(), {.pixels_per_meter = 32});
  b2WorldId physics_{};
  std::optional<box2d::Terrain> terrain_;
};

TEST_P(Version3, ShapesFollowTheLengthUnit) {
  const auto expect_ball_to_land = [&] {
    const b2BodyId ball = add_body(13, -1);
    add_circle(ball);
    run(100);
    EXPECT_NEAR(b2Body_GetPosition(ball).y / GetParam(), -1.75, 0.01);
    b2DestroyBody(ball);
  };
  for (const Emit list : {Emit::chains, Emit::polygons}) {
    EXPECT_EQ(follow(list).to_meters({32, 64}), (Meters{GetParam(), -2 * GetParam()}));
    expect_ball_to_land();
  }
  terrain_.reset();
  ASSERT_TRUE(box2d::attach_chains(physics_, world_.geometry()));
  expect_ball_to_land();
}

TEST_P(Version3, SensorsSeeTheTerrain) {
  b2ShapeDef definition = b2DefaultShapeDef();
  definition.isSensor = true;
  definition.enableSensorEvents = true;
  const b2BodyId body = add_body(6, -1.9F);
  b2Body_SetGravityScale(body, 0);
  add_circle(body, definition);
  for (const Emit list : {Emit::chains, Emit::polygons}) {
    follow(list);
    run(1);
    EXPECT_GT(b2World_GetSensorEvents(physics_).beginCount, 0);
  }
  terrain_.reset();
  ASSERT_TRUE(box2d::attach_chains(physics_, world_.geometry()));
  run(1);
  EXPECT_GT(b2World_GetSensorEvents(physics_).beginCount, 0);
}

TEST_P(Version3, ShiftingTheOriginMovesBodiesThatNoQueryFinds) {
  box2d::Terrain& terrain = follow(Emit::chains);
  std::vector<b2BodyId> scaffolding;
  scaffolding.reserve(300);
  for (int count = 0; count < 300; ++count) scaffolding.push_back(add_body(0, 0));
  for (int reuse = 0; reuse < 3000; ++reuse) b2DestroyBody(add_body(0, 0));
  const b2BodyId shapeless = add_body(5, 1);
  const b2BodyId disabled = add_body(5, 1);
  add_circle(disabled);
  b2Body_Disable(disabled);
  const b2BodyId ghost = add_body(5, 1);
  b2ShapeDef meets_nothing = b2DefaultShapeDef();
  meets_nothing.filter = {0, 0, 0};
  add_circle(ghost, meets_nothing);
  for (const b2BodyId body : scaffolding) b2DestroyBody(body);

  EXPECT_EQ(terrain.shift_origin({2 * GetParam(), 0}, std::vector{shapeless, disabled, ghost}), 0U);
  for (const b2BodyId body : {shapeless, disabled, ghost})
    EXPECT_EQ(b2Body_GetPosition(body).x, 3 * GetParam());
}

TEST_P(Version3, ShiftingTheOriginFindsHeldAndMovingBodiesAndCountsTheRest) {
  box2d::Terrain& terrain = follow(Emit::chains);
  const b2BodyId held = add_body(14, -1);
  add_circle(held);
  terrain.set_active_region({0, 0, 100, 128});
  ASSERT_TRUE(terrain.is_held(held));
  const b2BodyId shapeless = add_body(14, 1);
  const b2BodyId unnamed = add_body(14, 1);
  b2Body_Disable(unnamed);
  run(1);

  EXPECT_EQ(terrain.shift_origin({2 * GetParam(), 0}), 1U);
  EXPECT_EQ(b2Body_GetPosition(held).x, 12 * GetParam());
  EXPECT_EQ(b2Body_GetPosition(shapeless).x, 12 * GetParam());
  EXPECT_EQ(b2Body_GetPosition(unnamed).x, 14 * GetParam());
}

TEST_P(Version3, ATerrainThatOutlivesItsBox2DWorldLeavesTheNextOneAlone) {
  follow(Emit::chains);
  b2DestroyWorld(physics_);
  const b2WorldDef definition = b2DefaultWorldDef();
  physics_ = b2CreateWorld(&definition);
  const b2BodyId body = add_body(1, 1);
  terrain_.reset();
  EXPECT_TRUE(b2Body_IsValid(body));
}

INSTANTIATE_TEST_SUITE_P(UnitsPerMeter, Version3, testing::Values(1.0F, 50.0F));

}  // namespace
}  // namespace isohull::test
