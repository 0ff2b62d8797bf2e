// Reading ground that lies in tiles, whether they are a world's or those of a piece of debris.
#pragma once

#include <array>
#include <functional>
#include <limits>

#include "tiles/layout.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

/// It is asked only for tiles of its layout, and gives null for one that cannot be seen.
using TileLookup = std::function<const Tile*(TileCoord)>;

inline Range moved(Range range, std::int64_t right, std::int64_t down) {
  return {range.left + right, range.top + down, range.right + right, range.bottom + down};
}

/// Calls `visit(content, x, y, first, count)` on each stretch of a row of `area` that lies in one tile which
/// can be seen. It starts at (x, y) in that tile, and `first` samples into the area.
template <class Visit>
void visit_stretches(const Layout& layout, const TileLookup& tiles, Range area, const Visit& visit) {
  layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
    const Tile* content = tiles(tile);
    if (content == nullptr) return;
    const Range square = layout.square_of(tile);
    const Range part = square & area & layout.samples();
    for (std::int64_t y = part.top; y < part.bottom; ++y) {
      visit(*content, part.left - square.left, y - square.top,
            static_cast<std::size_t>((y - area.top) * area.width() + part.left - area.left),
            static_cast<std::size_t>(part.width()));
    }
  });
}

// These give `area` row by row. What cannot be seen is empty.

std::vector<std::uint8_t> gather_samples(const Layout& layout, const TileLookup& tiles, Range area);
std::vector<std::uint8_t> gather_materials(const Layout& layout, const TileLookup& tiles, Range area);
/// Colours are as they are drawn, even in tiles that have none of their own.
std::vector<std::uint8_t> gather_layer(const Layout& layout, const TileLookup& tiles, Range area,
                                       Layer layer);
/// The set of the layers that those tiles have.
unsigned layers_in(const Layout& layout, const TileLookup& tiles, Range area);

/// The tiles round some changes. Most changes are settled there, so a search looks further only if it must.
class Vicinity {
 public:
  static constexpr int everywhere = std::numeric_limits<int>::max();
  /// In tiles, in the order in which to try them.
  static constexpr std::array radii{0, 2, everywhere};

  /// Of the tiles that hold a sample in or beside one of the areas.
  Vicinity(const Layout& layout, std::span<const Range> areas);

  std::span<const TileCoord> tiles() const { return tiles_; }
  bool contains(TileCoord tile, int radius) const;
  /// Hides the tiles that are further away. The result refers to this and to `all`.
  TileLookup confine(const TileLookup& all, int radius) const;

 private:
  std::vector<TileCoord> tiles_;  ///< Row by row.
};

}  // namespace isohull::detail
