// Header-only adapter for Box2D 2.4. For 3.x, box2d_v3.hpp has the same calls.
#pragma once

#include <vector>

#include "isohull/detail/physics_v2.hpp"
#include "isohull/physics.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v2 {

struct SpriteBody {
  b2Body* body = nullptr;
  /// The place in the sprite, in px, that is at the body's position: draw it about this point.
  Point pivot;
  Dropped dropped;
};

namespace detail {

inline Status locked() { return {ErrorCode::invalid_argument, "the Box2D world is in the middle of a step"}; }

inline void add_fixtures(b2Body& body, const BodyShapes& shapes, const b2FixtureDef& fixture) {
  for (const std::vector<Meters>& polygon : shapes.polygons) add_fixture(body, polygon, fixture);
  for (const ChainShape& chain : shapes.chains) add_fixture(body, chain, fixture);
}

inline Result<std::vector<b2Body*>> attach(b2World& world, const Geometry& geometry, Emit list,
                                           const Placement& placement, const b2FixtureDef& fixture) {
  if (world.IsLocked()) return locked();
  const Result<std::vector<BodyShapes>> terrain = to_terrain(geometry, list, placement);
  if (!terrain) return terrain.status();
  std::vector<b2Body*> bodies;
  for (const BodyShapes& shapes : *terrain) {
    const Meters position = to_meters(shapes.pivot, pixels_per_unit(geometry), placement);
    add_fixtures(*bodies.emplace_back(Physics(world).create_static(position)), shapes, fixture);
  }
  return bodies;
}

inline Result<b2Body*> create_dynamic(b2World& world, const Result<BodyShapes>& shapes, b2BodyDef definition,
                                      b2FixtureDef fixture) {
  if (world.IsLocked()) return locked();
  if (!shapes) return shapes.status();
  if (fixture.density == 0) fixture.density = 1;  // A body without mass would hang in the air.
  // Each fixture of a dynamic body sums the mass of all before it, and shifts its velocity with its centre.
  definition.type = b2_staticBody;
  b2Body* body = world.CreateBody(&definition);
  add_fixtures(*body, *shapes, fixture);
  body->SetType(b2_dynamicBody);
  body->SetLinearVelocity(definition.linearVelocity);
  body->SetAngularVelocity(definition.angularVelocity);
  body->SetAwake(definition.awake);
  return body;
}

}  // namespace detail

/// Keeps Box2D in step with a World: `Terrain::create(box2d_world, world, options)`.
using Terrain = BasicTerrain<detail::Physics>;

/// Creates static bodies for the geometry's chains, as `to_terrain` lays them out. `fixture.shape` is
/// ignored.
inline Result<std::vector<b2Body*>> attach_chains(b2World& world, const Geometry& geometry,
                                                  const Placement& placement = {},
                                                  const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::chains, placement, fixture);
}

/// The same for its polygons.
inline Result<std::vector<b2Body*>> attach_polygons(b2World& world, const Geometry& geometry,
                                                    const Placement& placement = {},
                                                    const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::polygons, placement, fixture);
}

/// Bakes a sprite into a dynamic body whose centroid is at `definition.position`. `definition.type` is
/// ignored, and a density of 0 counts as 1.
inline Result<SpriteBody> create_body(b2World& world, const Field& sprite, const SpriteOptions& options,
                                      const b2BodyDef& definition = {}, const b2FixtureDef& fixture = {}) {
  const Result<BodyShapes> shapes = bake_sprite(sprite, options);
  const Result<b2Body*> body = detail::create_dynamic(world, shapes, definition, fixture);
  if (!body) return body.status();
  return SpriteBody{*body, shapes->pivot, shapes->dropped};
}

/// Makes debris a dynamic body at its pose, which overrides the definition's. Pass `terrain.placement()`.
/// A density of 0 counts as 1. Debris without polygons gives `ErrorCode::degenerate`.
inline Result<b2Body*> create_body(b2World& world, const Debris& debris, const Placement& placement,
                                   b2BodyDef definition = {}, const b2FixtureDef& fixture = {}) {
  const double scale = detail::pixels_per_unit(debris.geometry());
  definition.position = detail::to_box2d(to_meters(debris.pose.position, scale, placement));
  definition.angle =
      static_cast<float>(placement.y_axis == YAxis::up ? -debris.pose.angle : debris.pose.angle);
  return detail::create_dynamic(world, to_body(debris.geometry(), BodyOutline::pieces, placement.y_axis),
                                definition, fixture);
}

/// Sets the pose of debris from the body that was made of it.
inline void update_pose(Debris& debris, const b2Body* body, const Placement& placement) {
  const double scale = detail::pixels_per_unit(debris.geometry());
  debris.pose = {to_pixels({body->GetPosition().x, body->GetPosition().y}, scale, placement),
                 placement.y_axis == YAxis::up ? -body->GetAngle() : body->GetAngle()};
}

}  // namespace v2
}  // namespace isohull::box2d
