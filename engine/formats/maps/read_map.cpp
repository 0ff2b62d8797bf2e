#include "formats/maps/document.hpp"
#include "formats/maps/ldtk.hpp"
#include "formats/maps/tiled_layers.hpp"
#include "platform/file.hpp"

namespace isohull {

using namespace detail;

bool is_tile_map(const std::filesystem::path& path) {
  return std::ranges::count(std::array{".tmx", ".tmj", ".json", ".ldtk", ".ldtkl"}, extension_of(path)) > 0;
}

Result<SolidFrom> parse_solid_from(std::string_view word) {
  if (word == "auto") return SolidFrom::automatic;
  if (word == "art") return SolidFrom::art;
  if (word == "shapes") return SolidFrom::shapes;
  if (word == "cells") return SolidFrom::cells;
  return Status(ErrorCode::invalid_argument, "solid_from must be auto, art, shapes or cells");
}

Result<TileMap> read_tile_map(const std::filesystem::path& path, const TileMapOptions& options) {
  return guarded([&] {
    TileMapData map;
    map.file = path;
    map.content = require(read_whole_file(path));
    map.max_pixels = options.image.max_pixels;
    naming_file(path, [&] {
      if (!options.image.materials.empty())
        fail(ErrorCode::unsupported, "a map cannot have a picture of materials");
      if (options.solid_from < SolidFrom::automatic || options.solid_from > SolidFrom::cells)
        fail(ErrorCode::invalid_argument, "solid_from is not one of its choices");
      if (const std::optional<Rect> crop = options.image.crop) {
        map.crop = checked_map_area(crop->x, crop->y, crop->width, crop->height);
        if (std::min(crop->width, crop->height) < 1)
          fail(ErrorCode::invalid_argument, "the crop does not lie within the map");
      }
      const nlohmann::json parsed = parse_tiled_document(map.content);
      const Members document(parsed, "the map");
      if (is_ldtk_document(document)) return read_ldtk_map(parsed, options, map);
      read_tiled_map(document, options, map);
    });
    return TileMapData::wrap(std::move(map));
  });
}

}  // namespace isohull
