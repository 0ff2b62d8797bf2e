/** @file
 * A scene that owns its physics world, so that players can join at any time and still compute bit for bit.
 * See docs/multiplayer.md. On any other scene, these calls give ISOHULL_INVALID_ARGUMENT. */
#ifndef ISOHULL_C_LOCKSTEP_H
#define ISOHULL_C_LOCKSTEP_H

#include "scene.h"

/** How to make physics worlds, and the game's own bodies. `physics` is the `user` of a world's back end. */
typedef struct IsohullLockstep {
  uint32_t size;
  /** An engine refuses the checkpoints of any other number. isohull's own back ends have those under 100. */
  int32_t engine_number;
  /** It goes to these callbacks, and to the terrain's `on_shape`. */
  void* user;
  /** Fills in the back end of a new, empty physics world, and returns 0 unless it has no room for one. */
  int32_t (*make_world)(void* user, IsohullBackend* backend);
  /** Destroys a world, with the bodies that it still has. During a restart there are two. */
  void (*destroy_world)(void* user, void* physics);
  /** Makes a body of one of your own kinds with its shapes, or gives 0. It is called for each new one, and
   * again at each restart. Its place and velocity are set afterwards. It may be null. */
  uint64_t (*make_body)(void* user, void* physics, uint32_t kind, uint64_t key);
} IsohullLockstep;

/** isohull_scene_create() in a physics world of its own. `options` may be null. */
ISOHULL_API IsohullStatus isohull_scene_create_lockstep(const IsohullLockstep* lockstep, IsohullWorld* world,
                                                        const IsohullSceneOptions* options,
                                                        IsohullScene** scene);
/** Gives the physics world to step. A restart replaces it, so ask again after that. */
ISOHULL_API IsohullStatus isohull_scene_physics(const IsohullScene* scene, void** physics);

/** Adds a body from `make_body`. Its key is the same for every player, and outlasts restarts. */
ISOHULL_API IsohullStatus isohull_scene_add_body(IsohullScene* scene, uint32_t kind,
                                                 const IsohullMeters* position, uint64_t* key);
/** Destroys the body, if there is one. Never destroy it through the physics engine. */
ISOHULL_API IsohullStatus isohull_scene_remove_body(IsohullScene* scene, uint64_t key);
/** Gives the body of a key, or 0 if that was removed. */
ISOHULL_API IsohullStatus isohull_scene_body_of_key(const IsohullScene* scene, uint64_t key, uint64_t* body);

/** One of the game's own bodies. */
typedef struct IsohullKeyedBody {
  uint64_t key, body;
  uint32_t kind;
} IsohullKeyedBody;

/** A result: bodies, in the order in which they were added. */
typedef struct IsohullKeyedBodyList {
  const IsohullKeyedBody* bodies;
  size_t count;
} IsohullKeyedBodyList;

/** Gives the game's own bodies. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_keyed_bodies(const IsohullScene* scene,
                                                     IsohullKeyedBodyList** result);

/** Gives the bodies, the pieces and what is followed, as portable bytes. Players who are in lockstep get the
 * same. Release them with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_checkpoint(IsohullScene* scene, IsohullBytes** checkpoint);
/** Replaces the physics world with one that is made from a checkpoint. Every player must do so between the
 * same two steps, the sender too. The ground and the options must be the sender's. */
ISOHULL_API IsohullStatus isohull_scene_restart(IsohullScene* scene, const void* checkpoint, size_t length);

#endif
