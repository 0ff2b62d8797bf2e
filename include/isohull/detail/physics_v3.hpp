// What the adapter and BasicTerrain need of Box2D 3.
#pragma once

#include "isohull/detail/box2d_v3_versions.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v3 {
namespace detail {

using isohull::detail::Filter;
using isohull::detail::Motion;
using isohull::detail::PhysicsBox;

inline double pixels_per_unit(const Geometry& geometry) {
  return geometry.options().pixels_per_meter / b2GetLengthUnitsPerMeter();
}

inline b2Vec2 to_box2d(Meters point) { return {point.x, point.y}; }
inline Position to_position(Meters point) { return {point.x, point.y}; }

template <class Vector>
Meters from_box2d(Vector point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Shapes come in true metres.
inline b2Vec2 to_units(Meters point) { return b2MulSV(b2GetLengthUnitsPerMeter(), to_box2d(point)); }

inline b2ShapeId add_shape(b2BodyId body, const std::vector<Meters>& source, const b2ShapeDef& definition) {
  b2Vec2 points[max_polygon_vertices];
  int count = 0;
  for (const Meters point : source) points[count++] = to_units(point);
  const b2Hull hull = b2ComputeHull(points, count);
  const b2Polygon polygon = b2MakePolygon(&hull, 0);
  return b2CreatePolygonShape(body, &definition, &polygon);
}

inline b2ChainId add_shape(b2BodyId body, const ChainShape& chain, b2ChainDef definition) {
  std::vector<b2Vec2> points;
  if (!chain.loop) points.push_back(to_units(chain.prev));  // An open chain's end points are its ghosts.
  for (const Meters point : chain.points) points.push_back(to_units(point));
  if (!chain.loop) points.push_back(to_units(chain.next));
  definition.points = points.data();
  definition.count = static_cast<int>(points.size());
  definition.isLoop = chain.loop;
  return b2CreateChain(body, &definition);
}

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

/// Calls one of Box2D's functions that fill an array for a body.
template <class Element>
std::vector<Element> list_of(b2BodyId body, int (*capacity)(b2BodyId), int (*fill)(b2BodyId, Element*, int)) {
  std::vector<Element> list(static_cast<std::size_t>(capacity(body)));
  list.resize(static_cast<std::size_t>(fill(body, list.data(), static_cast<int>(list.size()))));
  return list;
}

class Physics {
 public:
  using Body = b2BodyId;
  /// One of the two is null.
  struct Shape {
    b2ShapeId polygon;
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
      b2DestroyShape(shape.polygon, false);
    } else {
      b2DestroyChain(shape.chain);
    }
  }

  Shape add(Body body, const std::vector<Meters>& polygon, const Surface& surface) const {
    b2ShapeDef definition = b2DefaultShapeDef();
    describe(surface, definition, definition.material);
    return {add_shape(body, polygon, definition), b2_nullChainId};
  }

  Shape add(Body body, const ChainShape& chain, const Surface& surface) const {
    b2ChainDef definition = b2DefaultChainDef();
    b2SurfaceMaterial material = *definition.materials;
    definition.materials = &material;
    describe(surface, definition, material);
    return {b2_nullShapeId, add_shape(body, chain, definition)};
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
  static void wake(Body body) { b2Body_SetAwake(body, true); }
  static bool is_enabled(Body body) { return b2Body_IsEnabled(body); }
  static void set_enabled(Body body, bool is_enabled) {
    if (is_enabled) {
      b2Body_Enable(body);
    } else {
      b2Body_Disable(body);
    }
  }
  static Motion motion_of(Body body) {
    return {from_box2d(b2Body_GetLinearVelocity(body)), b2Body_GetAngularVelocity(body)};
  }
  static void set_motion(Body body, Motion motion) {
    b2Body_SetLinearVelocity(body, to_box2d(motion.velocity));
    b2Body_SetAngularVelocity(body, motion.spin);
  }
  static void move_by(Body body, Meters offset) {
    const Position position = b2Body_GetPosition(body);
    b2Body_SetTransform(body, {position.x + offset.x, position.y + offset.y}, b2Body_GetRotation(body));
  }

 private:
  static bool is_dynamic(Body body) { return b2Body_GetType(body) == b2_dynamicBody; }

  template <class Definition>
  static void describe(const Surface& surface, Definition& definition, b2SurfaceMaterial& material) {
    material.friction = surface.friction;
    material.restitution = surface.restitution;
    definition.userData = surface.user_data;
    definition.filter.categoryBits = surface.category_bits;
    definition.filter.maskBits = surface.mask_bits;
    definition.enableSensorEvents = surface.is_seen_by_sensors;
  }

  b2WorldId world_;
};

}  // namespace detail
}  // namespace v3
}  // namespace isohull::box2d
