// Altering the tiles of an area one by one, inside a transaction of the samples.
#pragma once

#include "tiles/sample_store.hpp"

namespace isohull::detail {

inline bool any_square(Range) { return true; }

/// Loads the tiles in `area` that pass `is_touched(square)`, and lets `change(square, planes)` alter each.
template <class IsTouched, class Change>
Rect change_tiles(const Layout& layout, SampleStore& samples, Range area, const IsTouched& is_touched,
                  const Change& change) {
  require(check_tile_count(layout.tiles_of(area)));
  Range all;
  layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
    if (!is_touched(layout.square_of(tile))) return;
    require(samples.load(tile));
    if (samples.find(tile) != nullptr) all = all | samples.change_tile(tile, change);
  });
  return all.to_rect();
}

}  // namespace isohull::detail
