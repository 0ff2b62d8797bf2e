#include "box2d/lockstep_game.hpp"

namespace isohull::test {

b2Vec2 lockstep_definition() { return {0, -10}; }

b2Body* make_toy(b2World& physics, std::uint32_t kind, BodyKey /*key*/) {
  if (kind != ball_kind && kind != crate_kind) return nullptr;
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  b2Body* body = physics.CreateBody(&definition);
  b2CircleShape ball;
  ball.m_radius = 0.25F;
  b2PolygonShape crate;
  crate.SetAsBox(0.3F, 0.3F);
  body->CreateFixture(kind == ball_kind ? static_cast<const b2Shape*>(&ball) : &crate, 1);
  return body;
}

void step(box2d::Lockstep& lockstep) { lockstep.physics().Step(1.0F / 60, 8, 3); }

std::vector<double> box2d_numbers_of(b2Body* body) {
  const b2Transform& place = body->GetTransform();
  const b2Vec2 velocity = body->GetLinearVelocity();
  return {place.p.x, place.p.y, place.q.c, place.q.s, velocity.x, velocity.y, body->GetAngularVelocity()};
}

}  // namespace isohull::test
