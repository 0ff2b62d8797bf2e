/// @file
/// Fitted geometry as the float metres that a physics engine takes. The calls over a `PhysicsBackend` are
/// built on this. The conversion is compiled into the library, so that the caller's compiler
/// flags cannot change it. Any number of threads may call these functions at once.
#pragma once

#include <map>
#include <vector>

#include "isohull/field.hpp"
#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// A position in the physics world, or from a body's position, in metres.
struct Meters {
  float x = 0;
  float y = 0;

  friend bool operator==(const Meters&, const Meters&) = default;
};

/// Which way the physics world's y axis points. With `up` the field is mirrored and vertex orders are
/// reversed, so that its top stays on top and shapes stay counter-clockwise.
enum class YAxis { up, down };

/// Where a field lies in the physics world.
struct Placement {
  YAxis y_axis = YAxis::up;
  /// Where the field's top left corner is in the physics world, in metres.
  Point origin{};
};

/// The `strength` of a material that no blast harms.
inline constexpr int unbreakable = 256;

/// How one material behaves in the physics world.
struct MaterialProperties {
  float friction = 0.6F;
  float restitution = 0;
  /// In kg/m², for debris and sprites.
  float density = 1;
  void* user_data = nullptr;
  /// In a scene, the power that the blasts on it must add up to: 1 to 255, or `unbreakable`.
  int strength = 1;
};

/// By the number of the material. One that is not listed keeps the settings that it would have anyway.
using MaterialTable = std::map<std::uint8_t, MaterialProperties>;

/// Friction and restitution must be finite and at least 0, density finite and over 0, and strength in its
/// range. Anything else gives `ErrorCode::invalid_argument`.
Status check_materials(const MaterialTable& table);
/// The same, and that shapes baked with these options have materials, unless the table is empty.
Status check_materials(const MaterialTable& table, const Options& options);

/// A `Chain` in metres from its body's position, in the order that Box2D needs.
struct ChainShape {
  std::vector<Meters> points;
  Meters prev;
  Meters next;
  bool loop = false;
  /// With `Options::with_materials`, that of the edge from each point to the next. Else empty.
  std::vector<std::uint8_t> materials{};
};

/// Chains of one material each, with correct ghosts, for an engine that has one friction for a whole chain.
std::vector<ChainShape> split_by_material(const ChainShape& chain);

/// What a physics engine needs to know of a body's mass.
struct BodyMass {
  float mass = 0;     ///< kg
  Meters centre;      ///< From the body's position.
  float inertia = 0;  ///< About `centre`, in kg m².
};

/// The shapes of one body, relative to its position.
struct BodyShapes {
  Meters position;
  /// The same position in the field, in px.
  Point pivot;
  std::vector<std::vector<Meters>> polygons{};
  /// With `Options::with_materials`, one for each polygon. Else empty.
  std::vector<std::uint8_t> polygon_materials{};
  std::vector<ChainShape> chains{};
  /// From `to_body`, that of the polygons at a density of 1.
  BodyMass unit_mass{};
  /// From `to_body`, what the bake left out. For terrain, ask the geometry.
  Dropped dropped{};
};

/// Static bodies for the lists named, `Emit::polygons`, `Emit::chains` or both: one for each tile that has
/// shapes, at its corner, or one for a whole bake. The bake must have those lists and a scale. It fails as
/// `check_terrain` does.
Result<std::vector<BodyShapes>> to_terrain(const Geometry& geometry, Emit lists,
                                           const Placement& placement = {});

/// Checks the arguments of `to_terrain`, given the options of the bake or world. No scale, a list that is not
/// chains or polygons or was not baked, or an origin that is not finite gives `ErrorCode::invalid_argument`.
Status check_terrain(const Options& options, Emit lists, const Placement& placement);

/// One polygon of `to_terrain`, relative to its tile's corner. `options` are those of its bake or world, and
/// must have a scale.
std::vector<Meters> to_tile_meters(const Polygon& polygon, const Options& options, YAxis y_axis);
/// The same for a chain. One that is only a step in a slope at the tile's corner becomes a gentle ramp, which
/// reaches a few px over the next chain.
ChainShape to_tile_meters(const Chain& chain, const Options& options, YAxis y_axis);

/// Where a place in the field is in the physics world. The scale must be over 0.
Meters to_meters(Point pixels, double pixels_per_meter, const Placement& placement);
/// The inverse of `to_meters`.
Point to_pixels(Meters meters, double pixels_per_meter, const Placement& placement);

/// Which shapes a dynamic body gets.
enum class BodyOutline {
  pieces,  ///< The polygons, which the bake must have.
  hull,    ///< One polygon round all the contours, which the bake must have.
};

/// One body whose `pivot` is the centroid of its polygons. The bake must have a scale. A hull takes the
/// material that most of the outline has. A bake without the scale or the list gives
/// `ErrorCode::invalid_argument`, and one with no part over 2 cm across gives `ErrorCode::degenerate`.
Result<BodyShapes> to_body(const Geometry& geometry, BodyOutline outline, YAxis y_axis = YAxis::up);

/// How a sprite becomes a body.
struct SpriteOptions {
  /// Set at least `pixels_per_meter`. `emit` and `per_tile` are ignored.
  Options bake{};
  BodyOutline outline = BodyOutline::pieces;
  YAxis y_axis = YAxis::up;
};

/// `bake` and `to_body` in one call, with the errors of both. `materials` may be `Field()`, for none.
Result<BodyShapes> bake_sprite(const Field& field, const Field& materials, const SpriteOptions& options);
/// The same without materials.
inline Result<BodyShapes> bake_sprite(const Field& field, const SpriteOptions& options) {
  return bake_sprite(field, Field(), options);
}

/// The mass of a body that was baked from these samples, such as a sprite or debris. Every solid sample
/// counts, so a heavy core does too. Materials that the table does not list have `usual_density`. Fields,
/// options or densities that a bake or `check_materials` would refuse give `ErrorCode::invalid_argument`, and
/// no solid sample gives `ErrorCode::degenerate`.
Result<BodyMass> weigh(const BodyShapes& body, const Field& samples, const Field& materials,
                       const SpriteOptions& options, const MaterialTable& table, float usual_density = 1);

}  // namespace isohull
