// The types of Box2D 3, and their conversions to and from isohull's.
#pragma once

#include <box2d/box2d.h>

#ifndef B2_DEFAULT_MASK_BITS
#error "isohull/box2d_v3.hpp needs Box2D 3.1 or later. 3.0 is not supported; for 2.4, include box2d_v2.hpp."
#endif

#include <bit>

#include "isohull/debris.hpp"
#include "isohull/physics_backend.hpp"

namespace isohull::box2d::detail {

class TypesV3 {
 public:
  using PhysicsWorld = b2WorldId;
  using Body = b2BodyId;
  using ConstBody = b2BodyId;
  using Fixture = b2ShapeId;
  using WorldDef = b2WorldDef;
  using BodyDef = b2BodyDef;
  using ShapeDef = b2ShapeDef;
  using ChainDef = b2ChainDef;

  static BodyHandle handle_of(b2BodyId body) { return b2StoreBodyId(body); }
  static b2BodyId body_of(BodyHandle body) { return b2LoadBodyId(body); }
  /// A chain goes by its first segment. An end event may name a shape that is gone.
  static std::pair<BodyHandle, ShapeHandle> handles_of(b2ShapeId shape) {
    if (!b2Shape_IsValid(shape)) return {no_handle, no_handle};
    const b2ChainId chain = b2Shape_GetParentChain(shape);
    if (B2_IS_NON_NULL(chain)) b2Chain_GetSegments(chain, &shape, 1);
    return {handle_of(b2Shape_GetBody(shape)), b2StoreShapeId(shape)};
  }

  static BodyDef usual_body() { return b2DefaultBodyDef(); }
  static ShapeDef usual_shape() { return seen_by_sensors(b2DefaultShapeDef()); }
  static ChainDef usual_chain() { return seen_by_sensors(b2DefaultChainDef()); }
  static ShapeDef shape_like(const ChainDef& chain) {
    b2ShapeDef shape = copy_common(chain, b2DefaultShapeDef());
    shape.material = *chain.materials;
    return shape;
  }

  static double length_units() { return b2GetLengthUnitsPerMeter(); }
  static BodyState read(b2BodyId body) {
    const auto place = b2Body_GetTransform(body);
    return {to_point(place.p),
            {to_point(b2Body_GetLinearVelocity(body)), b2Body_GetAngularVelocity(body)},
            to_point(b2RotateVector(place.q, b2Body_GetMassData(body).center)),
            b2Body_IsAwake(body),
            b2Body_IsEnabled(body),
            kind_of(b2Body_GetType(body))};
  }
  static std::uint64_t world_id_of(b2BodyId body) { return number_of(b2Body_GetWorld(body)); }

  static double read_angle(b2BodyId body) { return to_angle(b2Body_GetRotation(body)); }

 protected:
  /// The top bit keeps it apart from the addresses and the small numbers that other back ends give.
  static std::uint64_t number_of(b2WorldId world) {
    constexpr std::uint64_t top_bit = std::uint64_t{1} << 63U;
    return top_bit | std::bit_cast<std::uint32_t>(world);
  }
  static BodyKind kind_of(b2BodyType type) {
    if (type == b2_staticBody) return BodyKind::fixed;
    return type == b2_dynamicBody ? BodyKind::dynamic : BodyKind::kinematic;
  }

  /// It has doubles if Box2D was built with BOX2D_DOUBLE_PRECISION.
  using Position = decltype(b2BodyDef::position);

  static Point to_point(const auto& vector) { return {vector.x, vector.y}; }
  template <class Vector, class Number = std::conditional_t<sizeof(Vector) == sizeof(Point), double, float>>
  static Vector to(const auto& point) {
    return {static_cast<Number>(point.x), static_cast<Number>(point.y)};
  }

  /// Box2D's own conversions between angles and rotations are approximate.
  static double to_angle(b2Rot rotation) { return angle_of({rotation.c, rotation.s}); }

  /// Calls one of Box2D's functions that fill an array for a body.
  template <class Element>
  static std::vector<Element> list_of(BodyHandle body, int (*capacity)(b2BodyId),
                                      int (*fill)(b2BodyId, Element*, int)) {
    std::vector<Element> list(static_cast<std::size_t>(capacity(body_of(body))));
    list.resize(static_cast<std::size_t>(fill(body_of(body), list.data(), static_cast<int>(list.size()))));
    return list;
  }

  template <class Definition>
  static Definition seen_by_sensors(Definition definition) {
    definition.enableSensorEvents = true;
    return definition;
  }

  /// Between the definitions of a shape and of a chain.
  template <class Definition>
  static Definition copy_common(const auto& from, Definition into) {
    into.userData = from.userData;
    into.filter = from.filter;
    into.enableSensorEvents = from.enableSensorEvents;
    return into;
  }

  static ShapeSettings settings_of(const b2ShapeDef& shape) {
    return {shape.material.friction, shape.material.restitution, shape.userData, shape.filter.categoryBits,
            shape.filter.maskBits,   shape.enableSensorEvents,   shape.density};
  }

  static b2ShapeDef definition_of(const ShapeDefinition& given, b2ShapeDef shape) {
    shape.material.friction = given.settings.friction;
    shape.material.restitution = given.settings.restitution;
    if (given.material) shape.material.userMaterialId = *given.material;
    shape.userData = given.settings.user_data;
    shape.filter.categoryBits = given.settings.category_bits;
    shape.filter.maskBits = given.settings.mask_bits;
    shape.enableSensorEvents = given.settings.is_seen_by_sensors;
    shape.density = given.settings.density;
    shape.updateBodyMass = false;  // Or each shape would sum the mass of all before it.
    return shape;
  }

  /// The points that a shape's radius is measured from. A chain's segment has none.
  static b2ShapeProxy core_of(b2ShapeId shape) {
    const b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_circleShape)
      return {{b2Shape_GetCircle(shape).center}, 1, b2Shape_GetCircle(shape).radius};
    if (type == b2_segmentShape)
      return {{b2Shape_GetSegment(shape).point1, b2Shape_GetSegment(shape).point2}, 2, 0};
    if (type == b2_capsuleShape) {
      const b2Capsule capsule = b2Shape_GetCapsule(shape);
      return {{capsule.center1, capsule.center2}, 2, capsule.radius};
    }
    if (type != b2_polygonShape) return {};
    const b2Polygon polygon = b2Shape_GetPolygon(shape);
    return b2MakeProxy(polygon.vertices, polygon.count, polygon.radius);
  }

  /// It is a template so that only the call that this Box2D has is compiled.
  static std::vector<BodyHandle> bodies_at(auto world, b2AABB box) {
    std::vector<BodyHandle> bodies;
    const b2QueryFilter any{~std::uint64_t{0}, ~std::uint64_t{0}};
    const auto collect = [](b2ShapeId shape, void* list) {
      static_cast<std::vector<BodyHandle>*>(list)->push_back(handle_of(b2Shape_GetBody(shape)));
      return true;
    };
    if constexpr (requires { b2World_OverlapAABB(world, box, any, collect, &bodies); }) {
      b2World_OverlapAABB(world, box, any, collect, &bodies);
    } else {
      b2World_OverlapAABB(world, Position{}, box, any, collect, &bodies);
    }
    return bodies;
  }
};

}  // namespace isohull::box2d::detail
