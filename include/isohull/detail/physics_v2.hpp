// What the adapter and BasicTerrain need of Box2D 2.4.
#pragma once

#include <unordered_set>
#include <vector>

#include "isohull/detail/shapes_v2.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v2 {
namespace detail {

using isohull::detail::BodyMotion;
using isohull::detail::Filter;
using isohull::detail::PhysicsBox;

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
  using Fixture = b2Fixture*;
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

  /// Of a polygon or an edge.
  template <class Points>
  static Shape add(Body body, const Points& points, const Surface& surface, std::uint8_t /*material*/) {
    return add_fixture(*body, points, definition_of(surface));
  }

  /// `surfaces` is by material. Calls `keep(shape, material)` with each shape that it makes.
  template <class Keep>
  static void add_chain(Body body, const ChainShape& chain, std::span<const Surface> surfaces,
                        const Keep& keep) {
    for_each_run(chain, [&](const ChainShape& run, std::uint8_t material) {
      keep(add_fixture(*body, run, definition_of(surfaces[material])), material);
    });
  }

  static void set_user_data(Shape edge, void* pointer) { replace_user_data(*edge, pointer); }
  static bool is_part_of(Fixture fixture, Shape shape) { return fixture == shape; }
  static std::optional<Body> body_of(Fixture fixture) {
    return fixture != nullptr ? std::optional(fixture->GetBody()) : std::nullopt;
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
  static Meters to_centre_of_mass(Body body) {
    return from_box2d(body->GetWorldCenter() - body->GetPosition());
  }
  static bool is_awake(Body body) { return body->IsAwake(); }
  static void wake(Body body) { body->SetAwake(true); }
  static bool is_enabled(Body body) { return body->IsEnabled(); }
  static void set_enabled(Body body, bool is_enabled) { body->SetEnabled(is_enabled); }
  static BodyMotion motion_of(Body body) {
    return {from_box2d(body->GetLinearVelocity()), body->GetAngularVelocity()};
  }
  static void set_motion(Body body, BodyMotion motion) {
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
