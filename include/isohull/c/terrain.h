/** @file
 * What keeps any physics engine in step with a world. docs/scene.md has its rules. No call may be made
 * during a physics step, except isohull_terrain_part_of(). */
#ifndef ISOHULL_C_TERRAIN_H
#define ISOHULL_C_TERRAIN_H

#include "backend.h"
#include "debris.h"

/** A static body for each active tile that has shapes. Once its world is destroyed, its calls fail. */
typedef struct IsohullTerrain IsohullTerrain;

/** What a shape in the physics world was made from. */
typedef struct IsohullTerrainPart {
  uint64_t id; /**< Of the polygon or the chain. */
  IsohullTileCoord tile;
  uint32_t material;
} IsohullTerrainPart;

/** Which shapes a terrain makes, and how. Apart from `size`, all 0 gives the defaults. */
typedef struct IsohullTerrainOptions {
  uint32_t size;
  uint32_t lists; /**< ISOHULL_CHAINS, which is the default, ISOHULL_POLYGONS or both. */
  const IsohullPlacement* placement;
  /** For the terrain and its debris. The world needs the option `with_materials`. */
  const IsohullMaterial* materials;
  size_t material_count;
  /** Leaves bodies enabled while their ground is missing, because a static body of yours may carry them. */
  int32_t never_holds_bodies;
  /** May change the settings of each new shape of the terrain. It gets the back end's `user`. */
  void (*on_shape)(void* user, const IsohullTerrainPart* part, IsohullShapeSettings* settings);
} IsohullTerrainOptions;

/** Copies the callbacks into a new terrain, of which no region is active yet. `options` may be null. */
ISOHULL_API IsohullStatus isohull_terrain_create(const IsohullBackend* backend, const IsohullWorld* world,
                                                 const IsohullTerrainOptions* options,
                                                 IsohullTerrain** terrain);
/** Destroys its static bodies, and lets go of the bodies that it holds. It may be null. */
ISOHULL_API void isohull_terrain_destroy(IsohullTerrain* terrain);

/** Keeps shapes for the tiles that the regions touch, and no others. Bodies at tiles that leave are held. */
ISOHULL_API IsohullStatus isohull_terrain_set_active_regions(IsohullTerrain* terrain,
                                                             const IsohullRect* regions, size_t count);
/** Call it with the changes of every commit. It gives the bodies that were buried. It has rescued
 * the dynamic ones, and leaves the kinematic ones where they are. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_terrain_apply(IsohullTerrain* terrain, const IsohullShapes* changes,
                                                IsohullBodyList** buried);

/** Gives 1 if the body is too deep in the ground to be pushed out. */
ISOHULL_API IsohullStatus isohull_terrain_is_buried(const IsohullTerrain* terrain, uint64_t body,
                                                    int32_t* answer);
/** Moves a buried body to the nearest place where it fits, and stops it. Any other is left alone. It gives 0
 * if there is no room within `max_distance` px, and a dynamic body is then held until it is dug out. */
ISOHULL_API IsohullStatus isohull_terrain_rescue(IsohullTerrain* terrain, uint64_t body, double max_distance,
                                                 int32_t* has_room);

/** Disables the bodies that are about to leave the active ground. Call it after each physics step. */
ISOHULL_API IsohullStatus isohull_terrain_hold_strays(IsohullTerrain* terrain);
/** Gives 1 if the body is disabled until its ground is back. */
ISOHULL_API IsohullStatus isohull_terrain_is_held(const IsohullTerrain* terrain, uint64_t body,
                                                  int32_t* answer);
/** Enables a held body at once. */
ISOHULL_API IsohullStatus isohull_terrain_let_go(IsohullTerrain* terrain, uint64_t body);

/** Moves the origin of the whole physics world to this position. */
ISOHULL_API IsohullStatus isohull_terrain_shift_origin(IsohullTerrain* terrain,
                                                       const IsohullMeters* new_origin);
/** Gives where the world is in the physics world, after any shifts. */
ISOHULL_API IsohullStatus isohull_terrain_placement(const IsohullTerrain* terrain,
                                                    IsohullPlacement* placement);
/** Gives what a shape was made from, or 0 in `found` if it is not this terrain's. */
ISOHULL_API IsohullStatus isohull_terrain_part_of(const IsohullTerrain* terrain, uint64_t body,
                                                  uint64_t shape, IsohullTerrainPart* part, int32_t* found);

/** Makes debris a dynamic body at its pose, and with its motion. A speck gives ISOHULL_DEGENERATE. */
ISOHULL_API IsohullStatus isohull_terrain_create_debris_body(IsohullTerrain* terrain,
                                                             const IsohullDebris* debris, uint64_t* body);
/** Sets the pose and the motion of debris from the body that was made of it, and tells its world. */
ISOHULL_API IsohullStatus isohull_terrain_update_debris(const IsohullTerrain* terrain, IsohullDebris* debris,
                                                        uint64_t body);

#endif
