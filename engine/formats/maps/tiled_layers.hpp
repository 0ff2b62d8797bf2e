#pragma once

#include "formats/tile_map/map_data.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {

/// Fills in the map from a Tiled document. It throws a Failure.
void read_tiled_map(const Members& document, const TileMapOptions& options, TileMapData& map);

}  // namespace isohull::detail
