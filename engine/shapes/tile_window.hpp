// Bakes the tiles of a world that is not in memory. It reads and bakes neighbours only as ghosts need them.
#pragma once

#include <functional>
#include <map>

#include "shapes/tile_shapes.hpp"

namespace isohull::detail {

/// Gives a `normalised` tile, or throws a Failure.
using TileReader = std::function<Tile(TileCoord)>;

/// One tile's shapes, with their ghosts.
struct FinishedTile {
  std::shared_ptr<const TileShapes> shapes;
  std::vector<Chain> chains;
};

class TileWindow {
 public:
  TileWindow(const TileWorkshop& workshop, const Layout& layout, TileReader read)
      : workshop_(workshop), layout_(layout), read_(std::move(read)) {}

  const Tile& content(TileCoord tile);
  /// Whether it is known without baking that the tile is empty, or is one rectangle between solid neighbours.
  bool is_plain(TileCoord tile);
  FinishedTile finish(TileCoord tile);
  /// Frees what the tiles from this row on do not need.
  void move_to_row(std::int32_t row);

 private:
  TileInputs inputs_of(TileCoord tile);
  const std::shared_ptr<const TileShapes>& baked(TileCoord tile);

  TileWorkshop workshop_;
  const Layout& layout_;
  TileReader read_;
  std::map<TileCoord, Tile, RowByRow> contents_;
  std::map<TileCoord, std::shared_ptr<const TileShapes>, RowByRow> baked_;
};

}  // namespace isohull::detail
