// Baking one tile of a world.
#pragma once

#include <array>
#include <memory>

#include "bake/engine_state.hpp"
#include "world/layout.hpp"

namespace isohull {

/// The samples that a tile's outline depends on: its own, and those to the right, below, and diagonally
/// below. Tiles beyond the world stand as `Tile()`.
using TileInputs = std::array<Tile, 4>;

inline TileCoord input_of(TileCoord tile, std::size_t input) {
  return {tile.column + static_cast<int>(input % 2), tile.row + static_cast<int>(input / 2)};
}

/// A digest of all that decides a tile's shapes.
std::uint64_t recipe_of(const Layout& layout, TileCoord tile, const TileInputs& inputs);

/// Everything but the ghosts. It never changes once made.
struct TileShapes {
  /// It has the outline even if the world makes no chains, for rays.
  ShapeBatch batch;
  std::vector<Identified<Polygon>> polygons;
  std::uint64_t recipe = 0;
};

/// Several threads may do this with one engine at once.
std::shared_ptr<const TileShapes> bake_tile(EngineState& engine, const Layout& layout, TileCoord tile,
                                            const TileInputs& inputs);

/// The polygons of an all-solid tile, given those of any other.
std::shared_ptr<const TileShapes> move_solid_tile(const Layout& layout, const TileShapes& solid,
                                                  TileCoord tile);

}  // namespace isohull
