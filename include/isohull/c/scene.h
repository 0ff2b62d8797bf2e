/** @file
 * A whole destructible level in any physics engine: its ground, and the pieces that fall from it. See
 * docs/scene.md. No call may be made during a physics step, except isohull_scene_piece_of(), which a callback
 * may use too. A call that is not const also needs the scene's world to itself.
 *
 * A piece is named by an id that is never 0, and that is the `tag` of its debris. An id of no live piece
 * gives ISOHULL_INVALID_ARGUMENT. The bodies of pieces are the scene's, so never destroy one. */
#ifndef ISOHULL_C_SCENE_H
#define ISOHULL_C_SCENE_H

#include "terrain.h"

/** Keeps a world, its loose pieces and their bodies in step. Once its world is destroyed, its calls fail. */
typedef struct IsohullScene IsohullScene;
/** A moment that its scene can return to. */
typedef struct IsohullSceneSnapshot IsohullSceneSnapshot;

/** The settings of a scene. Start with isohull_scene_options_init(). Each pointer may be null. */
typedef struct IsohullSceneOptions {
  uint32_t size;
  int32_t settles; /**< Whether pieces that rest on the ground become part of it. */
  /** Its `materials` also give the density of pieces, and the strength of ground and pieces alike. */
  const IsohullTerrainOptions* terrain;
  const IsohullShapeSettings* piece_shapes; /**< Where the table of materials says nothing. */
  const IsohullAnchors* anchors;
  /** For the scene's own engine. Without them, it works on the calling thread. */
  const IsohullEngineOptions* engine;
  /** The budget of live pieces. Near it, pieces settle sooner. At it, the smallest turn to dust. */
  size_t max_pieces;
  double settle_seconds;  /**< How long a piece must rest before it settles. */
  double follow_distance; /**< How far round a followed body the ground is kept ready. */
} IsohullSceneOptions;

/** Sets the defaults, which null options also stand for. `size` is the struct's sizeof. */
ISOHULL_API void isohull_scene_options_init(IsohullSceneOptions* options, size_t size);

/** Copies the callbacks into a new scene, and gives their engine the ground and the world's live pieces. The
 * world needs the option `pixels_per_meter`. `options` may be null. */
ISOHULL_API IsohullStatus isohull_scene_create(const IsohullBackend* backend, IsohullWorld* world,
                                               const IsohullSceneOptions* options, IsohullScene** scene);
/** Destroys its bodies. The pieces stay live in the world. It may be null. */
ISOHULL_API void isohull_scene_destroy(IsohullScene* scene);

/* ---- Edits. What is severed falls, and what is buried is moved out, before the call returns. ---- */

/** Makes a round crater. A material gives way when the power of its hits, each 1 to 255, adds up to its
 * strength. `report` may be null. */
ISOHULL_API IsohullStatus isohull_scene_blast(IsohullScene* scene, const IsohullPoint* centre, double radius,
                                              int32_t power, IsohullEditReport* report);
/** Applies any edit to the ground, and a carve or paint to the pieces in its reach too. One that lists no
 * strengths gets those of the materials. `report` may be null. */
ISOHULL_API IsohullStatus isohull_scene_edit(IsohullScene* scene, const IsohullEdit* edit,
                                             IsohullEditReport* report);

/* ---- Each frame ---- */

/** The kinds of event. Each piece is made once, and ends by being broken, settled or removed. */
enum {
  ISOHULL_GROUND_CHANGED = 0, /**< Draw its area of the ground again. */
  ISOHULL_PIECE_MADE = 1,     /**< It came loose, or broke from its parent, or was in a save or a join. */
  ISOHULL_PIECE_CHANGED = 2,  /**< It lost a part or was painted, and kept its body. */
  ISOHULL_PIECE_BROKEN = 3,   /**< Nothing of it is left as it was. Its parts, if it has any, follow. */
  ISOHULL_PIECE_SETTLED = 4,  /**< It is ground again. */
  ISOHULL_PIECE_REMOVED = 5,  /**< It left the world, or the game, a join or a snapshot took it away. */
  ISOHULL_DUST = 6,           /**< This ground is gone, as too small for a body, or past the budget. */
  ISOHULL_BODY_BURIED = 7     /**< A body is in the ground, and could not be moved out. */
};

/** Something that a game may want to draw or hear. */
typedef struct IsohullSceneEvent {
  int32_t kind;
  uint64_t piece;  /**< 0 for the ground, for dust and for a buried body. */
  uint64_t parent; /**< The piece that a new piece or dust broke from, or 0. */
  /** What to draw again: in the world's px for the ground, and in its own for a piece that changed. */
  IsohullRect area;
  const IsohullDebris* debris; /**< The piece or the dust as it was then, and else null. */
  uint64_t body;               /**< Only for ISOHULL_BODY_BURIED. */
} IsohullSceneEvent;

/** A result: events, oldest first. Their debris is freed with them. */
typedef struct IsohullSceneEvents {
  const IsohullSceneEvent* events;
  size_t count;
} IsohullSceneEvents;

/** Call it after each physics step, with that step's length. It follows bodies, settles pieces, and commits
 * what the game did to the world directly. It gives all events since the last update. Release the result with
 * isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_update(IsohullScene* scene, double seconds,
                                               IsohullSceneEvents** events);

/** Keeps the ground round this body ready. Once a scene follows or watches anything, only that ground is in
 * the physics world, and other bodies wait. */
ISOHULL_API IsohullStatus isohull_scene_follow(IsohullScene* scene, uint64_t body);
/** It does nothing to a body that is not followed. */
ISOHULL_API IsohullStatus isohull_scene_unfollow(IsohullScene* scene, uint64_t body);
/** Keeps these areas ready too, such as the view of a camera, in place of those of the last call. */
ISOHULL_API IsohullStatus isohull_scene_watch(IsohullScene* scene, const IsohullRect* areas, size_t count);

/* ---- Pieces ---- */

/** Gives the live pieces by rising id, with their states up to date. Release them with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_pieces(const IsohullScene* scene, IsohullDebrisList** pieces);
/** Gives how many there are. */
ISOHULL_API IsohullStatus isohull_scene_piece_count(const IsohullScene* scene, size_t* count);
/** Makes a handle of one of them, as it is now. */
ISOHULL_API IsohullStatus isohull_scene_piece(const IsohullScene* scene, uint64_t piece,
                                              IsohullDebris** debris);
/** Gives only where it is and how it moves, such as to draw it. */
ISOHULL_API IsohullStatus isohull_scene_piece_state(const IsohullScene* scene, uint64_t piece,
                                                    IsohullDebrisState* state);
/** Gives the body of a piece, or 0 if there is no such piece. */
ISOHULL_API IsohullStatus isohull_scene_body_of(const IsohullScene* scene, uint64_t piece, uint64_t* body);
/** Gives the piece of a body, such as one in a contact, or 0 if it is none. */
ISOHULL_API IsohullStatus isohull_scene_piece_of(const IsohullScene* scene, uint64_t body, uint64_t* piece);

/** Breaks a piece into about this many shards round a point of the world. */
ISOHULL_API IsohullStatus isohull_scene_shatter(IsohullScene* scene, uint64_t piece,
                                                const IsohullPoint* centre, int32_t shards);
/** Cuts a piece along a segment of the world. */
ISOHULL_API IsohullStatus isohull_scene_slice(IsohullScene* scene, uint64_t piece, const IsohullPoint* start,
                                              const IsohullPoint* end);
/** Puts a piece there, such as where a server has it. It ignores the state's `tag`. */
ISOHULL_API IsohullStatus isohull_scene_move(IsohullScene* scene, uint64_t piece,
                                             const IsohullDebrisState* state);
/** Makes a piece ground again now, where it is. */
ISOHULL_API IsohullStatus isohull_scene_settle(IsohullScene* scene, uint64_t piece);
/** Takes a piece away for good, such as one that a player has picked up. */
ISOHULL_API IsohullStatus isohull_scene_remove(IsohullScene* scene, uint64_t piece);

/* ---- Saving and going back ---- */

/** isohull_world_save(), with every piece where it is now. */
ISOHULL_API IsohullStatus isohull_scene_save(IsohullScene* scene);
/** Notes the ground, the pieces and what is followed. It is cheap enough for every frame. */
ISOHULL_API IsohullStatus isohull_scene_snapshot(IsohullScene* scene, IsohullSceneSnapshot** snapshot);
/** It may be null. */
ISOHULL_API void isohull_scene_snapshot_destroy(IsohullSceneSnapshot* snapshot);
/** Undoes everything since a snapshot of this scene, and changes the physics world to match. The game's own
 * bodies stay where they are. */
ISOHULL_API IsohullStatus isohull_scene_restore(IsohullScene* scene, const IsohullSceneSnapshot* snapshot);
/** For an engine that can restore its own state, with the same numbers: put that back to the moment of the
 * snapshot, and then call this. It leaves the physics world alone, so the same calls replay exactly. */
ISOHULL_API IsohullStatus isohull_scene_roll_back(IsohullScene* scene, const IsohullSceneSnapshot* snapshot);
/** Gives a digest of the loaded ground and the pieces, with their places and motion. */
ISOHULL_API IsohullStatus isohull_scene_state_hash(const IsohullScene* scene, uint64_t* hash);

/* ---- Its terrain ---- */

/** Lends its terrain, to ask what was hit, what is held and where the world is. It lasts as long as the
 * scene. */
ISOHULL_API IsohullStatus isohull_scene_terrain(const IsohullScene* scene, const IsohullTerrain** terrain);
/** isohull_terrain_rescue(), such as for a body that the game has just made. */
ISOHULL_API IsohullStatus isohull_scene_rescue(IsohullScene* scene, uint64_t body, double max_distance,
                                               int32_t* has_room);
/** isohull_terrain_shift_origin(), for the pieces too. */
ISOHULL_API IsohullStatus isohull_scene_shift_origin(IsohullScene* scene, const IsohullMeters* new_origin);

#endif
