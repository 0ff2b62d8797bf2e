// The first step for every tile of a world: gathering the samples that its outline depends on.
#pragma once

#include <array>

#include "tiles/layout.hpp"

namespace isohull::detail {

/// A tile's own samples, and those to the right, below, and diagonally below. Tiles beyond the world stand as
/// `Tile()`.
using TileInputs = std::array<Tile, 4>;

inline TileCoord input_of(TileCoord tile, std::size_t input) {
  return {tile.column + static_cast<int>(input % 2), tile.row + static_cast<int>(input / 2)};
}

/// `content_of(tile)` is asked only for tiles of the world.
template <class ContentOf>
TileInputs gather_inputs(const Layout& layout, TileCoord tile, const ContentOf& content_of) {
  TileInputs inputs;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (layout.tiles().contains(Range::of(input_of(tile, input))))
      inputs[input] = content_of(input_of(tile, input));
  }
  return inputs;
}

/// What is known of a tile without baking it.
enum class Plainness {
  unknown,
  empty,  ///< It has no shapes.
  solid,  ///< It is one rectangle between solid neighbours.
};

inline Plainness plainness_of(const Layout& layout, TileCoord tile, const TileInputs& inputs) {
  const auto are_all = [&](bool solid) {
    return std::ranges::all_of(inputs, [&](const Tile& input) {
      return input.is_uniform() && layout.is_solid(input.sample(0, 0)) == solid;
    });
  };
  if (are_all(false)) return Plainness::empty;
  return are_all(true) && layout.is_inner(tile) ? Plainness::solid : Plainness::unknown;
}

}  // namespace isohull::detail
