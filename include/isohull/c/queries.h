/** @file
 * Asking where the ground is. See docs/worlds.md. Finding nothing is not a failure. */
#ifndef ISOHULL_C_QUERIES_H
#define ISOHULL_C_QUERIES_H

#include "world.h"

/** The surface of a world or of a bake. Its queries find nothing in tiles that are not committed, and nothing
 * for a NaN or a negative size. A query of a world's surface counts as a const call on that world. */
typedef struct IsohullSurface IsohullSurface;

/** The `shape` or `polygon` of a hit that has none. */
#define ISOHULL_NO_SHAPE UINT64_MAX

/** Where a query met the surface. If it found nothing, all members but the size are 0. */
typedef struct IsohullHit {
  uint32_t size;
  int32_t found;
  IsohullPoint point;  /**< On the surface. */
  IsohullPoint normal; /**< Unit, out of the solid. */
  double fraction;     /**< Of the way from a cast's start to its end. Other queries leave it 0. */
  double distance;     /**< How far a cast got, or how far the surface is from the point asked about. */
  /** In a world, the id of the chain, or without chains, of the polygon. In a bake, the index of the chain,
   * or without chains, of the contour. */
  uint64_t shape;
  uint64_t polygon;    /**< The id or the index of the polygon behind the surface. */
  int32_t column, row; /**< Its tile. */
  uint32_t material;   /**< Of the ground there. */
} IsohullHit;

/** Lends the surface of a world, which follows its commits and lasts as long as it does. Do not destroy it.
 */
ISOHULL_API IsohullStatus isohull_world_surface(const IsohullWorld* world, const IsohullSurface** surface);
/** Indexes a bake that has chains or contours, or the shapes of debris. It copies what it needs. */
ISOHULL_API IsohullStatus isohull_surface_create(const IsohullShapes* shapes, IsohullSurface** surface);
/** It may be null. */
ISOHULL_API void isohull_surface_destroy(IsohullSurface* surface);

/* The queries of a surface, such as isohull_surface_ray_cast(), are in queries.generated.h. */

/* ---- Queries of a world's samples, as edited so far ---- */

enum { ISOHULL_EMPTY = -1, ISOHULL_NOT_LOADED = -2 };

/** Sets `ground` to the material at that place, to ISOHULL_EMPTY or to ISOHULL_NOT_LOADED. */
ISOHULL_API IsohullStatus isohull_world_ground_at(const IsohullWorld* world, double x, double y,
                                                  int32_t* ground);
/** Finds the point itself if it is empty, or else the nearest centre of an empty sample, up to 4,096 px away.
 * It sets `found` to 0 or 1, and the point only with 1. */
ISOHULL_API IsohullStatus isohull_world_nearest_empty(const IsohullWorld* world, const IsohullPoint* from,
                                                      double max_distance, int32_t* found,
                                                      IsohullPoint* point);

/** All that lies within `radius` of a convex polygon. With one point it is a circle, and with two a capsule.
 */
typedef struct IsohullRoundedPolygon {
  double radius;
  const IsohullPoint* points;
  size_t count;
} IsohullRoundedPolygon;

/** Finds the shortest move, in whole px and up to 1,024, that takes all parts of a body clear of the ground.
 * It sets `found` to 0 or 1, and the move only with 1. */
ISOHULL_API IsohullStatus isohull_world_nearest_room(const IsohullWorld* world,
                                                     const IsohullRoundedPolygon* parts, size_t count,
                                                     double max_distance, int32_t* found, IsohullPoint* move);

#endif
