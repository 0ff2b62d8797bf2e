#include "shapes/tile_inputs.hpp"

#include <numeric>

#include "tiles/tile_data.hpp"

namespace isohull::detail {
namespace {

/// `part` is in the tile's own coordinates.
void copy_part(const Tile& tile, Range part, std::uint8_t* out, std::ptrdiff_t stride) {
  const std::int64_t width = part.width();
  const std::int64_t height = part.height();
  if (tile.is_uniform()) {
    const std::uint8_t value = tile.sample(0, 0);
    for (std::int64_t y = 0; y < height; ++y) std::fill_n(out + y * stride, width, value);
    return;
  }
  const std::ptrdiff_t row_stride = tile.size();
  const std::uint8_t* rows = TileData::of(tile)->planes.samples.data() + part.top * row_stride + part.left;
  for (std::int64_t y = 0; y < height; ++y) {
    if (width == 1) {  // A column from a neighbour, for which a call would cost most of the time.
      out[y * stride] = rows[y * row_stride];
    } else {
      std::copy_n(rows + y * row_stride, width, out + y * stride);
    }
  }
}

}  // namespace

Field join_samples(const Layout& layout, TileCoord tile, const TileInputs& inputs, Range window,
                   Buffer<std::uint8_t>& memory) {
  memory.resize(static_cast<std::size_t>(window.count()));
  for (std::size_t input = 0; input < input_count(layout); ++input) {
    const Range square = layout.square_of(input_of(tile, input));
    const Range part = square & window;
    if (part.is_empty()) continue;
    std::uint8_t* const out =
        memory.data() + (part.top - window.top) * window.width() + (part.left - window.left);
    const Range in_tile{part.left - square.left, part.top - square.top, part.right - square.left,
                        part.bottom - square.top};
    copy_part(inputs[input], in_tile, out, static_cast<std::ptrdiff_t>(window.width()));
  }
  return {memory.data(), static_cast<int>(window.width()), static_cast<int>(window.height())};
}

MaterialView materials_of(const Layout& layout, const TileInputs& inputs) {
  static constexpr auto every_material = [] {
    std::array<std::uint8_t, UINT8_MAX + 1> values{};
    std::iota(values.begin(), values.end(), std::uint8_t{0});
    return values;
  }();
  const int side = layout.tile_size();
  std::array<Field, inputs_without_halo> parts;
  for (std::size_t input = 0; input < parts.size(); ++input) {
    const TileData* data = TileData::of(inputs[input]);
    const bool is_uniform = data == nullptr || data->planes.materials.empty();
    parts[input] = is_uniform ? MaterialView::uniform(every_material[inputs[input].material(0, 0)], side)
                              : Field(data->planes.materials.data(), side, side);
  }
  return MaterialView(parts);
}

}  // namespace isohull::detail
