// Bakes a map whose author drew its shapes. They are merged as polygons and never become samples, so their
// vertices stay where they were put. The stages from fitting onwards are those of any bake.
#pragma once

#include "bake/engine_state.hpp"
#include "formats/tile_map/map_data.hpp"

namespace isohull::detail {

/// Call it inside `EngineState::run`.
Geometry bake_map_shapes(EngineState& engine, const TileMapData& map, SolidEdges shapes, Options options);

}  // namespace isohull::detail
