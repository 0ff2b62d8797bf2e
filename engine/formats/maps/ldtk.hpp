// Projects of the LDtk editor, and the files of their single levels.
#pragma once

#include "formats/tile_map/map_data.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {

bool is_ldtk_document(const Members& document);
/// Fills in the map. It throws a Failure.
void read_ldtk_map(const nlohmann::json& document, const TileMapOptions& options, TileMapData& map);

/// A level of a project, which may have its layers in another file.
struct LdtkLevel {
  const nlohmann::json* listed;
  std::string name;
  /// Its top left corner in its world, in px.
  Point corner;
};

/// Those that `names` asks for, or else all at the ground depth of the first world. Notes name the others.
std::vector<LdtkLevel> choose_ldtk_levels(const nlohmann::json& document, std::span<const std::string> names,
                                          std::vector<MapNote>& notes);

}  // namespace isohull::detail
