#include "stream/tile_window.hpp"

#include <limits>

namespace isohull {

const Tile& TileWindow::content(TileCoord tile) {
  const auto found = contents_.find(tile);
  return found != contents_.end() ? found->second : contents_.emplace(tile, read_(tile)).first->second;
}

TileInputs TileWindow::inputs_of(TileCoord tile) {
  TileInputs inputs;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (layout_.tiles().contains(Range::of(input_of(tile, input))))
      inputs[input] = content(input_of(tile, input));
  }
  return inputs;
}

bool TileWindow::is_plain(TileCoord tile) {
  if (!content(tile).is_uniform()) return false;
  const TileInputs inputs = inputs_of(tile);
  const bool is_solid = layout_.is_solid(inputs[0].sample(0, 0));
  return layout_.tiles().contains(Range::of(tile).grown(1, 1)) &&
         std::ranges::all_of(inputs, [&](const Tile& input) {
           return input.is_uniform() && layout_.is_solid(input.sample(0, 0)) == is_solid;
         });
}

const std::shared_ptr<const TileShapes>& TileWindow::baked(TileCoord tile) {
  std::shared_ptr<const TileShapes>& shapes = baked_[tile];
  if (!shapes) shapes = bake_tile(engine_, layout_, tile, inputs_of(tile));
  return shapes;
}

FinishedTile TileWindow::finish(TileCoord tile) {
  FinishedTile finished{baked(tile), {}};
  if (!has(layout_.options().shapes.emit, Emit::chains)) return finished;
  const ChainSet& chains = finished.shapes->batch.chains;
  finished.chains.resize(chains.size());
  chains.write([this](TileCoord near) -> const ChainSet& { return baked(near)->batch.chains; },
               finished.chains.data());
  return finished;
}

void TileWindow::move_to_row(std::int32_t row) {
  const TileCoord first_needed{std::numeric_limits<std::int32_t>::min(), row - 1};
  contents_.erase(contents_.begin(), contents_.lower_bound(first_needed));
  baked_.erase(baked_.begin(), baked_.lower_bound(first_needed));
}

}  // namespace isohull
