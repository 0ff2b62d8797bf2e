/** @file
 * Worlds on disk, of any size: making, joining, reading and saving .ihw files. See docs/servers.md. A file
 * that cannot be read or written gives ISOHULL_IO, and a damaged one ISOHULL_CORRUPT. For progress and
 * cancelling, see isohull_engine_set_monitor(). */
#ifndef ISOHULL_C_IO_WORLD_FILE_H
#define ISOHULL_C_IO_WORLD_FILE_H

#include "../debris.h"
#include "../generator.h"
#include "image.h"

/** An open world file. Any number of threads may use it at once, with or without const. */
typedef struct IsohullFile IsohullFile;

/** What a world file holds. */
typedef struct IsohullPlan {
  uint32_t size;
  IsohullRect bounds;
  IsohullRect region;               /**< Only the tiles that this touches are stored. All 0 for all. */
  int32_t shard_index, shard_count; /**< One part of that, from 0. Both 0 for the whole region. */
} IsohullPlan;

/** Says whether a file can be made to this plan. `options` may be null. */
ISOHULL_API IsohullStatus isohull_plan_validate(const IsohullPlan* plan, const IsohullOptions* options);
/** Gives the path where a file is written until it is whole. Release it with isohull_free(). */
ISOHULL_API IsohullStatus isohull_partial_path(const char* path, IsohullBytes** partial);
/** Fails at once as the calls below would if they could not write to `path`. It removes any partial file. */
ISOHULL_API IsohullStatus isohull_check_world_target(const char* path);

/* ---- Making files. These replace `path` only with a whole file, and none loses the saves in
 * another file there. ---- */

/** Generates and bakes a world, a region or a shard. After a failure, a cancellation or a kill, the same call
 * goes on from the partial file. `engine` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_generate(IsohullEngine* engine, const char* path, const IsohullPlan* plan,
                                           const IsohullOptions* options, const IsohullGenerator* generator);

/** A result: how isohull_bake_world() read its image. */
typedef struct IsohullBakedImage {
  double level;
  const char* const* warnings;
  size_t warning_count;
  int32_t channel, has_solid, has_empty, is_colourful;
} IsohullBakedImage;

/** Bakes a picture per tile, holding only a band of its rows. `engine`, `reading` and `options` may be null.
 * Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_bake_world(IsohullEngine* engine, const char* path, const char* image_path,
                                             const IsohullImageOptions* reading,
                                             const IsohullOptions* options, IsohullBakedImage** result);
/** Joins shards, given in any order, into the bytes that one run would have. `engine` may be null. */
ISOHULL_API IsohullStatus isohull_merge(IsohullEngine* engine, const char* path, const char* const* shards,
                                        size_t count);
/** Drops what saves have replaced, and stores the shapes that they made stale. `engine` may be null, and so
 * may the generator unless it is one of your own. */
ISOHULL_API IsohullStatus isohull_compact(IsohullEngine* engine, const char* path,
                                          const IsohullGenerator* generator);
/** Gives a file another generator. All that it stores stays, and is blended into the new ground. `engine` may
 * be null. So may the old generator, if it is the built-in one or you no longer have it. */
ISOHULL_API IsohullStatus isohull_change_generator(IsohullEngine* engine, const char* path,
                                                   const IsohullGenerator* old_generator,
                                                   const IsohullGenerator* new_generator);
/** Drops the stored tiles that are as the file's generator makes them. The nulls are those of
 * isohull_compact(). */
ISOHULL_API IsohullStatus isohull_prune(IsohullEngine* engine, const char* path,
                                        const IsohullGenerator* generator);

enum { ISOHULL_LATEST_SAVE = -1 };
/** Copies a world as it was after a save, which may be ISOHULL_LATEST_SAVE. Another process may be saving
 * meanwhile. `monitor` may be null. */
ISOHULL_API IsohullStatus isohull_backup(const char* path, const char* world_path, int64_t save,
                                         const IsohullMonitor* monitor);

/** A result: what isohull_salvage() kept and lost. */
typedef struct IsohullSalvaged {
  uint32_t save;              /**< The world is as it was after this one, but for the lost tiles. */
  uint32_t lost_saves;        /**< How many later ones the file is known to have had. */
  IsohullTileList lost_tiles; /**< Each has an earlier version, or the generator's. */
  int32_t may_lack_tiles;     /**< So much of the index is lost that others may be missing too. */
  uint64_t damaged_bytes;
  const char* report; /**< All of that in lines for people. */
} IsohullSalvaged;

/** Writes a new world of all that can still be read in a damaged one. `monitor` may be null. Release the
 * result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_salvage(const char* path, const char* damaged_path,
                                          const IsohullMonitor* monitor, IsohullSalvaged** result);

/* ---- Open files ---- */

/** Makes a file with no tiles, open for writing. An existing file is an error. `options` may be null. With a
 * null generator, tiles are empty until they are edited. */
ISOHULL_API IsohullStatus isohull_file_create(const char* path, const IsohullRect* bounds,
                                              const IsohullOptions* options,
                                              const IsohullGenerator* generator, IsohullFile** file);
/** A file has one writer at a time, and readers see it as it was when they opened it. The generator may be
 * null unless it is one of your own. */
ISOHULL_API IsohullStatus isohull_file_open(const char* path, int32_t writable,
                                            const IsohullGenerator* generator, IsohullFile** file);
/** It may be null. The file stays open while a world or a source needs it. Then what was neither flushed nor
 * saved is discarded. */
ISOHULL_API void isohull_file_close(IsohullFile* file);

/** Makes a world with nothing loaded, which reads the file, and saves to it if it is writable. A writable
 * file serves one world at a time. */
ISOHULL_API IsohullStatus isohull_world_from_file(IsohullFile* file, IsohullWorld** world);
/** Gives the file as a source, to read and write its tiles or to attach it to a world. */
ISOHULL_API IsohullStatus isohull_source_from_file(IsohullFile* file, IsohullSource** source);

/** Gives its plan and its options, with the defaults filled in. `options` may be null. */
ISOHULL_API IsohullStatus isohull_file_plan(const IsohullFile* file, IsohullPlan* plan,
                                            IsohullOptions* options);
/** Gives the name of its generator, which is empty if it has none. Release it with isohull_free(). */
ISOHULL_API IsohullStatus isohull_file_generator_name(const IsohullFile* file, IsohullBytes** name);
/** Gives the version of the format that it has. */
ISOHULL_API IsohullStatus isohull_file_format_version(const IsohullFile* file, uint32_t* version);

/** What was counted, over the tiles whose samples are stored. */
typedef struct IsohullSummary {
  uint32_t size;
  /** For a whole world, that of a per-tile bake. Those of shards and regions add up to it. */
  uint64_t hash;
  uint64_t state_hash; /**< Of the samples and the materials. */
  uint64_t tiles;
  uint64_t stale_tiles;   /**< Their shapes are rebuilt whenever they are asked for. */
  uint64_t skipped_tiles; /**< Stale ones that need a generator that was not given. */
  uint64_t polygons, chains, bytes;
  uint64_t unused_bytes; /**< Left behind by saves. */
  uint64_t saves;
  uint64_t oldest_save; /**< isohull_backup() can go back this far. */
  uint64_t plain_tiles; /**< Uniform, and held by the index alone. */
  uint64_t vertices;
  uint64_t debris; /**< Pieces. */
  uint64_t dropped_shapes;
  double dropped_area;         /**< px² */
  uint64_t solid_samples[256]; /**< How many solid samples each material has. */
} IsohullSummary;

/** Reads and checks the whole file. `engine` may be null. */
ISOHULL_API IsohullStatus isohull_file_verify(const IsohullFile* file, IsohullEngine* engine,
                                              IsohullSummary* summary);
/** Gives the shapes of the tiles that `area` touches, and bakes those that are stale or not stored. `engine`
 * may be null. */
ISOHULL_API IsohullStatus isohull_file_shapes(const IsohullFile* file, IsohullEngine* engine,
                                              const IsohullRect* area, IsohullShapes* shapes);
/** Gives every `step`th sample both ways of an area within the bounds, as an image for you to destroy.
 * `monitor` may be null. */
ISOHULL_API IsohullStatus isohull_file_image(const IsohullFile* file, const IsohullRect* area, int32_t step,
                                             const IsohullMonitor* monitor, IsohullImage** image);
/** Writes the colours of the same samples into `room` bytes, as isohull_world_read_colours() does. `monitor`
 * may be null. */
ISOHULL_API IsohullStatus isohull_file_colours(const IsohullFile* file, const IsohullRect* area, int32_t step,
                                               const IsohullMonitor* monitor, uint8_t* rgba, size_t room);

/** Gives the game's own bytes for a tile. It sets `length`, and writes the bytes unless they are null. */
ISOHULL_API IsohullStatus isohull_file_game_data(const IsohullFile* file, int32_t column, int32_t row,
                                                 void* bytes, size_t room, size_t* length);
/** Replaces them, with up to 16 MiB. */
ISOHULL_API IsohullStatus isohull_file_set_game_data(IsohullFile* file, int32_t column, int32_t row,
                                                     const void* bytes, size_t length);
/** Gives the live debris of a save, with each piece's state. `engine` may be null. Release the result with
 * isohull_free(). */
ISOHULL_API IsohullStatus isohull_file_debris(const IsohullFile* file, IsohullEngine* engine,
                                              IsohullDebrisList** result);
/** Replaces all of it, with up to 65,536 pieces, also in the world that saves to the file. */
ISOHULL_API IsohullStatus isohull_file_set_debris(IsohullFile* file, const IsohullDebris* const* pieces,
                                                  size_t count);
/** Makes all writes permanent in one step. After a failure the file is as it was. */
ISOHULL_API IsohullStatus isohull_file_flush(IsohullFile* file);
/** Does what isohull_compact() does while the file stays open. Other threads may read meanwhile, and their
 * writes wait. `engine` may be null. */
ISOHULL_API IsohullStatus isohull_file_compact(IsohullFile* file, IsohullEngine* engine);

#endif
