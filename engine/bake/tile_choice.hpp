// Chooses the tiles of a whole bake. Its result does not depend on them, but its speed does.
#pragma once

#include "bake/request.hpp"
#include "trace/tile_grid.hpp"

namespace isohull::detail {

/// Tiles are wide, because memory is fastest read in long rows, and as tall as the cache and the sharing of
/// work allow, because every ring that crosses a seam is copied once more.
TileGrid choose_tiles(const Request& request, int threads);

}  // namespace isohull::detail
