/// @file
/// What isohull offers for Box2D, in the types of the version that you use. Include box2d_v2.hpp or
/// box2d_v3.hpp, which includes this. Write `isohull::box2d::` before the names here.
///
/// Each function needs the Box2D world to itself. Those that create bodies give `ErrorCode::invalid_argument`
/// during a step. The definition of a shape gives all that a table of materials does not, and its geometry is
/// ignored.
#pragma once

#include "isohull/bodies.hpp"
#include "isohull/scene.hpp"

namespace isohull::box2d {

/// A whole destructible level in Box2D: `Scene::create(box2d_world, world)`.
using Scene = NativeScene<Backend>;
/// Keeps Box2D in step with a World: `Terrain::create(box2d_world, world, options)`.
using Terrain = NativeTerrain<Backend>;
/// A Box2D world with its Terrain and bodies, which players can join at any time:
/// `Lockstep::create(definition, world, options)`.
using Lockstep = NativeLockstep<Backend>;
/// The body that was made of a sprite.
using SpriteBody = BasicSpriteBody<Backend::Body>;

namespace detail {

inline Result<std::vector<Backend::Body>> attach(Backend physics, const Geometry& geometry, Emit list,
                                                 const MaterialTable& table, const Placement& placement) {
  const auto made = create_ground(physics, geometry, list, placement, table, physics.usual_settings());
  if (!made) return made.status();
  std::vector<Backend::Body> bodies;
  bodies.reserve(made->size());
  for (const BodyHandle body : *made) bodies.push_back(Backend::body_of(body));
  return bodies;
}

inline Result<SpriteBody> create_sprite(Backend physics, const Field& sprite, const Field& materials,
                                        const SpriteOptions& options, const MaterialTable& table) {
  const auto made = create_sprite_body(physics, sprite, options, physics.usual_place(), materials, table,
                                       physics.usual_settings());
  if (!made) return made.status();
  return SpriteBody{Backend::body_of(made->body), made->pivot, made->dropped};
}

}  // namespace detail

/// Creates static bodies for the geometry's chains, as `create_ground` does. In Box2D 3 the definition must
/// have one material, and with a table each shape gets its material as its `userMaterialId`.
inline Result<std::vector<Backend::Body>> attach_chains_with_materials(
    Backend::PhysicsWorld world, const Geometry& geometry, const MaterialTable& table,
    const Placement& placement = {}, const Backend::ChainDef& chain = Backend::usual_chain()) {
  return detail::attach(Backend(world, Backend::shape_like(chain)), geometry, Emit::chains, table, placement);
}

/// The same for its polygons.
inline Result<std::vector<Backend::Body>> attach_polygons_with_materials(
    Backend::PhysicsWorld world, const Geometry& geometry, const MaterialTable& table,
    const Placement& placement = {}, const Backend::ShapeDef& shape = Backend::usual_shape()) {
  return detail::attach(Backend(world, shape), geometry, Emit::polygons, table, placement);
}

/// `attach_chains_with_materials` without a table.
inline Result<std::vector<Backend::Body>> attach_chains(
    Backend::PhysicsWorld world, const Geometry& geometry, const Placement& placement = {},
    const Backend::ChainDef& chain = Backend::usual_chain()) {
  return attach_chains_with_materials(world, geometry, {}, placement, chain);
}

/// The same for its polygons.
inline Result<std::vector<Backend::Body>> attach_polygons(
    Backend::PhysicsWorld world, const Geometry& geometry, const Placement& placement = {},
    const Backend::ShapeDef& shape = Backend::usual_shape()) {
  return attach_polygons_with_materials(world, geometry, {}, placement, shape);
}

/// Bakes a sprite into a dynamic body whose centroid is at `body.position`, as `create_sprite_body` does.
/// `body.type` is ignored, and a density of 0 counts as 1.
inline Result<SpriteBody> create_body(Backend::PhysicsWorld world, const Field& sprite,
                                      const SpriteOptions& options,
                                      const Backend::BodyDef& body = Backend::usual_body(),
                                      const Backend::ShapeDef& shape = Backend::usual_shape()) {
  return detail::create_sprite(Backend(world, shape, body), sprite, {}, options, {});
}

/// The same with a material for each sample.
inline Result<SpriteBody> create_body_with_materials(
    Backend::PhysicsWorld world, const Field& sprite, const Field& materials, const SpriteOptions& options,
    const MaterialTable& table, const Backend::BodyDef& body = Backend::usual_body(),
    const Backend::ShapeDef& shape = Backend::usual_shape()) {
  return detail::create_sprite(Backend(world, shape, body), sprite, materials, options, table);
}

/// Makes debris a dynamic body, as `create_debris_body` does. Its pose overrides the definition's, and its
/// motion is added to the definition's. Pass `terrain.placement()`.
inline Result<Backend::Body> create_body_with_materials(
    Backend::PhysicsWorld world, const Debris& debris, const MaterialTable& table, const Placement& placement,
    const Backend::BodyDef& body = Backend::usual_body(),
    const Backend::ShapeDef& shape = Backend::usual_shape()) {
  Backend physics(world, shape, body);
  const auto made = create_debris_body(physics, debris, placement, table, physics.usual_settings());
  if (!made) return made.status();
  return Backend::body_of(*made);
}

/// The same with one density, of which 0 counts as 1.
inline Result<Backend::Body> create_body(Backend::PhysicsWorld world, const Debris& debris,
                                         const Placement& placement,
                                         const Backend::BodyDef& body = Backend::usual_body(),
                                         const Backend::ShapeDef& shape = Backend::usual_shape()) {
  return create_body_with_materials(world, debris, {}, placement, body, shape);
}

/// Sets the pose of debris from the body that was made of it, and calls `report_place`.
inline void update_pose(Debris& debris, Backend::ConstBody body, const Placement& placement) {
  copy_pose(debris, {Backend::read(body).position, Backend::read_angle(body)}, placement,
            Backend::length_units());
}

/// The same for its motion. A body that a terrain holds gives the motion that it will go on with.
inline void update_motion(Debris& debris, Backend::ConstBody body, const Placement& placement) {
  const BodyState state =
      state_before_hold(Backend::world_id_of(body), Backend::handle_of(body), Backend::read(body));
  copy_motion(debris, state, placement, Backend::length_units());
}

}  // namespace isohull::box2d
