// What the adapter and BasicTerrain need of Box2D 3.
#pragma once

#include "isohull/detail/shapes_v3.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v3 {
namespace detail {

using isohull::detail::BodyMotion;
using isohull::detail::Filter;
using isohull::detail::PhysicsBox;

/// The points that a shape's radius is measured from, and that radius.
inline std::pair<std::vector<b2Vec2>, float> core_of(b2ShapeId shape) {
  switch (b2Shape_GetType(shape)) {
    case b2_circleShape: {
      const b2Circle circle = b2Shape_GetCircle(shape);
      return {{circle.center}, circle.radius};
    }
    case b2_capsuleShape: {
      const b2Capsule capsule = b2Shape_GetCapsule(shape);
      return {{capsule.center1, capsule.center2}, capsule.radius};
    }
    case b2_segmentShape: {
      const b2Segment segment = b2Shape_GetSegment(shape);
      return {{segment.point1, segment.point2}, 0.0F};
    }
    case b2_polygonShape: {
      const b2Polygon polygon = b2Shape_GetPolygon(shape);
      return {{polygon.vertices, polygon.vertices + polygon.count}, polygon.radius};
    }
    default:
      return {};  // Chains do not collide with terrain.
  }
}

class Physics {
 public:
  using Body = b2BodyId;
  using Fixture = b2ShapeId;
  /// A polygon, a whole chain, or with both, one segment of a chain.
  struct Shape {
    b2ShapeId single;
    b2ChainId chain;
  };

  Physics(b2WorldId world) : world_(world) {}

  static double units_per_meter() { return b2GetLengthUnitsPerMeter(); }
  void shift_origin(Meters new_origin) const {
    for (const Body body : all_bodies(world_)) move_by(body, {-new_origin.x, -new_origin.y});
  }

  // The terrain's own bodies.

  Body create_static(Meters position) const {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.position = to_position(position);
    return b2CreateBody(world_, &definition);
  }
  void destroy(Body body) const { b2DestroyBody(body); }
  void place(Body body, Meters position) const {
    b2Body_SetTransform(body, to_position(position), b2Rot_identity);
  }
  void remove(Body, Shape shape) const {
    if (B2_IS_NULL(shape.chain)) {
      b2DestroyShape(shape.single, false);
    } else if (b2Chain_IsValid(shape.chain)) {  // Its first segment takes the others along.
      b2DestroyChain(shape.chain);
    }
  }

  static Shape add(Body body, const std::vector<Meters>& polygon, const Surface& surface,
                   std::uint8_t material) {
    return {add_shape(body, polygon, definition_of(surface, material)), b2_nullChainId};
  }
  static Shape add(Body body, const EdgeShape& edge, const Surface& surface, std::uint8_t material) {
    return {b2_nullShapeId, add_shape(body, edge, definition_of(surface, material))};
  }

  /// `surfaces` is by material. Calls `keep(shape, material)` with each shape that it makes.
  template <class Keep>
  static void add_chain(Body body, const ChainShape& chain, std::span<const Surface> surfaces,
                        const Keep& keep) {
    const auto describe = [&](std::uint8_t material) { return definition_of(surfaces[material], material); };
    if (std::ranges::adjacent_find(chain.materials, std::not_equal_to()) == chain.materials.end()) {
      const std::uint8_t material = chain.materials.empty() ? 0 : chain.materials.front();
      const b2ShapeDef shape = describe(material);
      return keep(Shape{b2_nullShapeId, add_shape(body, chain, chain_like(shape))}, material);
    }
    const b2ChainId made = add_chain_of_materials(body, chain, b2DefaultChainDef(), describe);
    const std::vector<b2ShapeId> segments = segments_of(made);
    for (std::size_t edge = 0; edge < segments.size(); ++edge)
      keep(Shape{segments[edge], made}, chain.materials[edge]);
  }

  static void set_user_data(Shape edge, void* pointer) {
    b2Shape_SetUserData(segments_of(edge.chain).front(), pointer);
  }
  static bool is_part_of(Fixture fixture, Shape shape) {
    if (B2_IS_NON_NULL(shape.single)) return B2_ID_EQUALS(fixture, shape.single);
    const b2ChainId parent = b2Shape_GetParentChain(fixture);
    return B2_ID_EQUALS(parent, shape.chain);
  }
  /// An end event may name a shape that is gone.
  static std::optional<Body> body_of(Fixture fixture) {
    return b2Shape_IsValid(fixture) ? std::optional(b2Shape_GetBody(fixture)) : std::nullopt;
  }

  // The game's bodies. A list of them may repeat one.

  std::vector<Body> dynamic_bodies_in(const PhysicsBox& box) const {
    std::vector<Body> bodies = bodies_at(world_, {to_box2d(box.low), to_box2d(box.high)});
    std::erase_if(bodies, [](Body body) { return !is_dynamic(body); });
    return bodies;
  }

  std::vector<Body> moving_bodies() const {
    const b2BodyEvents events = b2World_GetBodyEvents(world_);
    std::vector<Body> bodies;
    for (int index = 0; index < events.moveCount; ++index) {
      const Body body = events.moveEvents[index].bodyId;
      if (b2Body_IsValid(body) && is_dynamic(body)) bodies.push_back(body);
    }
    return bodies;
  }

  static std::vector<Body> jointed_or_asleep_on(Body body) {
    std::vector<Body> bodies;
    for (const b2JointId joint : list_of(body, b2Body_GetJointCount, b2Body_GetJoints)) {
      bodies.insert(bodies.end(), {b2Joint_GetBodyA(joint), b2Joint_GetBodyB(joint)});
    }
    for (const b2ContactData& contact : list_of(body, b2Body_GetContactCapacity, b2Body_GetContactData)) {
      for (const b2ShapeId shape : {contact.shapeIdA, contact.shapeIdB}) {
        if (!b2Body_IsAwake(b2Shape_GetBody(shape))) bodies.push_back(b2Shape_GetBody(shape));
      }
    }
    std::erase_if(bodies, [](Body other) { return !is_dynamic(other); });
    return bodies;
  }

  /// Gives a function that tells whether a body still exists and is disabled.
  auto test_for_disabled() const {
    return [](Body body) { return b2Body_IsValid(body) && !b2Body_IsEnabled(body); };
  }

  /// Calls `visit(points, radius)` for each shape that collides with the terrain, in the world's coordinates.
  template <class Visit>
  static void visit_parts(Body body, const Filter& terrain, const Visit& visit) {
    for (const b2ShapeId shape : list_of(body, b2Body_GetShapeCount, b2Body_GetShapes)) {
      const b2Filter filter = b2Shape_GetFilter(shape);
      if (b2Shape_IsSensor(shape) || !terrain.meets({filter.categoryBits, filter.maskBits})) continue;
      const auto [core, radius] = core_of(shape);
      std::vector<Meters> points;
      points.reserve(core.size());
      for (const b2Vec2 point : core) points.push_back(from_box2d(b2Body_GetWorldPoint(body, point)));
      if (!points.empty()) visit(points, radius);
    }
  }

  static PhysicsBox box_of(Body body) {
    std::optional<b2AABB> all;
    for (const b2ShapeId shape : list_of(body, b2Body_GetShapeCount, b2Body_GetShapes)) {
      if (!b2Shape_IsSensor(shape))
        all = all ? b2AABB_Union(*all, b2Shape_GetAABB(shape)) : b2Shape_GetAABB(shape);
    }
    const b2AABB box = all ? *all : b2Body_ComputeAABB(body);
    return {from_box2d(box.lowerBound), from_box2d(box.upperBound)};
  }

  static std::uint64_t key_of(Body body) { return b2StoreBodyId(body); }
  static Meters position_of(Body body) { return from_box2d(b2Body_GetPosition(body)); }
  static Meters to_centre_of_mass(Body body) {
    return from_box2d(b2Body_GetWorldVector(body, b2Body_GetMassData(body).center));
  }
  static bool is_awake(Body body) { return b2Body_IsAwake(body); }
  static void wake(Body body) { b2Body_SetAwake(body, true); }
  static bool is_enabled(Body body) { return b2Body_IsEnabled(body); }
  static void set_enabled(Body body, bool is_enabled) {
    if (is_enabled) {
      b2Body_Enable(body);
    } else {
      b2Body_Disable(body);
    }
  }
  static BodyMotion motion_of(Body body) {
    return {from_box2d(b2Body_GetLinearVelocity(body)), b2Body_GetAngularVelocity(body)};
  }
  static void set_motion(Body body, BodyMotion motion) {
    b2Body_SetLinearVelocity(body, to_box2d(motion.velocity));
    b2Body_SetAngularVelocity(body, motion.spin);
  }
  static void move_by(Body body, Meters offset) {
    const Position position = b2Body_GetPosition(body);
    b2Body_SetTransform(body, {position.x + offset.x, position.y + offset.y}, b2Body_GetRotation(body));
  }

 private:
  static bool is_dynamic(Body body) { return b2Body_GetType(body) == b2_dynamicBody; }

  b2WorldId world_;
};

}  // namespace detail
}  // namespace v3
}  // namespace isohull::box2d
