// Someone to walk about with. It is a ball whose spin is set each step, so the ground's friction does the
// rest: it climbs rock, and skids on ice.
#pragma once

#include <isohull/box2d_v2.hpp>

namespace sandbox {

class Character {
 public:
  static constexpr float radius = 0.32F;

  explicit Character(b2World& physics);

  void put(isohull::Meters position);
  /// Before each step. `direction` is -1, 0 or 1.
  void steer(int direction, bool jumps);

  b2Body* body() const { return body_; }
  /// -1 or 1.
  int facing() const { return facing_; }
  /// The shape that it stands on, or null.
  b2Fixture* footing() const;

 private:
  b2Body* body_;
  int facing_ = 1;
};

}  // namespace sandbox
