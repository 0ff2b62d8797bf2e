#include "shapes/tile_inputs.hpp"

#include <cstring>
#include <numeric>

#include "tiles/tile_data.hpp"

namespace isohull::detail {
namespace {

/// For a row of a tile, a call would cost more than the copy.
void copy_short_row(const std::uint8_t* from, std::int64_t count, std::uint8_t* to) {
  constexpr std::int64_t step = 64;
  std::int64_t x = 0;
  for (; x + step <= count; x += step) std::memcpy(to + x, from + x, step);
  if (x + 1 == count) {
    to[x] = from[x];
  } else {
    std::copy(from + x, from + count, to + x);
  }
}

/// `part` is in the tile's own coordinates.
void copy_part(const Tile& tile, Range part, std::uint8_t* out, std::ptrdiff_t stride) {
  const std::int64_t width = part.width();
  const std::int64_t height = part.height();
  const TileData* data = TileData::of(tile);
  if (data == nullptr) {
    const std::uint8_t value = tile.sample(0, 0);
    for (std::int64_t y = 0; y < height; ++y) std::fill_n(out + y * stride, width, value);
  } else if (part.right == 1) {
    const std::uint8_t* column = data->first_column.data() + part.top;
    for (std::int64_t y = 0; y < height; ++y) out[y * stride] = column[y];
  } else {
    const std::ptrdiff_t row_stride = data->planes.size;
    const std::uint8_t* rows = data->planes.samples.data() + part.top * row_stride + part.left;
    for (std::int64_t y = 0; y < height; ++y) copy_short_row(rows + y * row_stride, width, out + y * stride);
  }
}

}  // namespace

Field join_samples(const Layout& layout, TileCoord tile, const TileInputs& inputs, Range window,
                   Buffer<std::uint8_t>& memory) {
  // Rows that start at whole registers are quicker to write and to read.
  constexpr std::int64_t alignment = 16;
  const auto stride = static_cast<std::ptrdiff_t>((window.width() + alignment - 1) / alignment * alignment);
  memory.resize(static_cast<std::size_t>(stride * window.height()));
  for (std::size_t input = 0; input < input_count(layout); ++input) {
    const Range square = layout.square_of(input_of(tile, input));
    const Range part = square & window;
    if (part.is_empty()) continue;
    std::uint8_t* const out = memory.data() + (part.top - window.top) * stride + (part.left - window.left);
    const Range in_tile{part.left - square.left, part.top - square.top, part.right - square.left,
                        part.bottom - square.top};
    copy_part(inputs[input], in_tile, out, stride);
  }
  return {memory.data(), static_cast<int>(window.width()), static_cast<int>(window.height()), stride};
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
