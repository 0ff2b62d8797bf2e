#include "shapes/tile_window.hpp"

#include <limits>

namespace isohull::detail {

const Tile& TileWindow::content(TileCoord tile) {
  const auto found = contents_.find(tile);
  return found != contents_.end() ? found->second : contents_.emplace(tile, read_(tile)).first->second;
}

TileInputs TileWindow::inputs_of(TileCoord tile) {
  return gather_inputs(layout_, tile, [this](TileCoord input) { return content(input); });
}

bool TileWindow::is_plain(TileCoord tile) {
  return content(tile).is_uniform() && layout_.is_inner(tile) &&
         plainness_of(layout_, tile, inputs_of(tile)) != Plainness::unknown;
}

const std::shared_ptr<const TileShapes>& TileWindow::baked(TileCoord tile) {
  std::shared_ptr<const TileShapes>& shapes = baked_[tile];
  if (!shapes) shapes = bake_tile(workshop_, layout_, tile, inputs_of(tile));
  return shapes;
}

FinishedTile TileWindow::finish(TileCoord tile) {
  const auto shapes_of = [this](TileCoord near) -> const TileShapes& { return *baked(near); };
  return {baked(tile), link_ghosts(layout_, shapes_of(tile), shapes_of)};
}

void TileWindow::move_to_row(std::int32_t row) {
  const TileCoord first_needed{std::numeric_limits<std::int32_t>::min(), row - 1};
  contents_.erase(contents_.begin(), contents_.lower_bound(first_needed));
  baked_.erase(baked_.begin(), baked_.lower_bound(first_needed));
}

}  // namespace isohull::detail
