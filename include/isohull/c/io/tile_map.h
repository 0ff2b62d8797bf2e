/** @file
 * Maps of the Tiled and LDtk editors, baked so that no seam lies between their tiles. */
#ifndef ISOHULL_C_IO_TILE_MAP_H
#define ISOHULL_C_IO_TILE_MAP_H

#include "image.h"

/** The tiles and shapes that a map places. It never changes. */
typedef struct IsohullTileMap IsohullTileMap;

/** What is solid of a Tiled map's tiles. */
enum {
  ISOHULL_SOLID_FROM_AUTO = 0,   /**< Their shapes if any placed tile has one, and else their art. */
  ISOHULL_SOLID_FROM_ART = 1,    /**< Their pictures, where those are opaque. */
  ISOHULL_SOLID_FROM_SHAPES = 2, /**< Their collision shapes. A tile with none is empty. */
  ISOHULL_SOLID_FROM_CELLS = 3   /**< The whole of their cells. */
};

/** For each member, 0 is the default. */
typedef struct IsohullTileMapOptions {
  uint32_t size;
  uint32_t layer_count;
  /** Names of layers or groups, which are read even if they are hidden or have parallax. With none, all other
   * tile layers are, or LDtk's IntGrids. */
  const char* const* layers;
  /** For the tilesets' pictures, where ISOHULL_AUTO means alpha. Its `crop` is of the map. In LDtk, its solid
   * indices are the solid values. */
  const IsohullImageOptions* image;
  /** "NAME" takes only the tiles whose property of that name is true, and "NAME=VALUE" those with that value.
   */
  const char* where;
  /** Names of an LDtk project's levels or worlds. With none, the ground of its first world is read. */
  const char* const* ldtk_levels;
  uint32_t ldtk_level_count;
  int32_t solid_from; /**< ISOHULL_SOLID_FROM_AUTO or one of the others. */
} IsohullTileMapOptions;

/** A result: what was read. */
typedef struct IsohullTileMapInfo {
  IsohullRect area; /**< The box round the map and all that overhangs it. It may start below 0. */
  size_t tile_count;
  const char* const* layers; /**< All layers and groups, read or not, in alphabetical order. */
  size_t layer_count;
  const char* const* warnings;
  size_t warning_count;
  const char* const* files; /**< The tilesets, pictures, templates and levels that were read for it. */
  size_t file_count;
  const char* const* notes; /**< Each names collision data that was not used. */
  size_t note_count;
  int32_t solid_from; /**< What was taken as solid. It is never ISOHULL_SOLID_FROM_AUTO. */
} IsohullTileMapInfo;

/** Sets `answer` to 1 if the name ends in .tmx, .tmj, .json, .ldtk or .ldtkl, and else to 0. */
ISOHULL_API IsohullStatus isohull_is_tile_map(const char* path, int32_t* answer);
/** Reads an orthogonal Tiled map with its tilesets and their pictures, or an LDtk project. `options` may be
 * null. */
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
