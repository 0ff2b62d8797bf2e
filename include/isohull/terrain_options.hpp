/// @file
/// The settings of a Terrain, and what it tells a game about its shapes. See docs/scene.md.
#pragma once

#include <functional>

#include "isohull/physics_backend.hpp"
#include "isohull/world.hpp"

namespace isohull {

/// The chain or polygon that `TerrainOptions::on_shape` is asked about.
struct TerrainShape {
  ShapeId id;
  TileCoord tile;
  std::span<const Vertex> points;  ///< Valid during the call.
  std::uint8_t material = 0;
};

/// Which shapes a terrain gives to the physics engine, and how.
struct TerrainOptions {
  /// `Emit::chains`, `Emit::polygons` or both. The world must make them.
  Emit lists = Emit::chains;
  Placement placement{};
  /// Called for each shape before it is created, and for a chain of several materials, once for each. The
  /// settings start as `materials` has them.
  std::function<void(const TerrainShape&, ShapeSettings&)> on_shape{};
  /// Disables dynamic bodies while their ground is not in the physics world. Turn it off if a static body
  /// of the game's own may carry them.
  bool holds_bodies = true;
  /// The friction, restitution and user data of each material. The world needs `Options::with_materials`.
  MaterialTable materials{};
};

/// What a shape in the physics world was made from.
struct TerrainPart {
  TileCoord tile;
  ShapeId id = 0;  ///< Of the polygon or the chain.
  std::uint8_t material = 0;

  friend bool operator==(const TerrainPart&, const TerrainPart&) = default;
};

}  // namespace isohull
