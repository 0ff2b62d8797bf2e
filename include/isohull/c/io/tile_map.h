/** @file
 * Maps of the Tiled editor, baked as one picture so that no seam lies between their tiles. */
#ifndef ISOHULL_C_IO_TILE_MAP_H
#define ISOHULL_C_IO_TILE_MAP_H

#include "image.h"

/** The tiles that a map places. It never changes. */
typedef struct IsohullTileMap IsohullTileMap;

/** For each member, 0 is the default. */
typedef struct IsohullTileMapOptions {
  uint32_t size;
  uint32_t layer_count;
  /** Names of tile layers or groups, which are read even if hidden. With none, all visible ones are. */
  const char* const* layers;
  /** For the tilesets' pictures, where ISOHULL_AUTO means alpha. Its `crop` is of the map. */
  const IsohullImageOptions* image;
} IsohullTileMapOptions;

/** A result: what was read. */
typedef struct IsohullTileMapInfo {
  IsohullRect area; /**< For an infinite map it is the box round the tiles, and may start below 0. */
  size_t tile_count;
  const char* const* layers; /**< All tile layers and groups, read or not, in alphabetical order. */
  size_t layer_count;
  const char* const* warnings;
  size_t warning_count;
  const char* const* files; /**< The tilesets and pictures that were read for it. */
  size_t file_count;
} IsohullTileMapInfo;

/** Sets `answer` to 1 if the name ends in .tmx, .tmj or .json, and else to 0. */
ISOHULL_API IsohullStatus isohull_is_tile_map(const char* path, int32_t* answer);
/** Reads an orthogonal map in XML or JSON, with its tilesets and their pictures. `options` may be null. */
ISOHULL_API IsohullStatus isohull_tile_map_read(const char* path, const IsohullTileMapOptions* options,
                                                IsohullTileMap** map);
/** It may be null. */
ISOHULL_API void isohull_tile_map_destroy(IsohullTileMap* map);
/** Describes it. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_tile_map_info(const IsohullTileMap* map, IsohullTileMapInfo** info);
/** Gives the tiles' alpha over an area, scaled down to at most 4096 px a side, as an image for you to
 * destroy. */
ISOHULL_API IsohullStatus isohull_tile_map_preview(const IsohullTileMap* map, const IsohullRect* area,
                                                   IsohullImage** image);
/** Bakes it, in its own coordinates. `engine` may be null, and null options stand for sharp outlines. */
ISOHULL_API IsohullStatus isohull_bake_tile_map(IsohullEngine* engine, const IsohullTileMap* map,
                                                const IsohullOptions* options, IsohullShapes* shapes);
/** Gives the map's file with an object layer added for each list of shapes. Its paths lead from `path`, where
 * it will be saved, whose extension must be that of the map's own format. Release it with isohull_free(). */
ISOHULL_API IsohullStatus isohull_tile_map_to_tiled(const IsohullTileMap* map, const IsohullShapes* shapes,
                                                    const char* path, IsohullBytes** content);

#endif
