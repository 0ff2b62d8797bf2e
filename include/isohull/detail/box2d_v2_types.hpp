// The types of Box2D 2.4, and their conversions to and from isohull's.
#pragma once

#include <box2d/box2d.h>

#ifdef B2_IS_NULL
#error "This is Box2D 3: include isohull/box2d_v3.hpp in place of box2d_v2.hpp."
#endif

#include <box2d/b2_distance.h>

#include <bit>

#include "isohull/debris.hpp"
#include "isohull/physics_backend.hpp"

namespace isohull::box2d::detail {

class TypesV2 {
 public:
  using PhysicsWorld = b2World&;
  using Body = b2Body*;
  using ConstBody = const b2Body*;
  using Fixture = b2Fixture*;
  using WorldDef = b2Vec2;
  using BodyDef = b2BodyDef;
  using ShapeDef = b2FixtureDef;
  using ChainDef = b2FixtureDef;

  static BodyHandle handle_of(const b2Body* body) { return reinterpret_cast<std::uintptr_t>(body); }
  static b2Body* body_of(BodyHandle body) {
    return std::bit_cast<b2Body*>(static_cast<std::uintptr_t>(body));
  }
  static std::pair<BodyHandle, ShapeHandle> handles_of(const b2Fixture* fixture) {
    if (fixture == nullptr) return {no_handle, no_handle};
    return {handle_of(fixture->GetBody()), reinterpret_cast<std::uintptr_t>(fixture)};
  }

  static BodyDef usual_body() { return {}; }
  static ShapeDef usual_shape() { return {}; }
  static ChainDef usual_chain() { return {}; }
  static ShapeDef shape_like(const ChainDef& chain) { return chain; }

#ifdef b2_lengthUnitsPerMeter
  static double length_units() { return b2_lengthUnitsPerMeter; }
#else
  static double length_units() { return 1; }  // 2.4.0 has no such setting.
#endif
  static BodyState read(const b2Body* body) {
    return {to_point(body->GetPosition()),
            {to_point(body->GetLinearVelocity()), body->GetAngularVelocity()},
            to_point(body->GetWorldCenter() - body->GetPosition()),
            body->IsAwake(),
            body->IsEnabled(),
            kind_of(body->GetType())};
  }
  static std::uint64_t world_id_of(const b2Body* body) {
    return reinterpret_cast<std::uintptr_t>(body->GetWorld());
  }

  static double read_angle(const b2Body* body) { return body->GetAngle(); }

 protected:
  static BodyKind kind_of(b2BodyType type) {
    if (type == b2_staticBody) return BodyKind::fixed;
    return type == b2_dynamicBody ? BodyKind::dynamic : BodyKind::kinematic;
  }
  static Point to_point(b2Vec2 vector) { return {vector.x, vector.y}; }
  static b2Vec2 to_vector(const auto& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
  }
  static b2Fixture* fixture_of(ShapeHandle shape) {
    return std::bit_cast<b2Fixture*>(static_cast<std::uintptr_t>(shape));
  }

  /// In 2.4.0 user data is a pointer. Later it is a struct, and a game's own may have no room for ours.
  template <class Place>
  static void store(Place& place, void* pointer) {
    if constexpr (std::is_pointer_v<Place>) {
      place = pointer;
    } else if constexpr (requires { place.pointer; }) {
      place.pointer = reinterpret_cast<std::uintptr_t>(pointer);
    } else if constexpr (requires { place.SetUserData(pointer); }) {
      place.SetUserData(pointer);
    } else if constexpr (requires { place.GetUserData(); }) {
      store(place.GetUserData(), pointer);
    }
  }

  static ShapeSettings settings_of(const b2FixtureDef& shape) {
    return {shape.friction, shape.restitution, nullptr, shape.filter.categoryBits, shape.filter.maskBits,
            true,           shape.density};
  }
};

}  // namespace isohull::box2d::detail
