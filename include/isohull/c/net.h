/** @file
 * Messages that bring a late joiner up to date, and repair tiles in which two peers differ. See
 * docs/multiplayer.md. Release each result with isohull_free(). `max_bytes` limits the samples that a call
 * may be made to unpack or read, and 0 stands for 256 MiB. A damaged message gives ISOHULL_CORRUPT. */
#ifndef ISOHULL_C_NET_H
#define ISOHULL_C_NET_H

#include "debris.h"
#include "scene.h"

/** Makes a map as it was at the start into a source, for a world with these bounds and options. It borrows
 * the uint8 samples and any materials and colours, which must outlive it and its worlds. `options` may be
 * null. */
ISOHULL_API IsohullStatus isohull_source_from_field(const IsohullField* samples, const IsohullRect* bounds,
                                                    const IsohullOptions* options, IsohullSource** source);

/** Makes another world into a source, as the original of a join. That world must outlive every use of it. */
ISOHULL_API IsohullStatus isohull_source_from_world(IsohullWorld* world, IsohullSource** source);

/** For each member, 0 is the default. */
typedef struct IsohullJoinOptions {
  uint32_t size;
  uint32_t debris_count; /**< At most 65,536. */
  uint64_t max_bytes;
  /** What the joiner has already. Only what differs from it is sent. Without, every tile is. */
  IsohullSource* original;
  const IsohullRect* area;            /**< Only the tiles that this touches are sent. */
  const IsohullDebris* const* debris; /**< With their states up to date. */
  const void* game_data;              /**< The game's own bytes, at most 16 MiB. */
  size_t game_data_length;
} IsohullJoinOptions;

/** A result: what a join carries besides the ground. */
typedef struct IsohullJoined {
  const IsohullDebrisList* debris;
  const IsohullBytes* game_data;
} IsohullJoined;

/** Gives one compressed message with the samples as edited so far. It changes and loads nothing. `options`
 * may be null. */
ISOHULL_API IsohullStatus isohull_world_encode_join(IsohullWorld* world, const IsohullJoinOptions* options,
                                                    IsohullBytes** join);
/** Gives the bounds and options of the sender's world, for a joiner that has nothing. */
ISOHULL_API IsohullStatus isohull_join_world_options(const void* join, size_t length, IsohullRect* bounds,
                                                     IsohullOptions* options);
/** An edit like any other. The world must have the sender's options, and be as the original is, if the
 * message was made with one. `engine` may be null. */
ISOHULL_API IsohullStatus isohull_world_apply_join(IsohullWorld* world, IsohullEngine* engine,
                                                   const void* join, size_t length, uint64_t max_bytes,
                                                   IsohullJoined** joined);

/** isohull_world_encode_join() for the world of a scene, with all its pieces as they are now in place of the
 * options' debris. `options` may be null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_encode_join(IsohullScene* scene, const IsohullJoinOptions* options,
                                                    IsohullBytes** join);
/** Gives a scene the ground and the pieces of such a message, and you the game's own bytes. The scene's
 * events tell what has changed. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_apply_join(IsohullScene* scene, const void* join, size_t length,
                                                   uint64_t max_bytes, IsohullBytes** game_data);

/** A result: one step of a repair. */
typedef struct IsohullRepairStep {
  const IsohullBytes* reply;       /**< The next request. It is empty when the repair is done. */
  const IsohullTileList* repaired; /**< The tiles that this answer replaced. */
} IsohullRepairStep;

/** On the peer that is wrong: gives the first request, about the tiles that `area` touches. */
ISOHULL_API IsohullStatus isohull_world_start_repair(IsohullWorld* world, const IsohullRect* area,
                                                     uint64_t max_bytes, IsohullBytes** request);
/** On the peer that is right: answers a request. It changes and loads nothing. */
ISOHULL_API IsohullStatus isohull_world_answer_repair(IsohullWorld* world, const void* request, size_t length,
                                                      uint64_t max_bytes, IsohullBytes** answer);
/** On the peer that is wrong: applies an answer, as an edit like any other. */
ISOHULL_API IsohullStatus isohull_world_continue_repair(IsohullWorld* world, const void* answer,
                                                        size_t length, uint64_t max_bytes,
                                                        IsohullRepairStep** step);

#endif
