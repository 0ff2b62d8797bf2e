/// @file
/// The settings of a Terrain, and what it tells a game about its shapes. See docs/terrain.md.
#pragma once

#include <functional>

#include "isohull/physics.hpp"
#include "isohull/world.hpp"

namespace isohull {

/// The settings of one terrain shape.
struct Surface {
  float friction = 0.6F;
  float restitution = 0;
  void* user_data = nullptr;
  std::uint64_t category_bits = 1;  ///< Box2D 2.4 keeps the low 16 of these and of the mask.
  std::uint64_t mask_bits = ~std::uint64_t{0};
  bool is_seen_by_sensors = true;  ///< In Box2D 2.4, sensors see every shape that their filter allows.

  friend bool operator==(const Surface&, const Surface&) = default;
};

/// The chain or polygon that `TerrainOptions::on_shape` is asked about.
struct TerrainShape {
  ShapeId id;
  TileCoord tile;
  std::span<const Vertex> points;  ///< Valid during the call.
  std::uint8_t material = 0;
};

/// Which shapes a terrain gives to Box2D, and how.
struct TerrainOptions {
  /// `Emit::chains`, `Emit::polygons` or both. The world must make them.
  Emit lists = Emit::chains;
  Placement placement{};
  /// Called for each shape before it is created, and for a chain of several materials, once for each. The
  /// surface starts as `materials` has it.
  std::function<void(const TerrainShape&, Surface&)> on_shape{};
  /// Disables dynamic bodies while their ground is not in the physics world. Turn it off if something else
  /// may carry them, such as a second terrain.
  bool holds_bodies = true;
  /// The friction, restitution and user data of each material. The world needs `Options::with_materials`.
  MaterialTable materials{};
  /// Gives Box2D each chain as short edges, and replaces only those that an edit has changed, so that bodies
  /// elsewhere on the chain keep their contacts and their sleep.
  bool keeps_contacts = false;
};

/// What a shape in the physics world was made from.
struct TerrainPart {
  TileCoord tile;
  ShapeId id = 0;  ///< Of the polygon or the chain.
  std::uint8_t material = 0;

  friend bool operator==(const TerrainPart&, const TerrainPart&) = default;
};

}  // namespace isohull
