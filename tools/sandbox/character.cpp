#include "character.hpp"

namespace sandbox {

Character::Character(b2World& physics) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  body_ = physics.CreateBody(&definition);
  b2CircleShape ball;
  ball.m_radius = radius;
  constexpr float grip = 2;
  body_->CreateFixture(&ball, 1)->SetFriction(grip);
  // With this much inertia, no slope turns it during a step.
  constexpr float inertia = 1000;
  const b2MassData mass{body_->GetMass(), {0, 0}, inertia};
  body_->SetMassData(&mass);
}

void Character::put(isohull::Meters position) {
  body_->SetTransform({position.x, position.y}, 0);
  body_->SetLinearVelocity({0, 0});
  body_->SetAwake(true);
}

void Character::steer(int direction, bool jumps) {
  constexpr float walking_speed = 3;
  constexpr float jumping_speed = 6.5F;
  constexpr float steering_acceleration = 4;
  const auto way = static_cast<float>(direction);
  if (direction != 0) facing_ = direction;
  body_->SetAngularVelocity(-way * walking_speed / radius);
  const b2Vec2 velocity = body_->GetLinearVelocity();
  if (footing() != nullptr) {
    if (jumps) body_->SetLinearVelocity({velocity.x, jumping_speed});
  } else if (direction != 0 && way * velocity.x < walking_speed) {
    body_->ApplyForceToCenter({way * steering_acceleration * body_->GetMass(), 0}, true);
  }
}

b2Fixture* Character::footing() const {
  constexpr float least_upward_share = 0.4F;
  for (b2ContactEdge* edge = body_->GetContactList(); edge != nullptr; edge = edge->next) {
    b2Contact& contact = *edge->contact;
    if (!contact.IsTouching()) continue;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    const bool is_first = contact.GetFixtureA()->GetBody() == body_;
    // The normal points from the first shape to the second.
    if ((is_first ? -manifold.normal.y : manifold.normal.y) > least_upward_share)
      return is_first ? contact.GetFixtureB() : contact.GetFixtureA();
  }
  return nullptr;
}

}  // namespace sandbox
