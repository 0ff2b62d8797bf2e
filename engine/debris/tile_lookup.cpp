#include "debris/tile_lookup.hpp"

#include "edit/colouring.hpp"

namespace isohull::detail {
namespace {

template <class Copy>
std::vector<std::uint8_t> gather_values(const Layout& layout, const TileLookup& tiles, Range area,
                                        std::size_t bytes_each, std::uint8_t blank, const Copy& copy) {
  std::vector<std::uint8_t> values(static_cast<std::size_t>(area.count()) * bytes_each, blank);
  visit_stretches(
      layout, tiles, area,
      [&](const Tile& content, std::int64_t x, std::int64_t y, std::size_t first, std::size_t count) {
        copy(content, x, y, std::span(values).subspan(first * bytes_each, count * bytes_each));
      });
  return values;
}

}  // namespace

std::vector<std::uint8_t> gather_samples(const Layout& layout, const TileLookup& tiles, Range area) {
  return gather_values(layout, tiles, area, 1, layout.emptiest(), TileData::copy_samples);
}

std::vector<std::uint8_t> gather_materials(const Layout& layout, const TileLookup& tiles, Range area) {
  return gather_values(layout, tiles, area, 1, 0, TileData::copy_materials);
}

std::vector<std::uint8_t> gather_layer(const Layout& layout, const TileLookup& tiles, Range area,
                                       Layer layer) {
  return gather_values(layout, tiles, area, bytes_of(layer), 0,
                       [&](const Tile& content, std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) {
                         if (layer == Layer::colours) return copy_colours(layout, content, x, y, out);
                         TileData::copy_layer(content, layer, x, y, out);
                       });
}

unsigned layers_in(const Layout& layout, const TileLookup& tiles, Range area) {
  unsigned bits = 0;
  layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
    if (const Tile* content = tiles(tile)) bits |= TileData::layers_of(*content).bits();
  });
  return bits;
}

Vicinity::Vicinity(const Layout& layout, std::span<const Range> areas) {
  Range latest;
  for (const Range& area : areas) {
    const Range tiles = layout.tiles_of(area.grown(1, 1));
    if (tiles != latest) tiles.for_each_tile([this](TileCoord tile) { tiles_.push_back(tile); });
    latest = tiles;
  }
  put_in_order(tiles_);
}

bool Vicinity::contains(TileCoord tile, int radius) const {
  if (radius == everywhere) return true;
  for (std::int32_t row = tile.row - radius; row <= tile.row + radius; ++row) {
    const auto next = std::ranges::lower_bound(tiles_, TileCoord{tile.column - radius, row}, RowByRow());
    if (next != tiles_.end() && next->row == row && next->column <= tile.column + radius) return true;
  }
  return false;
}

TileLookup Vicinity::confine(const TileLookup& all, int radius) const {
  return [this, &all, radius](TileCoord tile) { return contains(tile, radius) ? all(tile) : nullptr; };
}

}  // namespace isohull::detail
