/// @file
/// Header-only adapter for Box2D 3.1 and later. For 2.4, box2d_v2.hpp has the same calls. Write
/// `isohull::box2d::` before the names here.
///
/// Each function needs the Box2D world to itself. Those that create bodies give `ErrorCode::invalid_argument`
/// during a step.
#pragma once

#include <vector>

#include "isohull/detail/body_plan.hpp"
#include "isohull/detail/physics_v3.hpp"
#include "isohull/lockstep.hpp"
#include "isohull/physics.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v3 {

/// The body that was made of a sprite.
struct SpriteBody {
  b2BodyId body{};
  /// The place in the sprite, in px, that is at the body's position: draw it about this point.
  Point pivot;
  Dropped dropped;
};

namespace detail {

using isohull::detail::BodyPlan;

template <class Definition>
Definition seen_by_sensors(Definition definition) {
  definition.enableSensorEvents = true;
  return definition;
}

/// Box2D's own conversions between angles and rotations are approximate.
inline b2Rot to_rotation(double angle) {
  const Point axis = direction_of(angle);
  return {static_cast<float>(axis.x), static_cast<float>(axis.y)};
}

inline Status unusable_world() {
  return {ErrorCode::invalid_argument, "the Box2D world does not exist, or is in the middle of a step"};
}

template <class Definition>
Result<std::vector<b2BodyId>> attach(b2WorldId world, const Geometry& geometry, Emit list,
                                     const MaterialTable& table, const Placement& placement,
                                     const Definition& definition) {
  if (!b2World_IsValid(world)) return unusable_world();
  const Result<std::vector<BodyShapes>> terrain = to_terrain(geometry, list, placement);
  if (!terrain) return terrain.status();
  if (Status status = check_materials(table, geometry.options()); !status) return status;
  std::vector<b2BodyId> bodies;
  for (const BodyShapes& shapes : *terrain) {
    const Meters position = to_meters(shapes.pivot, pixels_per_unit(geometry), placement);
    if (!b2Body_IsValid(bodies.emplace_back(Physics(world).create_static(position)))) return unusable_world();
    add_shapes(bodies.back(), shapes, table, definition);
  }
  return bodies;
}

inline Result<b2BodyId> create_dynamic(b2WorldId world, const Result<BodyPlan>& plan,
                                       const MaterialTable& table, b2BodyDef definition, b2ShapeDef shape) {
  if (!b2World_IsValid(world)) return unusable_world();
  if (!plan) return plan.status();
  definition.type = b2_dynamicBody;
  const b2BodyId body = b2CreateBody(world, &definition);
  if (!b2Body_IsValid(body)) return unusable_world();
  shape.density = density_of(*plan, shape.density);
  shape.updateBodyMass = false;  // Or each shape would sum the mass of all before it.
  add_shapes(body, plan->shapes, table, shape);
  b2Body_ApplyMassFromShapes(body);
  if (plan->mass) {
    const auto [mass, centre, inertia] = isohull::detail::in_units(*plan->mass, b2GetLengthUnitsPerMeter());
    const bool can_turn = b2Body_GetRotationalInertia(body) > 0;
    b2Body_SetMassData(body, {mass, to_box2d(centre), can_turn ? inertia : 0});
  }
  // Adding shapes moves the centre of mass, which shifts the velocity of a body that spins.
  b2Body_SetLinearVelocity(body, definition.linearVelocity);
  return body;
}

inline Result<SpriteBody> create_sprite(b2WorldId world, const Result<BodyPlan>& plan,
                                        const MaterialTable& table, const b2BodyDef& definition,
                                        const b2ShapeDef& shape) {
  const Result<b2BodyId> body = create_dynamic(world, plan, table, definition, shape);
  if (!body) return body.status();
  return SpriteBody{*body, plan->shapes.pivot, plan->shapes.dropped};
}

}  // namespace detail

/// Keeps Box2D in step with a World: `Terrain::create(box2d_world, world, options)`.
using Terrain = BasicTerrain<detail::Physics>;

/// Creates static bodies for the geometry's chains, as `to_terrain` lays them out. The definition's points
/// and `isLoop` are ignored, and it must have one material. It fails as `to_terrain` does.
inline Result<std::vector<b2BodyId>> attach_chains(
    b2WorldId world, const Geometry& geometry, const Placement& placement = {},
    const b2ChainDef& chain = detail::seen_by_sensors(b2DefaultChainDef())) {
  return detail::attach(world, geometry, Emit::chains, {}, placement, chain);
}

/// The same for its polygons.
inline Result<std::vector<b2BodyId>> attach_polygons(
    b2WorldId world, const Geometry& geometry, const Placement& placement = {},
    const b2ShapeDef& shape = detail::seen_by_sensors(b2DefaultShapeDef())) {
  return detail::attach(world, geometry, Emit::polygons, {}, placement, shape);
}

/// `attach_chains` with friction, restitution and user data from the table, for geometry that has materials.
/// Each segment or polygon also gets its material as its `userMaterialId`. It also fails as `check_materials`
/// does.
inline Result<std::vector<b2BodyId>> attach_chains_with_materials(
    b2WorldId world, const Geometry& geometry, const MaterialTable& table, const Placement& placement = {},
    const b2ChainDef& chain = detail::seen_by_sensors(b2DefaultChainDef())) {
  return detail::attach(world, geometry, Emit::chains, table, placement, chain);
}

/// The same for its polygons.
inline Result<std::vector<b2BodyId>> attach_polygons_with_materials(
    b2WorldId world, const Geometry& geometry, const MaterialTable& table, const Placement& placement = {},
    const b2ShapeDef& shape = detail::seen_by_sensors(b2DefaultShapeDef())) {
  return detail::attach(world, geometry, Emit::polygons, table, placement, shape);
}

/// Bakes a sprite into a dynamic body whose centroid is at `definition.position`. `definition.type` is
/// ignored, and a density of 0 counts as 1. It fails as `bake_sprite` does.
inline Result<SpriteBody> create_body(
    b2WorldId world, const Field& sprite, const SpriteOptions& options,
    const b2BodyDef& definition = b2DefaultBodyDef(),
    const b2ShapeDef& shape = detail::seen_by_sensors(b2DefaultShapeDef())) {
  return detail::create_sprite(world, isohull::detail::plan_body(bake_sprite(sprite, options)), {},
                               definition, shape);
}

/// The same with a material for each sample. The table gives the surfaces, and the mass, centre of mass and
/// inertia. It also fails as `weigh` does.
inline Result<SpriteBody> create_body_with_materials(
    b2WorldId world, const Field& sprite, const Field& materials, const SpriteOptions& options,
    const MaterialTable& table, const b2BodyDef& definition = b2DefaultBodyDef(),
    const b2ShapeDef& shape = detail::seen_by_sensors(b2DefaultShapeDef())) {
  return detail::create_sprite(world,
                               isohull::detail::plan_sprite(sprite, materials, options, table, shape.density),
                               table, definition, shape);
}

/// Makes debris a dynamic body at its pose, which overrides the definition's. Its motion is added to the
/// definition's. Pass `terrain.placement()`. The table gives its mass, and if its world has
/// `Options::with_materials`, its surfaces. A table that `check_materials` refuses gives
/// `ErrorCode::invalid_argument`, and debris without polygons `ErrorCode::degenerate`.
inline Result<b2BodyId> create_body_with_materials(
    b2WorldId world, const Debris& debris, const MaterialTable& table, const Placement& placement,
    b2BodyDef definition = b2DefaultBodyDef(),
    const b2ShapeDef& shape = detail::seen_by_sensors(b2DefaultShapeDef())) {
  const double scale = detail::pixels_per_unit(debris.geometry());
  definition.position = detail::to_position(to_meters(debris.pose.position, scale, placement));
  definition.rotation =
      detail::to_rotation(placement.y_axis == YAxis::up ? -debris.pose.angle : debris.pose.angle);
  definition.isAwake = definition.isAwake && !debris.motion.is_asleep;
  Result<b2BodyId> body = detail::create_dynamic(
      world, isohull::detail::plan_debris(debris, placement.y_axis, table, shape.density), table, definition,
      shape);
  if (body) isohull::detail::add_motion<detail::Physics>(*body, debris.motion, scale, placement.y_axis);
  return body;
}

/// The same with one density, of which 0 counts as 1. Debris without polygons gives `ErrorCode::degenerate`.
inline Result<b2BodyId> create_body(b2WorldId world, const Debris& debris, const Placement& placement,
                                    b2BodyDef definition = b2DefaultBodyDef(),
                                    const b2ShapeDef& shape = detail::seen_by_sensors(b2DefaultShapeDef())) {
  return create_body_with_materials(world, debris, {}, placement, definition, shape);
}

/// Sets the pose of debris from the body that was made of it.
inline void update_pose(Debris& debris, b2BodyId body, const Placement& placement) {
  const double scale = detail::pixels_per_unit(debris.geometry());
  const auto place = b2Body_GetTransform(body);
  debris.pose = {to_pixels(detail::from_box2d(place.p), scale, placement),
                 angle_of({place.q.c, placement.y_axis == YAxis::up ? -place.q.s : place.q.s})};
}

/// The same for its motion. Box2D keeps no velocity for a body that is held.
inline void update_motion(Debris& debris, b2BodyId body, const Placement& placement) {
  debris.motion = isohull::detail::motion_of_debris<detail::Physics>(
      body, detail::pixels_per_unit(debris.geometry()), placement.y_axis);
}

namespace detail {

/// What BasicLockstep needs beyond Physics. It owns a world.
class LockstepBinding {
 public:
  using Physics = detail::Physics;
  using Body = Physics::Body;
  using Definition = b2WorldDef;
  using Handle = b2WorldId;
  static constexpr int version = 3;

  explicit LockstepBinding(const b2WorldDef& definition) : world_(b2CreateWorld(&definition)) {}
  LockstepBinding(const LockstepBinding&) = delete;
  LockstepBinding& operator=(const LockstepBinding&) = delete;
  ~LockstepBinding() {
    if (exists()) b2DestroyWorld(world_);
  }

  bool exists() const { return b2World_IsValid(world_); }
  Handle handle() const { return world_; }
  static void silence() {}

  static bool is_body(Body body) { return b2Body_IsValid(body); }
  static isohull::detail::BodyPlace place_of(Body body) {
    const auto place = b2Body_GetTransform(body);
    return {{place.p.x, place.p.y}, angle_of({place.q.c, place.q.s})};
  }
  static void put(Body body, const isohull::detail::BodyPlace& place) {
    using Coordinate = decltype(Position::x);
    b2Body_SetTransform(
        body, {static_cast<Coordinate>(place.position.x), static_cast<Coordinate>(place.position.y)},
        to_rotation(place.angle));
  }

  Result<Body> create(const Debris& debris, const MaterialTable& table, const Placement& placement) {
    return create_body_with_materials(handle(), debris, table, placement);
  }
  static void update(Debris& debris, Body body, const Placement& placement) {
    update_pose(debris, body, placement);
    update_motion(debris, body, placement);
  }

 private:
  b2WorldId world_;
};

}  // namespace detail

/// A Box2D world with its Terrain and bodies, which players can join at any time:
/// `Lockstep::create(definition, world, options)`.
using Lockstep = BasicLockstep<detail::LockstepBinding>;

}  // namespace v3
}  // namespace isohull::box2d
