/** @file
 * The samples of one tile of a world, and where tiles come from and go to. */
#ifndef ISOHULL_C_TILE_H
#define ISOHULL_C_TILE_H

#include "options.h"

/** Holds a square of samples, each with a material. Giving it to a world copies no samples. */
typedef struct IsohullTile IsohullTile;
/** Where a world's tiles come from. One that can be written is also where edited tiles go, and serves one
 * world at a time. A world keeps its source alive. */
typedef struct IsohullSource IsohullSource;

/** Makes a uniform tile of sample 0 and material 0. */
ISOHULL_API IsohullStatus isohull_tile_create(IsohullTile** tile);
/** It may be null. */
ISOHULL_API void isohull_tile_destroy(IsohullTile* tile);
/** Gives it the same sample and material everywhere. Such a tile fits a world with tiles of any size. */
ISOHULL_API IsohullStatus isohull_tile_set_uniform(IsohullTile* tile, uint8_t sample, uint8_t material);
/** Copies `side * side` samples, row by row, and as many materials, which may be null for material 0. */
ISOHULL_API IsohullStatus isohull_tile_set_samples(IsohullTile* tile, int32_t side, const uint8_t* samples,
                                                   const uint8_t* materials);
/** Gives it the content of another tile, whose samples it shares. */
ISOHULL_API IsohullStatus isohull_tile_assign(IsohullTile* tile, const IsohullTile* other);
/** Gives its side in px, or 0 if it is uniform. */
ISOHULL_API IsohullStatus isohull_tile_side(const IsohullTile* tile, int32_t* side);
/** Writes `side * side` samples, row by row, and as many materials unless those are null. `side` must be the
 * tile's own, or for a uniform tile, from 1 to 4096. */
ISOHULL_API IsohullStatus isohull_tile_read(const IsohullTile* tile, int32_t side, uint8_t* samples,
                                            uint8_t* materials);
/** Encodes it as portable bytes with a checksum, at most `16 + 2 * side * side`. It sets `length`, and writes
 * the bytes unless they are null. */
ISOHULL_API IsohullStatus isohull_tile_encode(const IsohullTile* tile, void* bytes, size_t room,
                                              size_t* length);
/** Replaces its content. Damaged bytes give ISOHULL_CORRUPT. */
ISOHULL_API IsohullStatus isohull_tile_decode(IsohullTile* tile, const void* bytes, size_t length);

/** A store of your own. Only `read` is needed. Each callback returns ISOHULL_OK, or the status that the call
 * which it serves is to fail with. They run on the thread of that call. */
typedef struct IsohullTileCallbacks {
  uint32_t size;
  /** Fills the tile, which is lent for the call. It must give what `write` last got for that place. */
  IsohullStatus (*read)(void* user, int32_t column, int32_t row, IsohullTile* tile);
  /** Lists the tiles that `area` touches which are stored rather than computed, for a late join. The array
   * stays yours, and is copied as soon as this returns. */
  IsohullStatus (*stored_tiles)(void* user, const IsohullRect* area, IsohullTileList* list);
  /** Stores an edited tile, which is lent for the call. */
  IsohullStatus (*write)(void* user, int32_t column, int32_t row, const IsohullTile* tile);
  /** Makes the writes permanent. A save calls it last. */
  IsohullStatus (*flush)(void* user);
  /** Says whether it can store the tiles of such a world, when it is attached to one. */
  IsohullStatus (*check_fits)(void* user, const IsohullRect* bounds, const IsohullOptions* options);
  /** It must outlive the source, and every world that uses it. */
  void* user;
} IsohullTileCallbacks;

/** Copies the callbacks into a new source. */
ISOHULL_API IsohullStatus isohull_source_from_callbacks(const IsohullTileCallbacks* callbacks,
                                                        IsohullSource** source);
/** It may be null. */
ISOHULL_API void isohull_source_destroy(IsohullSource* source);

/** Reads one tile. Here and below, the sources of generators, fields and files serve any number of threads at
 * once, and yours does if its callbacks do. */
ISOHULL_API IsohullStatus isohull_source_read(IsohullSource* source, int32_t column, int32_t row,
                                              IsohullTile* tile);
/** Lists the tiles that `area` touches which it stores. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_source_stored_tiles(IsohullSource* source, const IsohullRect* area,
                                                      IsohullTileList** result);
/** Writes one tile. A source that cannot be written gives ISOHULL_INVALID_ARGUMENT. */
ISOHULL_API IsohullStatus isohull_source_write(IsohullSource* source, int32_t column, int32_t row,
                                               const IsohullTile* tile);
/** Makes the writes permanent. A source that cannot be written gives ISOHULL_INVALID_ARGUMENT. */
ISOHULL_API IsohullStatus isohull_source_flush(IsohullSource* source);

#endif
