#include "box2d/lockstep_game.hpp"

namespace isohull::test {

b2WorldDef lockstep_definition() { return b2DefaultWorldDef(); }

b2BodyId make_toy(b2WorldId physics, std::uint32_t kind, BodyKey /*key*/) {
  if (kind != ball_kind && kind != crate_kind) return b2_nullBodyId;
  b2BodyDef definition = b2DefaultBodyDef();
  definition.type = b2_dynamicBody;
  const b2BodyId body = b2CreateBody(physics, &definition);
  const b2ShapeDef shape = b2DefaultShapeDef();
  if (kind == ball_kind) {
    const b2Circle ball{{0, 0}, 0.25F};
    b2CreateCircleShape(body, &shape, &ball);
  } else {
    const b2Polygon crate = b2MakeBox(0.3F, 0.3F);
    b2CreatePolygonShape(body, &shape, &crate);
  }
  return body;
}

void step(box2d::Lockstep& lockstep) { b2World_Step(lockstep.physics(), 1.0F / 60, 4); }

std::vector<double> box2d_numbers_of(b2BodyId body) {
  const auto place = b2Body_GetTransform(body);
  const b2Vec2 velocity = b2Body_GetLinearVelocity(body);
  return {
      place.p.x, place.p.y, place.q.c, place.q.s, velocity.x, velocity.y, b2Body_GetAngularVelocity(body)};
}

}  // namespace isohull::test
