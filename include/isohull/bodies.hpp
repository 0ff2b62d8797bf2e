/// @file
/// Fixed levels, sprites and debris as bodies of any physics engine. For Box2D, box2d_calls.hpp has the same
/// with Box2D's own types.
///
/// A material that the table lists takes its friction, restitution and user data from there, and all else
/// comes from `usual`. A call that makes bodies gives `ErrorCode::invalid_argument` if the back end refuses
/// one, or `check_materials` refuses the table.
#pragma once

#include "isohull/debris.hpp"
#include "isohull/physics_backend.hpp"

namespace isohull {

/// The body that was made of a sprite.
template <class Body>
struct BasicSpriteBody {
  Body body{};
  /// The place in the sprite, in px, that is at the body's position: draw it about this point.
  Point pivot;
  Dropped dropped;
};

/// Makes static bodies as `to_terrain` lays them out, and fails as that does. With a table, a chain becomes
/// one for each run of one material.
Result<std::vector<BodyHandle>> create_ground(PhysicsBackend& physics, const Geometry& geometry, Emit lists,
                                              const Placement& placement = {},
                                              const MaterialTable& table = {},
                                              const ShapeSettings& usual = {});

/// Bakes a sprite into a dynamic body whose centroid is at `place`. A table needs `materials`, and also gives
/// its mass, centre of mass and inertia. It fails as `bake_sprite` and `weigh` do.
Result<BasicSpriteBody<BodyHandle>> create_sprite_body(PhysicsBackend& physics, const Field& sprite,
                                                       const SpriteOptions& options, const BodyPlace& place,
                                                       const Field& materials = {},
                                                       const MaterialTable& table = {},
                                                       const ShapeSettings& usual = {});

/// Makes debris a dynamic body at its pose, and with its motion. Pass the terrain's `placement()`. The table
/// gives its mass, and if its world has `Options::with_materials`, the settings of its shapes. Debris without
/// polygons gives `ErrorCode::degenerate`.
Result<BodyHandle> create_debris_body(PhysicsBackend& physics, const Debris& debris,
                                      const Placement& placement, const MaterialTable& table = {},
                                      const ShapeSettings& usual = {});

/// Sets the pose and the motion of debris from the body that was made of it, and calls `report_place`.
void update_debris(PhysicsBackend& physics, Debris& debris, BodyHandle body, const Placement& placement);
/// The same for its pose alone.
void copy_pose(Debris& debris, const BodyPlace& body, const Placement& placement, double units_per_meter);
/// The same for its motion alone.
void copy_motion(Debris& debris, const BodyState& body, const Placement& placement, double units_per_meter);

}  // namespace isohull
