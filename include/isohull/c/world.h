/** @file
 * A large, streamed, destructible field whose shapes are kept up to date. See docs/worlds.md. */
#ifndef ISOHULL_C_WORLD_H
#define ISOHULL_C_WORLD_H

#include "edit.h"
#include "engine.h"
#include "tile.h"

/** It has no shapes, and so no collision and no ray hits, until its first commit. */
typedef struct IsohullWorld IsohullWorld;
/** A state that its world can return to. It costs memory only as tiles are edited afterwards. */
typedef struct IsohullSnapshot IsohullSnapshot;
/** A commit that can run off the game's thread. */
typedef struct IsohullCommit IsohullCommit;
/** A tile that has been read and baked ahead of time. */
typedef struct IsohullPreparedTile IsohullPreparedTile;

/** Copies a uint8 field, with any colours. All of it is loaded, at (0, 0). `materials` may be null, for the
 * field's own if it has any. So may `options`. */
ISOHULL_API IsohullStatus isohull_world_from_field(const IsohullField* samples, const IsohullField* materials,
                                                   const IsohullOptions* options, IsohullWorld** world);
/** Starts with nothing loaded. The bounds' `x` and `y` are multiples of the tile size. `options` may be null.
 * With a null source, every tile is empty until it is edited. */
ISOHULL_API IsohullStatus isohull_world_from_source(const IsohullRect* bounds, const IsohullOptions* options,
                                                    IsohullSource* source, IsohullWorld** world);
/** It may be null. Edits that were not saved are lost. */
ISOHULL_API void isohull_world_destroy(IsohullWorld* world);
/** Gives its bounds, and its options with the defaults filled in. Either may be null. */
ISOHULL_API IsohullStatus isohull_world_options(const IsohullWorld* world, IsohullRect* bounds,
                                                IsohullOptions* options);

/* ---- Streaming ---- */

/** Loads what the shapes in `area` need. If the source fails, tiles read until then stay loaded. */
ISOHULL_API IsohullStatus isohull_world_load(IsohullWorld* world, const IsohullRect* area);
/** Unloads all that the shapes in `areas` do not need. An edited tile is written to the source, or if that
 * cannot be done, stays in memory out of sight. */
ISOHULL_API IsohullStatus isohull_world_unload_except(IsohullWorld* world, const IsohullRect* areas,
                                                      size_t count);
/** Gives a world without a source one that can be written, such as that of a new file. The next save writes
 * all its tiles. */
ISOHULL_API IsohullStatus isohull_world_attach(IsohullWorld* world, IsohullSource* source);
/** Writes every edited tile to the source, and flushes it. */
ISOHULL_API IsohullStatus isohull_world_save(IsohullWorld* world);
/** Gives a tile as it is now, whether or not it is loaded. It may read the source, but loads nothing. */
ISOHULL_API IsohullStatus isohull_world_peek(IsohullWorld* world, int32_t column, int32_t row,
                                             IsohullTile* tile);
/** Lists the tiles that `area` touches which the world has edited, or was made of, or which its source
 * stores. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_world_own_tiles(IsohullWorld* world, const IsohullRect* area,
                                                  IsohullTileList** result);

/** Reads and bakes a tile for a world of these bounds and options. It touches no world, so a worker thread
 * may call it. `engine` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_tile_prepare(IsohullEngine* engine, const IsohullRect* bounds,
                                               const IsohullOptions* options, IsohullSource* source,
                                               int32_t column, int32_t row, IsohullPreparedTile** prepared);
/** Loads that tile without reading or baking it. Nothing that was edited in the meantime is lost. */
ISOHULL_API IsohullStatus isohull_world_adopt(IsohullWorld* world, const IsohullPreparedTile* prepared);
/** It may be null. */
ISOHULL_API void isohull_prepared_tile_destroy(IsohullPreparedTile* prepared);

/* ---- Editing. These load what they touch, are clipped to the bounds, and on failure change nothing. ---- */

/** Carves, fills or paints. The shapes follow at the next commit. `report` may be null. */
ISOHULL_API IsohullStatus isohull_world_edit(IsohullWorld* world, const IsohullEdit* edit,
                                             IsohullEditReport* report);
/** Replaces the samples from (x, y) on with a uint8 field, and the materials and colours too if it has some.
 */
ISOHULL_API IsohullStatus isohull_world_write(IsohullWorld* world, int32_t x, int32_t y,
                                              const IsohullField* samples);
/** Replaces whole tiles, all or none. Both arrays have `count` elements. */
ISOHULL_API IsohullStatus isohull_world_set_tiles(IsohullWorld* world, const IsohullTileCoord* places,
                                                  const IsohullTile* const* tiles, size_t count);

/** Remembers the samples as they are now. */
ISOHULL_API IsohullStatus isohull_world_snapshot(IsohullWorld* world, IsohullSnapshot** snapshot);
/** Returns to a snapshot of this world. It is an edit like any other. All snapshots stay valid. */
ISOHULL_API IsohullStatus isohull_world_restore(IsohullWorld* world, const IsohullSnapshot* snapshot);
/** It may be null. Its world may be in use on another thread. */
ISOHULL_API void isohull_snapshot_destroy(IsohullSnapshot* snapshot);

/* ---- Committing ---- */

/** Rebuilds the shapes of changed tiles, at most `max_tiles` of them unless that is 0, and lists what
 * changed. `engine` may be null. After ISOHULL_OUT_OF_MEMORY the list may be lost, which the next one's
 * `from_version` shows; start again from isohull_world_shapes_in(). Any other failure changes nothing. */
ISOHULL_API IsohullStatus isohull_world_commit(IsohullWorld* world, IsohullEngine* engine, size_t max_tiles,
                                               IsohullShapes* changes);
/** Starts the same in three steps. The commit holds the edits made so far. A world has one under way at
 * most, and shows its earlier shapes until that is finished. */
ISOHULL_API IsohullStatus isohull_world_start_commit(IsohullWorld* world, size_t max_tiles,
                                                     IsohullCommit** commit);
/** Does the work, on any thread. The world may be edited, queried or destroyed meanwhile. After a failure it
 * may be run again. `engine` may be null. */
ISOHULL_API IsohullStatus isohull_commit_run(IsohullCommit* commit, IsohullEngine* engine);
/** Shows the shapes of a commit that has run, and lists what changed. */
ISOHULL_API IsohullStatus isohull_world_finish_commit(IsohullWorld* world, IsohullCommit* commit,
                                                      IsohullShapes* changes);
/** It may be null. An unfinished commit gives its work back to the world, for the next one. */
ISOHULL_API void isohull_commit_destroy(IsohullCommit* commit);

/* ---- Samples, as edited so far. Where tiles are not loaded, these give ISOHULL_INVALID_ARGUMENT. ---- */

/** Writes an area, row by row. Each array has `room` bytes, at least as many as the area has samples.
 * `materials` may be null. Outside the bounds is empty. */
ISOHULL_API IsohullStatus isohull_world_read(const IsohullWorld* world, const IsohullRect* area,
                                             uint8_t* samples, uint8_t* materials, size_t room);
/** Gives one tile. */
ISOHULL_API IsohullStatus isohull_world_tile(const IsohullWorld* world, int32_t column, int32_t row,
                                             IsohullTile* tile);
/** Gives a digest of all that one tile holds, which is the same on every machine. */
ISOHULL_API IsohullStatus isohull_world_tile_hash(const IsohullWorld* world, int32_t column, int32_t row,
                                                  uint64_t* hash);
/** Gives the sum of those, modulo 2^64, over the tiles that `area` touches, or for null, all that are loaded.
 */
ISOHULL_API IsohullStatus isohull_world_state_hash(const IsohullWorld* world, const IsohullRect* area,
                                                   uint64_t* hash);

/* ---- Shapes, as of the latest commit ---- */

/** Gives a number that grows with each commit. No two worlds in a process share one. */
ISOHULL_API IsohullStatus isohull_world_shapes_version(const IsohullWorld* world, uint64_t* version);
/** Sets `answer` to 1 if every tile that `area` touches has been loaded and committed, and else to 0. */
ISOHULL_API IsohullStatus isohull_world_is_committed(const IsohullWorld* world, const IsohullRect* area,
                                                     int32_t* answer);
/** Lists the shapes of the tiles that `area` touches, as changes that add them. */
ISOHULL_API IsohullStatus isohull_world_shapes_in(const IsohullWorld* world, const IsohullRect* area,
                                                  IsohullShapes* shapes);
/** Copies all shapes, as a bake. With everything loaded and committed it equals a per-tile bake. */
ISOHULL_API IsohullStatus isohull_world_geometry(const IsohullWorld* world, IsohullShapes* shapes);

#endif
