// What the adapter and BasicTerrain need of Box2D 2.4.
#pragma once

#include <box2d/box2d.h>

#ifdef B2_IS_NULL
#error "This is Box2D 3: include isohull/box2d_v3.hpp in place of box2d_v2.hpp."
#endif

#include <type_traits>
#include <unordered_set>
#include <vector>

#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v2 {
namespace detail {

using isohull::detail::Filter;
using isohull::detail::Motion;
using isohull::detail::PhysicsBox;

#ifdef b2_lengthUnitsPerMeter
inline constexpr float length_units = b2_lengthUnitsPerMeter;
#else
inline constexpr float length_units = 1;  // 2.4.0 has no such setting.
#endif

inline double pixels_per_unit(const Geometry& geometry) {
  return geometry.options().pixels_per_meter / length_units;
}

inline b2Vec2 to_box2d(Meters point) { return {point.x, point.y}; }
inline Meters from_box2d(b2Vec2 point) { return {point.x, point.y}; }

/// Shapes come in true metres.
inline b2Vec2 to_units(Meters point) { return {point.x * length_units, point.y * length_units}; }

inline std::vector<b2Vec2> to_units(const std::vector<Meters>& points) {
  std::vector<b2Vec2> converted;
  converted.reserve(points.size());
  for (const Meters point : points) converted.push_back(to_units(point));
  return converted;
}

inline b2Fixture* add_fixture(b2Body& body, const std::vector<Meters>& points, b2FixtureDef fixture) {
  b2PolygonShape polygon;
  polygon.Set(to_units(points).data(), static_cast<int32>(points.size()));
  fixture.shape = &polygon;
  return body.CreateFixture(&fixture);
}

inline b2Fixture* add_fixture(b2Body& body, const ChainShape& source, b2FixtureDef fixture) {
  const std::vector<b2Vec2> points = to_units(source.points);
  const auto count = static_cast<int32>(points.size());
  b2ChainShape chain;
  if (source.loop) {
    chain.CreateLoop(points.data(), count);
  } else {
    chain.CreateChain(points.data(), count, to_units(source.prev), to_units(source.next));
  }
  fixture.shape = &chain;
  return body.CreateFixture(&fixture);
}

/// In 2.4.0 it is a pointer. Later it is a struct, which a game may replace with one that has no room for
/// ours.
template <class UserData>
void set_user_data(UserData& user_data, void* pointer) {
  if constexpr (std::is_pointer_v<UserData>) {
    user_data = pointer;
  } else if constexpr (requires { user_data.pointer; }) {
    user_data.pointer = reinterpret_cast<std::uintptr_t>(pointer);
  }
}

/// The points that a shape's radius is measured from.
inline std::vector<b2Vec2> core_of(const b2Shape& shape) {
  switch (shape.GetType()) {
    case b2Shape::e_circle:
      return {static_cast<const b2CircleShape&>(shape).m_p};
    case b2Shape::e_edge: {
      const auto& edge = static_cast<const b2EdgeShape&>(shape);
      return {edge.m_vertex1, edge.m_vertex2};
    }
    case b2Shape::e_polygon: {
      const auto& polygon = static_cast<const b2PolygonShape&>(shape);
      return {polygon.m_vertices, polygon.m_vertices + polygon.m_count};
    }
    default:
      return {};  // Chains do not collide with terrain.
  }
}

class Physics {
 public:
  using Body = b2Body*;
  using Shape = b2Fixture*;

  Physics(b2World& world) : world_(&world) {}

  static double units_per_meter() { return length_units; }
  void shift_origin(Meters new_origin) const { world_->ShiftOrigin(to_box2d(new_origin)); }

  // The terrain's own bodies.

  Body create_static(Meters position) const {
    b2BodyDef definition;
    definition.position = to_box2d(position);
    return world_->CreateBody(&definition);
  }
  void destroy(Body body) const { world_->DestroyBody(body); }
  void place(Body body, Meters position) const { body->SetTransform(to_box2d(position), 0); }
  void remove(Body body, Shape shape) const { body->DestroyFixture(shape); }

  template <class Points>
  Shape add(Body body, const Points& points, const Surface& surface) const {
    b2FixtureDef fixture;
    fixture.friction = surface.friction;
    fixture.restitution = surface.restitution;
    set_user_data(fixture.userData, surface.user_data);
    fixture.filter.categoryBits = static_cast<uint16>(surface.category_bits);
    fixture.filter.maskBits = static_cast<uint16>(surface.mask_bits);
    return add_fixture(*body, points, fixture);
  }

  // The game's bodies. A list of them may repeat one.

  std::vector<Body> dynamic_bodies_in(const PhysicsBox& box) const {
    struct Collector final : b2QueryCallback {
      bool ReportFixture(b2Fixture* fixture) override {
        if (is_dynamic(fixture->GetBody())) bodies.push_back(fixture->GetBody());
        return true;
      }
      std::vector<Body> bodies;
    } collector;
    world_->QueryAABB(&collector, {to_box2d(box.low), to_box2d(box.high)});
    return std::move(collector.bodies);
  }

  std::vector<Body> moving_bodies() const {
    std::vector<Body> bodies;
    for (Body body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
      if (is_dynamic(body) && body->IsAwake()) bodies.push_back(body);
    }
    return bodies;
  }

  static std::vector<Body> jointed_or_asleep_on(Body body) {
    std::vector<Body> bodies;
    for (const b2JointEdge* edge = body->GetJointList(); edge != nullptr; edge = edge->next) {
      if (is_dynamic(edge->other)) bodies.push_back(edge->other);
    }
    for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
      const b2Contact& contact = *edge->contact;
      const bool carries =
          contact.IsTouching() && !contact.GetFixtureA()->IsSensor() && !contact.GetFixtureB()->IsSensor();
      if (carries && is_dynamic(edge->other) && !edge->other->IsAwake()) bodies.push_back(edge->other);
    }
    return bodies;
  }

  /// Gives a function that tells whether a body still exists and is disabled.
  auto test_for_disabled() const {
    std::unordered_set<Body> disabled;
    for (Body body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
      if (!body->IsEnabled()) disabled.insert(body);
    }
    return [disabled = std::move(disabled)](Body body) { return disabled.contains(body); };
  }

  /// Calls `visit(points, radius)` for each shape that collides with the terrain, in the world's coordinates.
  template <class Visit>
  static void visit_parts(Body body, const Filter& terrain, const Visit& visit) {
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext()) {
      const b2Filter& filter = fixture->GetFilterData();
      if (fixture->IsSensor() || !terrain.meets({filter.categoryBits, filter.maskBits})) continue;
      std::vector<Meters> points;
      for (const b2Vec2 point : core_of(*fixture->GetShape()))
        points.push_back(from_box2d(body->GetWorldPoint(point)));
      if (!points.empty()) visit(points, fixture->GetShape()->m_radius);
    }
  }

  static PhysicsBox box_of(Body body) {
    b2AABB all{body->GetWorldCenter(), body->GetWorldCenter()};
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext()) {
      if (fixture->IsSensor()) continue;
      b2AABB box{};
      fixture->GetShape()->ComputeAABB(&box, body->GetTransform(), 0);
      all.Combine(box);
    }
    return {from_box2d(all.lowerBound), from_box2d(all.upperBound)};
  }

  static std::uint64_t key_of(Body body) { return reinterpret_cast<std::uintptr_t>(body); }
  static Meters position_of(Body body) { return from_box2d(body->GetPosition()); }
  static void wake(Body body) { body->SetAwake(true); }
  static bool is_enabled(Body body) { return body->IsEnabled(); }
  static void set_enabled(Body body, bool is_enabled) { body->SetEnabled(is_enabled); }
  static Motion motion_of(Body body) {
    return {from_box2d(body->GetLinearVelocity()), body->GetAngularVelocity()};
  }
  static void set_motion(Body body, Motion motion) {
    body->SetLinearVelocity(to_box2d(motion.velocity));
    body->SetAngularVelocity(motion.spin);
  }
  static void move_by(Body body, Meters offset) {
    body->SetTransform(body->GetPosition() + to_box2d(offset), body->GetAngle());
  }

 private:
  static bool is_dynamic(Body body) { return body->GetType() == b2_dynamicBody; }

  b2World* world_;
};

}  // namespace detail
}  // namespace v2
}  // namespace isohull::box2d
