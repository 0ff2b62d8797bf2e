/** @file
 * Shapes as flat arrays: the result of a bake, or the changes of a commit. */
#ifndef ISOHULL_C_SHAPES_H
#define ISOHULL_C_SHAPES_H

#include "options.h"

/** Holds shapes. A call that takes it without const replaces its content, and reuses its memory. */
typedef struct IsohullShapes IsohullShapes;

/** A closed outline. Outer rings have positive shoelace area, and holes negative. */
typedef struct IsohullContour {
  uint32_t first, count;           /**< In the view's points. The first point is not repeated. */
  uint32_t hull_first, hull_count; /**< The same for its convex hull. A hole has none. */
  int32_t parent;                  /**< The contour that directly encloses it, or -1. */
  int32_t hole;
} IsohullContour;

/** The kinds of a polygon's edges. */
enum {
  ISOHULL_SURFACE = 0,      /**< Part of the outline. */
  ISOHULL_SEAM = 1,         /**< On a tile seam, with solid beyond it. */
  ISOHULL_INTERNAL_EDGE = 2 /**< A cut through the solid. */
};

/** A strictly convex piece of the solid, with positive area. */
typedef struct IsohullPolygon {
  uint64_t id;           /**< A digest of the shape and its tile, and so the same for every player. */
  uint32_t first, count; /**< In the view's points. */
  int32_t column, row;   /**< Its tile, which is (0, 0) in a whole bake. */
  uint8_t edges[8];      /**< The kind of the edge from each point to the next. */
} IsohullPolygon;

/** A stretch of outline. */
typedef struct IsohullChain {
  uint64_t id;             /**< As a polygon's. */
  uint32_t first, count;   /**< In the view's points. */
  int32_t column, row;     /**< Its tile. */
  IsohullPoint prev, next; /**< Ghosts: where the outline comes from, and goes on to. */
  int32_t loop;            /**< A loop does not repeat its first point. */
} IsohullChain;

/** The solid of one outer ring or one tile as triangles, for drawing. */
typedef struct IsohullMesh {
  uint64_t id;           /**< As a polygon's. */
  uint32_t first, count; /**< In the view's points. */
  int32_t column, row;   /**< Its tile. */
  IsohullPoint origin;   /**< The corner of its tile. */
  /** From here on, the view's `mesh_positions` has the same points as `2 * count` floats. */
  uint32_t first_position;
  /** In the view's `mesh_indices`. */
  uint32_t first_index, index_count;
} IsohullMesh;

/** A polygon, a chain or a mesh that an earlier commit added. */
typedef struct IsohullRemoved {
  uint64_t id;         /**< The one that it had. */
  int32_t column, row; /**< Its tile. */
} IsohullRemoved;

/** Its arrays belong to the shapes, and last until those are filled again or destroyed. Apply the changes
 * of a commit in this order: `removed`, and then the polygons, chains and meshes, which are new. */
typedef struct IsohullView {
  uint32_t size;
  const IsohullPoint* points;
  /** For each point of a contour or a chain, the material behind the edge that starts there. Others have 0.
   */
  const uint8_t* edge_materials;
  uint32_t point_count;
  uint32_t edge_material_count; /**< `point_count` with the option `with_materials`, and else 0. */

  const IsohullContour* contours;
  const IsohullPolygon* polygons;
  /** One for each polygon. All are 0 without the option `with_materials`. */
  const uint8_t* polygon_materials;
  const IsohullChain* chains;
  uint32_t contour_count, polygon_count, chain_count;

  const IsohullMesh* meshes;
  /** Vertex buffers: x and y by turns, in px from each mesh's origin. */
  const float* mesh_positions;
  /** Index buffers: three for each triangle, counted from its mesh's first point, with positive area. */
  const uint32_t* mesh_indices;
  uint32_t mesh_count, mesh_position_count, mesh_index_count;

  const IsohullRemoved* removed;
  const IsohullRect* redraw;            /**< The px that may look different, at most one rectangle a tile. */
  const IsohullTileCoord* redraw_tiles; /**< The tile of each rectangle in `redraw`. */
  uint32_t removed_count, redraw_count;
  uint32_t tiles_left; /**< Those that a commit's limit left for later. */
  /** isohull_world_shapes_version() before and after the commit. Both are 0 if no commit made the list. */
  uint64_t from_version, to_version;

  /** Of the shapes that are listed, and the same on every machine. For changes it is the sum of their ids. */
  uint64_t hash;
  /** What `min_area` and fitting left out. Changes count nothing as dropped. */
  uint64_t dropped_shapes;
  double dropped_area; /**< px² */
  /** How many rings have more than `max_points`, because fewer would break the topology. */
  uint64_t rings_over_max_points;
  IsohullRect area;      /**< The part of the field or world that was baked. All 0 for changes. */
  int32_t width, height; /**< Of that field or world. 0 for changes. */
} IsohullView;

/** Makes empty shapes. */
ISOHULL_API IsohullStatus isohull_shapes_create(IsohullShapes** shapes);
/** They may be null. */
ISOHULL_API void isohull_shapes_destroy(IsohullShapes* shapes);
/** Points the view at the shapes. It copies nothing. */
ISOHULL_API IsohullStatus isohull_shapes_view(const IsohullShapes* shapes, IsohullView* view);
/** Gives the options that the shapes were made with, with `level` and `emit` filled in. */
ISOHULL_API IsohullStatus isohull_shapes_options(const IsohullShapes* shapes, IsohullOptions* options);

#endif
