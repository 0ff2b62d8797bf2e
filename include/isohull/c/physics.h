/** @file
 * Shapes as the float metres that a physics engine takes. They must have been made with the option
 * `pixels_per_meter`. With `y_up` the picture is mirrored and the order of points is reversed, so that its
 * top stays on top and shapes stay counter-clockwise. */
#ifndef ISOHULL_C_PHYSICS_H
#define ISOHULL_C_PHYSICS_H

#include "shapes.h"

/** A place in the physics world. */
typedef struct IsohullMeters {
  float x, y;
} IsohullMeters;

/** Where a field is in the physics world. A null pointer to one stands for y up, and an origin of (0, 0). */
typedef struct IsohullPlacement {
  uint32_t size;
  int32_t y_up;
  IsohullPoint origin; /**< Of the field's top left corner, in metres. */
} IsohullPlacement;

/** The strength of a material that no blast harms. */
enum { ISOHULL_UNBREAKABLE = 256 };

/** How one material behaves. */
typedef struct IsohullMaterial {
  uint32_t material; /**< Its number, 0 to 255. */
  float friction, restitution;
  float density; /**< kg/m² */
  /** In a scene, the power that the blasts on it must add up to: up to 255, or ISOHULL_UNBREAKABLE. 0 stands
   * for 1. */
  int32_t strength;
} IsohullMaterial;

/** A convex polygon in metres. */
typedef struct IsohullPolygonShape {
  const IsohullMeters* points;
  uint32_t count;
  uint32_t material;
} IsohullPolygonShape;

/** A chain in metres. */
typedef struct IsohullChainShape {
  const IsohullMeters* points;
  /** That of each edge: one for each point of a loop, and one fewer for an open chain. It is null without
   * the option `with_materials`. */
  const uint8_t* materials;
  IsohullMeters prev, next;
  uint32_t count;
  int32_t loop;
} IsohullChainShape;

/** A result: chains in metres. */
typedef struct IsohullChainShapes {
  const IsohullChainShape* chains;
  size_t count;
} IsohullChainShapes;

/** What a physics engine needs to move a body. */
typedef struct IsohullMass {
  float mass;           /**< kg */
  IsohullMeters centre; /**< From the body's position. */
  float inertia;        /**< About `centre`, in kg m². */
} IsohullMass;

/** The shapes of one body, relative to its position. */
typedef struct IsohullBody {
  IsohullPoint pivot; /**< Its position in the field, in px. */
  IsohullMeters position;
  IsohullMass unit_mass; /**< That of its polygons at a density of 1. All 0 for terrain. */
  const IsohullPolygonShape* polygons;
  const IsohullChainShape* chains;
  uint32_t polygon_count, chain_count;
} IsohullBody;

/** A result: bodies. */
typedef struct IsohullBodies {
  const IsohullBody* bodies;
  size_t count;
  uint64_t dropped_shapes; /**< What the bake left out. */
  double dropped_area;     /**< px² */
} IsohullBodies;

/** What a movable body is made of. */
enum {
  ISOHULL_BODY_PIECES = 0, /**< The polygons, which the bake must have. */
  ISOHULL_BODY_HULL = 1    /**< One polygon round all the contours, which the bake must have. */
};

/** Writes a polygon of a bake or of changes as x, y pairs in metres from its tile's corner. `room` counts
 * floats, and 16 are always enough. */
ISOHULL_API IsohullStatus isohull_polygon_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up,
                                                 float* xy, size_t room);
/** The same for a chain. It has two pairs more than its `count`, because its ghosts come first and last. */
ISOHULL_API IsohullStatus isohull_chain_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up,
                                               float* xy, size_t room);
/** The same chain with its materials. Release it with isohull_free(). */
ISOHULL_API IsohullStatus isohull_chain_shape(const IsohullShapes* shapes, uint32_t index, int32_t y_up,
                                              IsohullChainShape** result);
/** Gives chains of one material each, with correct ghosts, for an engine that has one friction for a whole
 * chain. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_split_by_material(const IsohullChainShape* chain,
                                                    IsohullChainShapes** result);

/** Gives static bodies for a bake: one for each tile that has shapes, or one for a whole bake. `lists` is
 * ISOHULL_POLYGONS, ISOHULL_CHAINS or both. `placement` may be null. Release the result with isohull_free().
 */
ISOHULL_API IsohullStatus isohull_to_terrain(const IsohullShapes* shapes, uint32_t lists,
                                             const IsohullPlacement* placement, IsohullBodies** result);
/** Checks those arguments, given the options of the bake or world. `options` and `placement` may be null. */
ISOHULL_API IsohullStatus isohull_check_terrain(const IsohullOptions* options, uint32_t lists,
                                                const IsohullPlacement* placement);

/** Gives a bake as one body whose pivot is its centroid. `outline` is ISOHULL_BODY_PIECES or
 * ISOHULL_BODY_HULL. A speck gives ISOHULL_DEGENERATE. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_to_body(const IsohullShapes* shapes, int32_t outline, int32_t y_up,
                                          IsohullBodies** result);
/** A bake and isohull_to_body() in one call. It ignores the options `emit` and `per_tile`. */
ISOHULL_API IsohullStatus isohull_bake_sprite(const IsohullField* field, const IsohullOptions* options,
                                              int32_t outline, int32_t y_up, IsohullBodies** result);

/** Checks that friction and restitution are at least 0, that density is over 0, and that no material is
 * listed twice. Unless `options` is null, shapes made with them must also have materials. */
ISOHULL_API IsohullStatus isohull_check_materials(const IsohullMaterial* table, size_t count,
                                                  const IsohullOptions* options);
/** Gives the mass of a body that was baked from these samples and their materials with these options. Every
 * solid sample counts, so a heavy core does too. Materials that the table does not list have `usual_density`.
 */
ISOHULL_API IsohullStatus isohull_weigh(const IsohullBody* body, const IsohullField* samples,
                                        const IsohullOptions* options, int32_t y_up,
                                        const IsohullMaterial* table, size_t count, float usual_density,
                                        IsohullMass* mass);

/** From a place in the field to the physics world. `placement` may be null. */
ISOHULL_API IsohullStatus isohull_to_meters(const IsohullPoint* pixels, double pixels_per_meter,
                                            const IsohullPlacement* placement, IsohullMeters* meters);
/** And back. `placement` may be null. */
ISOHULL_API IsohullStatus isohull_to_pixels(const IsohullMeters* meters, double pixels_per_meter,
                                            const IsohullPlacement* placement, IsohullPoint* pixels);

#endif
