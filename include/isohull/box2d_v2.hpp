/// @file
/// Header-only adapter for Box2D 2.4. For 3.x, box2d_v3.hpp has the same calls. Write `isohull::box2d::`
/// before the names here.
///
/// Each function needs the Box2D world to itself. Those that create bodies give `ErrorCode::invalid_argument`
/// during a step.
#pragma once

#include <vector>

#include "isohull/detail/body_plan.hpp"
#include "isohull/detail/physics_v2.hpp"
#include "isohull/lockstep.hpp"
#include "isohull/physics.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v2 {

/// The body that was made of a sprite.
struct SpriteBody {
  b2Body* body = nullptr;
  /// The place in the sprite, in px, that is at the body's position: draw it about this point.
  Point pivot;
  Dropped dropped;
};

namespace detail {

using isohull::detail::BodyPlan;

inline Status locked() { return {ErrorCode::invalid_argument, "the Box2D world is in the middle of a step"}; }

/// It fails as `to_terrain` does.
inline Result<std::vector<b2Body*>> attach(b2World& world, const Geometry& geometry, Emit list,
                                           const MaterialTable& table, const Placement& placement,
                                           const b2FixtureDef& fixture) {
  if (world.IsLocked()) return locked();
  const Result<std::vector<BodyShapes>> terrain = to_terrain(geometry, list, placement);
  if (!terrain) return terrain.status();
  if (Status status = check_materials(table, geometry.options()); !status) return status;
  std::vector<b2Body*> bodies;
  for (const BodyShapes& shapes : *terrain) {
    const Meters position = to_meters(shapes.pivot, pixels_per_unit(geometry), placement);
    add_fixtures(*bodies.emplace_back(Physics(world).create_static(position)), shapes, table, fixture);
  }
  return bodies;
}

/// Box2D 2.4 takes the inertia about the body's position.
inline b2MassData to_box2d(const BodyMass& given) {
  const auto [mass, centre, inertia] = isohull::detail::in_units(given, length_units);
  const double squared_offset = double{centre.x} * centre.x + double{centre.y} * centre.y;
  return {mass, to_box2d(centre), inertia + static_cast<float>(mass * squared_offset)};
}

inline Result<b2Body*> create_dynamic(b2World& world, const Result<BodyPlan>& plan,
                                      const MaterialTable& table, b2BodyDef definition,
                                      b2FixtureDef fixture) {
  if (world.IsLocked()) return locked();
  if (!plan) return plan.status();
  fixture.density = density_of(*plan, fixture.density);
  // Each fixture of a dynamic body sums the mass of all before it, and shifts its velocity with its centre.
  definition.type = b2_staticBody;
  b2Body* body = world.CreateBody(&definition);
  add_fixtures(*body, plan->shapes, table, fixture);
  body->SetType(b2_dynamicBody);
  if (plan->mass) {
    const b2MassData mass = to_box2d(*plan->mass);
    body->SetMassData(&mass);
  }
  body->SetLinearVelocity(definition.linearVelocity);
  body->SetAngularVelocity(definition.angularVelocity);
  body->SetAwake(definition.awake);
  return body;
}

inline Result<SpriteBody> create_sprite(b2World& world, const Result<BodyPlan>& plan,
                                        const MaterialTable& table, const b2BodyDef& definition,
                                        const b2FixtureDef& fixture) {
  const Result<b2Body*> body = create_dynamic(world, plan, table, definition, fixture);
  if (!body) return body.status();
  return SpriteBody{*body, plan->shapes.pivot, plan->shapes.dropped};
}

}  // namespace detail

/// Keeps Box2D in step with a World: `Terrain::create(box2d_world, world, options)`.
using Terrain = BasicTerrain<detail::Physics>;

/// Creates static bodies for the geometry's chains, as `to_terrain` lays them out. `fixture.shape` is
/// ignored.
inline Result<std::vector<b2Body*>> attach_chains(b2World& world, const Geometry& geometry,
                                                  const Placement& placement = {},
                                                  const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::chains, {}, placement, fixture);
}

/// The same for its polygons.
inline Result<std::vector<b2Body*>> attach_polygons(b2World& world, const Geometry& geometry,
                                                    const Placement& placement = {},
                                                    const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::polygons, {}, placement, fixture);
}

/// `attach_chains` with friction, restitution and user data from the table, for geometry that has materials.
/// A chain becomes a fixture for each run of one material. It also fails as `check_materials` does.
inline Result<std::vector<b2Body*>> attach_chains_with_materials(b2World& world, const Geometry& geometry,
                                                                 const MaterialTable& table,
                                                                 const Placement& placement = {},
                                                                 const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::chains, table, placement, fixture);
}

/// The same for its polygons.
inline Result<std::vector<b2Body*>> attach_polygons_with_materials(b2World& world, const Geometry& geometry,
                                                                   const MaterialTable& table,
                                                                   const Placement& placement = {},
                                                                   const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::polygons, table, placement, fixture);
}

/// Bakes a sprite into a dynamic body whose centroid is at `definition.position`. `definition.type` is
/// ignored, and a density of 0 counts as 1. It fails as `bake_sprite` does.
inline Result<SpriteBody> create_body(b2World& world, const Field& sprite, const SpriteOptions& options,
                                      const b2BodyDef& definition = {}, const b2FixtureDef& fixture = {}) {
  return detail::create_sprite(world, isohull::detail::plan_body(bake_sprite(sprite, options)), {},
                               definition, fixture);
}

/// The same with a material for each sample. The table gives the surfaces, and the mass, centre of mass and
/// inertia. It also fails as `weigh` does.
inline Result<SpriteBody> create_body_with_materials(b2World& world, const Field& sprite,
                                                     const Field& materials, const SpriteOptions& options,
                                                     const MaterialTable& table,
                                                     const b2BodyDef& definition = {},
                                                     const b2FixtureDef& fixture = {}) {
  return detail::create_sprite(
      world, isohull::detail::plan_sprite(sprite, materials, options, table, fixture.density), table,
      definition, fixture);
}

/// Makes debris a dynamic body at its pose, which overrides the definition's. Its motion is added to the
/// definition's. Pass `terrain.placement()`. The table gives its mass, and if its world has
/// `Options::with_materials`, its surfaces. A table that `check_materials` refuses gives
/// `ErrorCode::invalid_argument`, and debris without polygons `ErrorCode::degenerate`.
inline Result<b2Body*> create_body_with_materials(b2World& world, const Debris& debris,
                                                  const MaterialTable& table, const Placement& placement,
                                                  b2BodyDef definition = {},
                                                  const b2FixtureDef& fixture = {}) {
  const double scale = detail::pixels_per_unit(debris.geometry());
  definition.position = detail::to_box2d(to_meters(debris.pose.position, scale, placement));
  definition.angle =
      static_cast<float>(placement.y_axis == YAxis::up ? -debris.pose.angle : debris.pose.angle);
  definition.awake = definition.awake && !debris.motion.is_asleep;
  Result<b2Body*> body = detail::create_dynamic(
      world, isohull::detail::plan_debris(debris, placement.y_axis, table, fixture.density), table,
      definition, fixture);
  if (body) isohull::detail::add_motion<detail::Physics>(*body, debris.motion, scale, placement.y_axis);
  return body;
}

/// The same with one density, of which 0 counts as 1. Debris without polygons gives `ErrorCode::degenerate`.
inline Result<b2Body*> create_body(b2World& world, const Debris& debris, const Placement& placement,
                                   b2BodyDef definition = {}, const b2FixtureDef& fixture = {}) {
  return create_body_with_materials(world, debris, {}, placement, definition, fixture);
}

/// Sets the pose of debris from the body that was made of it.
inline void update_pose(Debris& debris, const b2Body* body, const Placement& placement) {
  const double scale = detail::pixels_per_unit(debris.geometry());
  debris.pose = {to_pixels({body->GetPosition().x, body->GetPosition().y}, scale, placement),
                 placement.y_axis == YAxis::up ? -body->GetAngle() : body->GetAngle()};
}

/// The same for its motion.
inline void update_motion(Debris& debris, b2Body* body, const Placement& placement) {
  debris.motion = isohull::detail::motion_of_debris<detail::Physics>(
      body, detail::pixels_per_unit(debris.geometry()), placement.y_axis);
}

namespace detail {

/// What BasicLockstep needs beyond Physics. It owns a world.
class LockstepBinding {
 public:
  using Physics = detail::Physics;
  using Body = Physics::Body;
  using Definition = b2Vec2;
  using Handle = b2World&;
  static constexpr int version = 2;

  explicit LockstepBinding(b2Vec2 gravity) : world_(gravity) {}

  static bool exists() { return true; }
  Handle handle() { return world_; }
  void silence() {
    world_.SetContactListener(nullptr);
    world_.SetDestructionListener(nullptr);
  }

  static bool is_body(Body body) { return body != nullptr; }
  static isohull::detail::BodyPlace place_of(Body body) {
    return {{body->GetPosition().x, body->GetPosition().y}, body->GetAngle()};
  }
  static void put(Body body, const isohull::detail::BodyPlace& place) {
    body->SetTransform({static_cast<float>(place.position.x), static_cast<float>(place.position.y)},
                       static_cast<float>(place.angle));
  }

  Result<Body> create(const Debris& debris, const MaterialTable& table, const Placement& placement) {
    return create_body_with_materials(handle(), debris, table, placement);
  }
  static void update(Debris& debris, Body body, const Placement& placement) {
    update_pose(debris, body, placement);
    update_motion(debris, body, placement);
  }

 private:
  b2World world_;
};

}  // namespace detail

/// A Box2D world with its Terrain and bodies, which players can join at any time: `Lockstep::create(gravity,
/// world, options)`.
using Lockstep = BasicLockstep<detail::LockstepBinding>;

}  // namespace v2
}  // namespace isohull::box2d
