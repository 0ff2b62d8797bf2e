#include "isohull/tile_map.hpp"

#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullTileMap {
  isohull::TileMap map;
};

namespace {

static_assert(static_cast<int>(SolidFrom::art) == ISOHULL_SOLID_FROM_ART &&
              static_cast<int>(SolidFrom::shapes) == ISOHULL_SOLID_FROM_SHAPES &&
              static_cast<int>(SolidFrom::cells) == ISOHULL_SOLID_FROM_CELLS);

TileMapOptions to_map_options(const IsohullTileMapOptions* options) {
  if (options == nullptr) return {};
  const IsohullTileMapOptions in = read_struct(options, "options");
  const auto to_name = [](const char* name) {
    return std::string(&given(name, "the name of a layer or a level"));
  };
  return {converted(given(in.layers, in.layer_count, "options->layers"), to_name), to_image_options(in.image),
          static_cast<SolidFrom>(in.solid_from), in.where != nullptr ? in.where : "",
          converted(given(in.ldtk_levels, in.ldtk_level_count, "options->ldtk_levels"), to_name)};
}

}  // namespace

IsohullStatus isohull_is_tile_map(const char* path, int32_t* answer) {
  return call([&] { given(answer, "answer") = from_bool(is_tile_map(to_path(path))); });
}

IsohullStatus isohull_tile_map_read(const char* path, const IsohullTileMapOptions* options,
                                    IsohullTileMap** map) {
  return create(
      map, [&] { return IsohullTileMap{require(read_tile_map(to_path(path), to_map_options(options)))}; });
}

void isohull_tile_map_destroy(IsohullTileMap* map) { delete map; }

IsohullStatus isohull_tile_map_info(const IsohullTileMap* map, IsohullTileMapInfo** info) {
  return give(info, [&](Keeper& keeper) {
    const isohull::TileMap& in = given(map, "map").map;
    const std::vector<std::string> notes = in.notes(Spelling::keywords);
    return IsohullTileMapInfo{.area = from_rect(in.area()),
                              .tile_count = in.tile_count(),
                              .layers = keeper.texts(in.layer_names()),
                              .layer_count = in.layer_names().size(),
                              .warnings = keeper.texts(in.warnings()),
                              .warning_count = in.warnings().size(),
                              .files = keeper.texts(converted(in.files(), from_path)),
                              .file_count = in.files().size(),
                              .notes = keeper.texts(notes),
                              .note_count = notes.size(),
                              .solid_from = static_cast<int32_t>(in.solid_from())};
  });
}

IsohullStatus isohull_tile_map_preview(const IsohullTileMap* map, const IsohullRect* area,
                                       IsohullImage** image) {
  return create(
      image, [&] { return IsohullImage{require(given(map, "map").map.preview(given_rect(area, "area")))}; });
}

IsohullStatus isohull_bake_tile_map(IsohullEngine* engine, const IsohullTileMap* map,
                                    const IsohullOptions* options, IsohullShapes* shapes) {
  return call([&] {
    IsohullShapes& out = given(shapes, "shapes");
    out.geometry = require(bake(EngineOrDefault(engine), given(map, "map").map,
                                options != nullptr ? to_options(options) : tile_map_defaults));
    out.take_geometry();
  });
}

IsohullStatus isohull_tile_map_to_tiled(const IsohullTileMap* map, const IsohullShapes* shapes,
                                        const char* path, IsohullBytes** content) {
  return give_bytes(
      content, [&] { return require(to_tiled(geometry_of(shapes), given(map, "map").map, to_path(path))); });
}
