/** @file
 * Simplifying, wrapping and decomposing free points. These take any finite doubles, in any unit. */
#ifndef ISOHULL_C_POINTS_H
#define ISOHULL_C_POINTS_H

#include "base.h"

/** An open line, or a ring that does not repeat its first point. */
typedef struct IsohullLine {
  const IsohullPoint* points;
  uint32_t count;
  int32_t closed;
} IsohullLine;

/** A result: lines, or convex polygons. */
typedef struct IsohullLines {
  const IsohullLine* lines;
  size_t count;
  uint64_t dropped_shapes; /**< What fitting to Box2D left out. */
  double dropped_area;
} IsohullLines;

/** A result: one polygon with what a physics engine needs to know of it. */
typedef struct IsohullConvexPolygon {
  const IsohullPoint* points;  /**< In the order of isohull_convex_hull(). */
  const IsohullPoint* normals; /**< Unit and outward, for the edge from each point. */
  IsohullPoint centroid;
  double area;
  size_t count;
} IsohullConvexPolygon;

/** Ramer-Douglas-Peucker: writes the points that leave no other further than `epsilon` from the line. `kept`
 * needs room for `count` points, and may be `points` itself. It does not guard topology. */
ISOHULL_API IsohullStatus isohull_simplify(const IsohullPoint* points, size_t count, int32_t closed,
                                           double epsilon, IsohullPoint* kept, size_t* kept_count);

/** Flags for isohull_simplify_lines(). */
enum {
  /** No line comes to cross or touch another, and shared points are kept. Lines that already meet anywhere
   * else give ISOHULL_INVALID_ARGUMENT. */
  ISOHULL_KEEP_TOPOLOGY = 1,
  /** A ring may drop its first point too, so that it does not matter where it starts. */
  ISOHULL_ANY_START = 2
};

/** Simplifies lines that belong together, such as a polygon and its holes. Join `flags` with |. Release the
 * result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_simplify_lines(const IsohullLine* lines, size_t count, double epsilon,
                                                 uint32_t flags, IsohullLines** result);

/** Writes the hull with positive area, from the rightmost point, without collinear points. `hull` needs room
 * for `count` points, and may be `points` itself. */
ISOHULL_API IsohullStatus isohull_convex_hull(const IsohullPoint* points, size_t count, IsohullPoint* hull,
                                              size_t* hull_count);

/** Welds and wraps points in metres, and drops the vertices that lose least area until `max_vertices` are
 * left. For Box2D, pass 0.0025 and 8. Points that enclose no area give ISOHULL_DEGENERATE. Release the result
 * with isohull_free(). */
ISOHULL_API IsohullStatus isohull_make_polygon(const IsohullPoint* points, size_t count, double weld_distance,
                                               int32_t max_vertices, IsohullConvexPolygon** result);

/** Cuts a polygon into convex pieces of up to `max_vertices`, 3 to 8. The first ring is its outline, and the
 * others are holes; `closed` is ignored. Rings that cross or touch give ISOHULL_INVALID_ARGUMENT. Unless
 * `pixels_per_meter` is 0, the pieces are fitted to Box2D. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_decompose(const IsohullLine* rings, size_t count, int32_t max_vertices,
                                            double pixels_per_meter, IsohullLines** result);

#endif
