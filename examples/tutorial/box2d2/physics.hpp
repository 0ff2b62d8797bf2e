// All that the game asks of Box2D 2.4.
#pragma once

#include <isohull/box2d_v2.hpp>

using Body = b2Body*;

class Physics {
 public:
  static constexpr const char* name = "Box2D 2.4";

  b2World& world() { return world_; }

  void step(float seconds) {
    constexpr int velocity_iterations = 8;
    constexpr int position_iterations = 3;
    world_.Step(seconds, velocity_iterations, position_iterations);
  }

  Body add_ball(isohull::Meters position, float radius) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = {position.x, position.y};
    b2Body* ball = world_.CreateBody(&definition);
    b2CircleShape circle;
    circle.m_radius = radius;
    ball->CreateFixture(&circle, /*density=*/1);
    return ball;
  }

  isohull::Meters position_of(Body body) const { return {body->GetPosition().x, body->GetPosition().y}; }

  void destroy(Body body) { world_.DestroyBody(body); }

 private:
  b2World world_{{0, -10}};
};
