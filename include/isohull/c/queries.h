/** @file
 * Asking where the ground is. See docs/queries.md. Finding nothing is not a failure. */
#ifndef ISOHULL_C_QUERIES_H
#define ISOHULL_C_QUERIES_H

#include "world.h"

/** The surface of a world or of a bake. Its queries find nothing in tiles that are not committed, and nothing
 * for a NaN or a negative size. A query of a world's surface counts as a const call on that world. */
typedef struct IsohullSurface IsohullSurface;

/** The `shape` or `polygon` of a hit that has none. */
#define ISOHULL_NO_SHAPE UINT64_MAX

/** The answer to a query. Without `found`, all after it is 0. */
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
  uint64_t polygon; /**< The id or the index of the polygon behind the surface. */
  int32_t column, row;
  uint32_t material;
} IsohullHit;

/** Lends the surface of a world, which follows its commits and lasts as long as it does. Do not destroy it.
 */
ISOHULL_API IsohullStatus isohull_world_surface(const IsohullWorld* world, const IsohullSurface** surface);
/** Indexes a bake that has chains or contours, or the shapes of debris. It copies what it needs. */
ISOHULL_API IsohullStatus isohull_surface_create(const IsohullShapes* shapes, IsohullSurface** surface);
/** It may be null. */
ISOHULL_API void isohull_surface_destroy(IsohullSurface* surface);

/** Finds where the segment first passes from empty to solid. */
ISOHULL_API IsohullStatus isohull_surface_ray_cast(const IsohullSurface* surface, const IsohullPoint* from,
                                                   const IsohullPoint* to, IsohullHit* hit);
/** Finds where a moving circle first touches the surface. Ground that it touches at the start stops it only
 * if it moves closer. If its centre starts in the ground, this is the nearest surface, at fraction 0. */
ISOHULL_API IsohullStatus isohull_surface_circle_cast(const IsohullSurface* surface, const IsohullPoint* from,
                                                      const IsohullPoint* to, double radius, IsohullHit* hit);
/** Finds the nearest point of the surface. The distance is negative inside the ground. `max_distance` may be
 * INFINITY. */
ISOHULL_API IsohullStatus isohull_surface_nearest(const IsohullSurface* surface, const IsohullPoint* point,
                                                  double max_distance, IsohullHit* hit);
/** Finds the first floor straight down, towards greater y. `max_distance` may be INFINITY. */
ISOHULL_API IsohullStatus isohull_surface_ground_below(const IsohullSurface* surface,
                                                       const IsohullPoint* point, double max_distance,
                                                       IsohullHit* hit);
/** Sets `answer` to 1 if the point is on the solid side of the outline, and else to 0. */
ISOHULL_API IsohullStatus isohull_surface_is_inside(const IsohullSurface* surface, const IsohullPoint* point,
                                                    int32_t* answer);
/** Sets `answer` to 1 if the circle touches the ground or lies in it, and else to 0. */
ISOHULL_API IsohullStatus isohull_surface_overlaps_circle(const IsohullSurface* surface,
                                                          const IsohullPoint* centre, double radius,
                                                          int32_t* answer);
/** The same for a box that is turned about its centre. */
ISOHULL_API IsohullStatus isohull_surface_overlaps_box(const IsohullSurface* surface,
                                                       const IsohullPoint* centre,
                                                       const IsohullPoint* half_size, double angle,
                                                       int32_t* answer);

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
