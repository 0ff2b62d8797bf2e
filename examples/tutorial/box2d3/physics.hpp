// All that the game asks of Box2D 3.
#pragma once

#include <isohull/box2d_v3.hpp>

using Body = b2BodyId;

class Physics {
 public:
  static constexpr const char* name = "Box2D 3";

  Physics() {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = {0, -10};
    world_ = b2CreateWorld(&definition);
  }
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  ~Physics() { b2DestroyWorld(world_); }

  b2WorldId world() { return world_; }

  void step(float seconds) {
    constexpr int substeps = 4;
    b2World_Step(world_, seconds, substeps);
  }

  Body add_ball(isohull::Meters position, float radius) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.position = {position.x, position.y};
    const b2BodyId ball = b2CreateBody(world_, &definition);
    const b2ShapeDef shape = b2DefaultShapeDef();
    const b2Circle circle{.center = {0, 0}, .radius = radius};
    b2CreateCircleShape(ball, &shape, &circle);
    return ball;
  }

  isohull::Meters position_of(Body body) const {
    const b2Vec2 position = b2Body_GetPosition(body);
    return {position.x, position.y};
  }

  void destroy(Body body) { b2DestroyBody(body); }

 private:
  b2WorldId world_;
};
