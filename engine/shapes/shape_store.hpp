// A world's shapes. A changed tile is first baked, and then shown once its eight neighbours are baked too,
// which its ghost vertices need. Showing compares the new shapes with the old, and reports the difference.
#pragma once

#include "shapes/tile_shapes.hpp"
#include "tiles/sparse_grid.hpp"

namespace isohull::detail {

class ShapeStore {
 public:
  /// By the shapes that a tile has, so solid ground without polygons or triangles is `empty`. Tiles without
  /// an outline hold no shapes of their own, so that regions of them take no memory. A tile that lost a shape
  /// to `min_area` or to fitting, or is solid with polygons of several materials, counts as `outlined`.
  enum class Kind : std::uint8_t { unknown, empty, solid, outlined };

  struct Baked {
    Kind kind = Kind::unknown;
    bool is_corner_solid = false;
    std::uint8_t material = 0;  ///< Of the polygons of a `solid` tile.
    std::shared_ptr<const TileShapes> shapes;

    bool operator==(const Baked&) const = default;
  };

  using Chains = std::vector<Identified<Chain>>;

  struct Shown {
    Baked baked;
    std::shared_ptr<const Chains> chains;

    bool operator==(const Shown&) const = default;
  };

  /// All that a tile's neighbours depend on.
  struct View {
    bool is_known;
    Borders borders;
  };

  explicit ShapeStore(const Layout& layout)
      : layout_(layout), baked_(layout.tiles()), shown_(layout.tiles()) {}

  /// A copy that takes constant time, and may go to another thread.
  ShapeStore fork();

  void set_baked(TileCoord tile, std::shared_ptr<const TileShapes> shapes);
  /// Returns false, and does nothing, if the tile must be baked after all.
  bool set_plain(TileCoord tile, Plainness plainness, std::uint8_t material);
  /// For a tile whose inputs are not all loaded.
  void set_unknown(TileCoord tile) { baked_.set(tile, {}); }
  /// Of the tile as it is baked now.
  View view_of(TileCoord tile) const;
  /// Null unless it is `outlined`.
  std::shared_ptr<const TileShapes> baked_shapes(TileCoord tile) const { return baked_[tile].shapes; }
  /// Publishes the tile as it is baked now, and adds the difference to `changes`. That leaves out
  /// polygons unless they are `wanted`.
  void show(TileCoord tile, Emit wanted, Changes& changes);

  /// Adds what is shown in these tiles to `changes`, in the same way.
  void list(Range tiles, Emit wanted, Changes& changes) const;
  /// By all the tiles that are shown.
  DropCount dropped() const;
  /// Null if the tile shows no outline.
  const Outlines* outlines_of(TileCoord tile) const;
  /// Null if it shows none.
  std::shared_ptr<const TileShapes> shown_shapes(TileCoord tile) const {
    return shapes_of(tile, shown_[tile].baked);
  }
  const SparseGrid<Shown>& shown() const { return shown_; }
  bool are_shown(Range tiles) const;

 private:
  std::shared_ptr<const Chains> chains_of(const Baked& baked, const Shown& old) const;
  void report(TileCoord tile, const Shown& old, const Shown& fresh, Emit wanted, Changes& changes) const;
  std::shared_ptr<const TileShapes> shapes_of(TileCoord tile, const Baked& baked) const;

  Layout layout_;
  SparseGrid<Baked> baked_;
  SparseGrid<Shown> shown_;
  std::shared_ptr<const TileShapes> solid_example_;
};

}  // namespace isohull::detail
