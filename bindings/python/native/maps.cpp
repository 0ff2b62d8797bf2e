#include "maps.hpp"

namespace isohull::python {

std::optional<TileMapOptions> map_options_of(const Picture& picture, const MapKeywords& keywords) {
  const auto& [layers, solid_from, where, levels] = keywords;
  TileMapOptions reading{layers, picture.options, *parse_solid_from(solid_from), where, levels};
  reading.image.level.reset();
  if (!picture.path().empty() && is_tile_map(picture.path())) return reading;
  if (!layers.empty() || reading.solid_from != SolidFrom::automatic || !where.empty() || !levels.empty())
    throw nb::value_error(
        "layer, solid_from, where and ldtk_level are for the path of a Tiled map or an LDtk project");
  return std::nullopt;
}

Geometry bake_map(Call& call, const std::filesystem::path& path, const TileMapOptions& reading,
                  const Options& options, std::vector<std::string>& lines) {
  const TileMap map = *read_tile_map(path, reading);
  lines = Notes().add_warnings(map.warnings()).lines();
  for (std::string& note : map.notes(Spelling::keywords)) lines.push_back(std::move(note));
  return *bake(call.engine(), map, options);
}

}  // namespace isohull::python
