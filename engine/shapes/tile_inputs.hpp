// The first step for every tile of a world: gathering the samples that its outline depends on.
#pragma once

#include <array>

#include "geometry/buffer.hpp"
#include "style/material_view.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {

/// Where a tile's inputs are, in tiles from it: itself, and those to the right, below and diagonally below.
/// The other five neighbours are inputs only if the layout has a halo.
inline constexpr auto input_offsets =
    std::to_array<TileCoord>({{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {-1, 1}});
inline constexpr std::size_t inputs_without_halo = 4;

/// Tiles beyond the world, and those that are not inputs, stand as `Tile()`.
using TileInputs = std::array<Tile, input_offsets.size()>;

inline std::size_t input_count(const Layout& layout) {
  return layout.halo() > 0 ? input_offsets.size() : inputs_without_halo;
}

inline TileCoord input_of(TileCoord tile, std::size_t input) {
  return {tile.column + input_offsets[input].column, tile.row + input_offsets[input].row};
}

/// `content_of(tile)` is asked only for tiles of the world.
template <class ContentOf>
TileInputs gather_inputs(const Layout& layout, TileCoord tile, const ContentOf& content_of) {
  TileInputs inputs;
  for (std::size_t input = 0; input < input_count(layout); ++input) {
    if (layout.tiles().contains(Range::of(input_of(tile, input))))
      inputs[input] = content_of(input_of(tile, input));
  }
  return inputs;
}

/// Copies the samples of `window` from the inputs of `tile` into `memory`.
Field join_samples(const Layout& layout, TileCoord tile, const TileInputs& inputs, Range window,
                   Buffer<std::uint8_t>& memory);

/// From the first sample of the first input on. It is valid while the inputs are.
MaterialView materials_of(const Layout& layout, const TileInputs& inputs);

/// What is known of a tile without baking it.
enum class Plainness {
  unknown,
  empty,  ///< It has no shapes.
  solid,  ///< It is one rectangle between solid neighbours, of the material of its first input.
};

inline Plainness plainness_of(const Layout& layout, TileCoord tile, const TileInputs& inputs) {
  const auto traced = std::span(inputs).first<inputs_without_halo>();
  const auto are_all = [&](bool solid) {
    return std::ranges::all_of(traced, [&](const Tile& input) {
      return input.is_uniform() && layout.is_solid(input.sample(0, 0)) == solid;
    });
  };
  if (are_all(false)) return Plainness::empty;
  const auto is_alike = [&](const Tile& input) { return input.material(0, 0) == inputs[0].material(0, 0); };
  const bool has_one_material =
      !layout.options().shapes.with_materials || std::ranges::all_of(traced, is_alike);
  return are_all(true) && has_one_material && layout.is_inner(tile) ? Plainness::solid : Plainness::unknown;
}

}  // namespace isohull::detail
