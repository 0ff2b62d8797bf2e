// Finds the parts of a map that can be baked alone.
#pragma once

#include "formats/tile_map/map_data.hpp"

namespace isohull::detail {

/// Boxes round all tiles and `margin` px beside them. No box touches or holds another, so no ring does, and
/// each can be simplified and nested alone.
std::vector<Rect> boxes_round_tiles(const TileMapData& map, int margin);

}  // namespace isohull::detail
