// The samples of a piece of debris, in tiles that it shares with the pieces that it was carved from.
#pragma once

#include <map>

#include "debris/islands.hpp"
#include "debris/piece_sums.hpp"
#include "shapes/tile_shapes.hpp"

namespace isohull::detail {

inline constexpr int longest_island = 16384;

/// What a piece takes from its world.
struct PieceKind {
  Options options;
  bool has_colours = false;
};

struct ChangedTile {
  Tile content;
  /// Where it may differ from the tile that it replaces, in the piece's px.
  Range changed;
};
using ChangedTiles = std::map<TileCoord, ChangedTile, RowByRow>;

class PieceTiles {
 public:
  /// A piece up to this long is baked whole, which gives it fewer polygons than tiles would.
  static constexpr int longest_whole = 256;

  /// All is empty. `frame` is where its samples lay in the world when it was cut.
  PieceTiles(const PieceKind& kind, Range frame);

  /// Its options are those of a whole bake.
  const PieceKind& kind() const { return kind_; }
  Range frame() const { return frame_; }
  /// In the piece's own px, which start at the corner of the frame.
  const Layout& layout() const { return layout_; }
  bool is_baked_whole() const { return std::max(frame_.width(), frame_.height()) <= longest_whole; }
  const PieceSums& sums() const { return sums_; }

  const Tile& at(TileCoord tile) const;
  TileLookup lookup() const;
  /// Null for a tile that is blank.
  const TileParts* parts_at(TileCoord tile) const;
  /// All of its solid samples, row by row, in runs that no tile's border parts.
  std::vector<Range> runs() const;
  /// The row and the column of its first solid sample.
  std::pair<std::int64_t, std::int64_t> first_sample() const;
  /// Tile by tile, unless it is baked whole.
  std::vector<DebrisPolygon> polygons() const;

  /// Puts in the tiles, and bakes those that read what has changed. If it throws, this must be dropped.
  void replace(Engine& engine, const ChangedTiles& tiles);
  void give_colours() { kind_.has_colours = true; }

 private:
  struct Cell {
    Tile content;
    std::shared_ptr<const TileParts> parts;
    std::shared_ptr<const TileShapes> shapes;
    PieceSums sums;
  };
  /// A cell is null while it is blank and has no shapes.
  struct Row {
    std::vector<std::shared_ptr<const Cell>> cells;
    PieceSums sums;
  };

  const Cell* cell(TileCoord tile) const;
  std::shared_ptr<const TileShapes> bake(const TileWorkshop& workshop, TileCoord tile,
                                         const ChangedTiles& tiles) const;

  PieceKind kind_;
  Range frame_;
  Layout layout_;
  Tile blank_;
  std::vector<std::shared_ptr<const Row>> rows_;
  PieceSums sums_;
};

}  // namespace isohull::detail
