// Baking one tile of a world, and linking its chains to those of its neighbours.
#pragma once

#include <memory>

#include "bake/tile_baker.hpp"
#include "geometry/edge_tree.hpp"
#include "geometry/lazy.hpp"
#include "shapes/borders.hpp"
#include "shapes/postponed_polygons.hpp"
#include "shapes/tile_inputs.hpp"

namespace isohull::detail {

inline constexpr Emit every_list = Emit::chains | Emit::polygons | Emit::triangles;

/// A digest of all that decides a tile's shapes.
std::uint64_t recipe_of(const Layout& layout, TileCoord tile, const TileInputs& inputs);

struct PolygonBoxes {
  explicit PolygonBoxes(std::span<const Identified<Polygon>> polygons);

  std::vector<Box> boxes;
};

/// Everything but the ghosts. It never changes once made.
struct TileShapes {
  /// These two cut the polygons if that was postponed.
  std::span<const Identified<Polygon>> polygons() const;
  DropCount dropped() const;
  /// False while they are postponed, and nobody can know their ids.
  bool are_polygons_known() const { return !postponed || postponed->peek() != nullptr; }
  /// None until they are.
  std::span<const Identified<Polygon>> known_polygons() const;

  /// It has the outline even if the world makes no chains, for rays.
  ShapeBatch batch;
  /// Those of the batch.
  std::vector<Identified<Polygon>> baked_polygons;
  /// Null if the batch has them. Only a tile with an outline has any that are postponed.
  std::unique_ptr<const PostponedPolygons> postponed;
  /// One at most.
  std::vector<Identified<Triangles>> triangles;
  TileCoord tile;
  Borders borders;
  /// At the first sample of the tile, or in the world's first row or column of tiles, at the one outside it.
  bool is_corner_solid = false;
  /// The part of `batch.dropped` that was left out of the outline.
  DropCount dropped_from_outline;
  /// Of the outline that the triangles were made of, relative to the tile.
  std::uint64_t unfitted_digest = 0;
  /// The first query that needs one makes it, so that commits do not pay for it.
  Lazy<EdgeTree> edge_tree;
  Lazy<PolygonBoxes> polygon_boxes;
};

/// Gives the tile's `earlier` shapes themselves if its outline is still theirs. Several threads may do this
/// with one workshop at once. Polygons are postponed unless they are `wanted`.
std::shared_ptr<const TileShapes> bake_tile(const TileWorkshop& workshop, const Layout& layout,
                                            TileCoord tile, const TileInputs& inputs,
                                            std::shared_ptr<const TileShapes> earlier = nullptr,
                                            Emit wanted = every_list);

/// The tile's chains with their ghosts, or none if the world makes none. `shapes_of(tile)` gives the shapes
/// of a neighbour that the outline goes on to.
template <class ShapesOf>
std::vector<Chain> link_ghosts(const Layout& layout, const TileShapes& shapes, const ShapesOf& shapes_of) {
  if (!has(layout.options().shapes.emit, Emit::chains)) return {};
  std::vector<Chain> chains(shapes.batch.chains.size());
  shapes.batch.chains.write([&](TileCoord near) -> const ChainSet& { return shapes_of(near).batch.chains; },
                            chains.data());
  return chains;
}

/// The shapes of an all-solid tile of one material, given those of any other.
std::shared_ptr<const TileShapes> move_solid_tile(const Layout& layout, const TileShapes& solid,
                                                  TileCoord tile, std::uint8_t material);

}  // namespace isohull::detail
