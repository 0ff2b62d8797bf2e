/** @file
 * Ground that has come loose from a world. See docs/debris.md. */
#ifndef ISOHULL_C_DEBRIS_H
#define ISOHULL_C_DEBRIS_H

#include "world.h"

/** One connected piece of ground. Its samples and shapes never change, and are measured in its own px. */
typedef struct IsohullDebris IsohullDebris;

/** What holds ground in place. Start with isohull_anchors_init(). Ground that touches a tile which is not
 * loaded is always held. */
typedef struct IsohullAnchors {
  uint32_t size;
  int32_t max_side;  /**< Ground that is wider or taller stays. 1 to 16,384 px, and by default 1,024. */
  uint64_t max_area; /**< So does ground of more samples, by default 65,536. */
  /** Which edges of the world hold ground: by default, all but the top. */
  int32_t left_edge, right_edge, top_edge, bottom_edge;
  const uint8_t* materials; /**< Materials that hold ground. */
  size_t material_count;
} IsohullAnchors;

/** Sets the defaults, which null anchors also stand for. `size` is the struct's sizeof. */
ISOHULL_API void isohull_anchors_init(IsohullAnchors* anchors, size_t size);

/** Ground that has come loose, but stays because it is over the anchors' limits. */
typedef struct IsohullLargePiece {
  IsohullRect bounds;
  uint64_t area; /**< In samples. */
} IsohullLargePiece;

/** A result: debris. The pieces are freed with the list, so keep one with isohull_debris_copy(). */
typedef struct IsohullDebrisList {
  const IsohullDebris* const* pieces;
  size_t count;
  const IsohullLargePiece* too_large; /**< Only from isohull_world_cut_severed(). */
  size_t too_large_count;
} IsohullDebrisList;

/** Takes out the ground that the edits since the snapshot have cut off. This is an edit too. `engine` and
 * `anchors` may be null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_world_cut_severed(IsohullWorld* world, IsohullEngine* engine,
                                                    const IsohullSnapshot* before,
                                                    const IsohullAnchors* anchors,
                                                    IsohullDebrisList** result);
/** The same for all ground in or beside the areas that no anchor holds, even if no edit has touched it.
 * `engine` and `anchors` may be null. */
ISOHULL_API IsohullStatus isohull_world_cut_islands(IsohullWorld* world, IsohullEngine* engine,
                                                    const IsohullRect* areas, size_t count,
                                                    const IsohullAnchors* anchors,
                                                    IsohullDebrisList** result);
/** Makes debris part of the ground again, at its pose. This is an edit too. `report` may be null. */
ISOHULL_API IsohullStatus isohull_world_stamp(IsohullWorld* world, const IsohullDebris* debris,
                                              IsohullEditReport* report);

/** Gives the pieces that are live: cut, and neither stamped nor discarded. A save holds them. `engine` may be
 * null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_world_debris(const IsohullWorld* world, IsohullEngine* engine,
                                               IsohullDebrisList** result);
/** Gives a piece up for good. Destroying its handle does not. It does nothing to a piece that is not live. */
ISOHULL_API IsohullStatus isohull_world_discard(IsohullWorld* world, const IsohullDebris* debris);
/** Makes these the live pieces, and discards all others. */
ISOHULL_API IsohullStatus isohull_world_set_debris(IsohullWorld* world, const IsohullDebris* const* pieces,
                                                   size_t count);
/** Makes a piece from isohull_debris_decode() report its carves and its state to this world, as other pieces
 * do. */
ISOHULL_API IsohullStatus isohull_world_track(const IsohullWorld* world, IsohullDebris* debris);

/** Makes a handle of your own, which shares the samples and shapes and has its own state. */
ISOHULL_API IsohullStatus isohull_debris_copy(const IsohullDebris* debris, IsohullDebris** copy);
/** It may be null. */
ISOHULL_API void isohull_debris_destroy(IsohullDebris* debris);

/** Where debris is and how it moves. Keep it up to date before carving, stamping or encoding. */
typedef struct IsohullDebrisState {
  uint32_t size;
  int32_t is_asleep;
  IsohullPoint position; /**< Of its centroid in the world. It starts as the place that it was cut from. */
  double angle;
  IsohullPoint velocity; /**< In px a second. */
  double spin;           /**< In radians a second. */
  uint64_t tag;          /**< The game's own number. */
} IsohullDebrisState;

/** Gives its state. */
ISOHULL_API IsohullStatus isohull_debris_state(const IsohullDebris* debris, IsohullDebrisState* state);
/** Replaces its state, also for the next save of its world. */
ISOHULL_API IsohullStatus isohull_debris_set_state(IsohullDebris* debris, const IsohullDebrisState* state);

/** What never changes. */
typedef struct IsohullDebrisInfo {
  uint32_t size;
  uint32_t hull_count; /**< The points of its convex hull. */
  IsohullPoint centroid;
  double area;    /**< px² */
  double inertia; /**< About the centroid, in px⁴. */
} IsohullDebrisInfo;

/** Gives its measures. */
ISOHULL_API IsohullStatus isohull_debris_info(const IsohullDebris* debris, IsohullDebrisInfo* info);
/** Writes its convex hull. `room` counts points, and must be at least its `hull_count`. */
ISOHULL_API IsohullStatus isohull_debris_hull(const IsohullDebris* debris, IsohullPoint* points, size_t room);
/** Gives its uint8 fields, which have an empty border and last as long as the debris. Either may be null. */
ISOHULL_API IsohullStatus isohull_debris_fields(const IsohullDebris* debris, IsohullField* samples,
                                                IsohullField* materials);
/** Gives a whole bake of its samples: contours, hulls and polygons, and triangles if its world emits them. A
 * speck has no polygons. The shapes may outlive the debris. */
ISOHULL_API IsohullStatus isohull_debris_shapes(const IsohullDebris* debris, IsohullShapes* shapes);
/** Gives the place in the world of a point in its own px. */
ISOHULL_API IsohullStatus isohull_debris_to_world(const IsohullDebris* debris, const IsohullPoint* local,
                                                  IsohullPoint* placed);

/** Applies a carve that is placed in the world's px, and gives what remains. Each part keeps the tag, and
 * moves on as that part of the whole did. `engine` and `report` may be null. Release the result with
 * isohull_free(). */
ISOHULL_API IsohullStatus isohull_debris_carve(const IsohullDebris* debris, IsohullEngine* engine,
                                               const IsohullEdit* edit, IsohullEditReport* report,
                                               IsohullDebrisList** result);

/** Encodes it, with its state, as portable bytes with a checksum. Release them with isohull_free(). */
ISOHULL_API IsohullStatus isohull_debris_encode(const IsohullDebris* debris, IsohullBytes** bytes);
/** Bakes it again. With the bounds and options of the world that it came from, it gets the same shapes.
 * Damaged bytes give ISOHULL_CORRUPT. `engine` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_debris_decode(IsohullEngine* engine, const IsohullRect* bounds,
                                                const IsohullOptions* options, const void* bytes,
                                                size_t length, IsohullDebris** debris);

/** Gives the cosine and the sine. Unlike the standard library's, they are the same on every machine. */
ISOHULL_API IsohullStatus isohull_direction_of(double angle, IsohullPoint* direction);
/** And back. */
ISOHULL_API IsohullStatus isohull_angle_of(const IsohullPoint* direction, double* angle);

#endif
