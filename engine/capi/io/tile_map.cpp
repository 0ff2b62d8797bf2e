#include "isohull/tile_map.hpp"

#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullTileMap {
  isohull::TileMap map;
};

namespace {

TileMapOptions to_map_options(const IsohullTileMapOptions* options) {
  if (options == nullptr) return {};
  const IsohullTileMapOptions in = read_struct(options, "options");
  const auto to_name = [](const char* layer) { return std::string(&given(layer, "the name of a layer")); };
  return {converted(given(in.layers, in.layer_count, "options->layers"), to_name),
          to_image_options(in.image)};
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
    return IsohullTileMapInfo{.area = from_rect(in.area()),
                              .tile_count = in.tile_count(),
                              .layers = keeper.texts(in.layer_names()),
                              .layer_count = in.layer_names().size(),
                              .warnings = keeper.texts(in.warnings()),
                              .warning_count = in.warnings().size(),
                              .files = keeper.texts(converted(in.files(), from_path)),
                              .file_count = in.files().size()};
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
