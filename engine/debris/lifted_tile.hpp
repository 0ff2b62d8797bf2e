#pragma once

#include "debris/tile_lookup.hpp"

namespace isohull::detail {

/// Makes one tile of a piece from the ground that it is taken out of. `square` is where the tile lies in that
/// ground, and the piece is within `needed`. `runs` are those of its solid samples in and beside the square.
Tile lift_tile(const Layout& layout, const TileLookup& tiles, Range square, Range needed,
               std::span<const Range> runs);

}  // namespace isohull::detail
