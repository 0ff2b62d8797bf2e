// Baking the maps of Tiled and LDtk.
#pragma once

#include "call.hpp"
#include "isohull/tile_map.hpp"
#include "picture.hpp"

namespace isohull::python {

/// The keywords `layer`, `solid_from`, `where` and `ldtk_level`.
using MapKeywords = std::tuple<std::vector<std::string>, std::string, std::string, std::vector<std::string>>;

/// Unset if the picture is no map, and then the keywords must have their defaults.
std::optional<TileMapOptions> map_options_of(const Picture& picture, const MapKeywords& keywords);

/// `lines` gets the map's warnings and notes.
Geometry bake_map(Call& call, const std::filesystem::path& path, const TileMapOptions& reading,
                  const Options& options, std::vector<std::string>& lines);

}  // namespace isohull::python
