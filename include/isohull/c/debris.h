/** @file
 * Ground that has come loose from a world. See docs/scene.md. */
#ifndef ISOHULL_C_DEBRIS_H
#define ISOHULL_C_DEBRIS_H

#include "world.h"

/** One connected piece of ground. Its samples and shapes never change, and are measured in its own px. */
typedef struct IsohullDebris IsohullDebris;

/** What holds ground in place. Start with isohull_anchors_init(). Ground that touches a tile which is not
 * loaded stays until that is. */
typedef struct IsohullAnchors {
  uint32_t size;
  int32_t max_side;  /**< Ground that is wider or taller stays. 1 to 16,384 px, which is the default. */
  uint64_t max_area; /**< So does ground of more samples, by default 33,554,432. */
  /** Which edges of the world hold ground: by default, all but the top. */
  int32_t left_edge, right_edge, top_edge, bottom_edge;
  const uint8_t* materials; /**< Materials that hold ground. */
  size_t material_count;
  const IsohullRect* regions; /**< Ground with a sample in any of these is held. */
  size_t region_count;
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
  /** Whether a piece that was broken goes on as one of these, in the same px, so that its body can be kept.
   */
  int32_t has_kept;
  size_t kept; /**< The index of that one. */
} IsohullDebrisList;

/** Takes out the ground that the edits since the snapshot have cut off. This is an edit too. `engine` and
 * `anchors` may be null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_world_cut_severed(IsohullWorld* world, IsohullEngine* engine,
                                                    const IsohullSnapshot* before,
                                                    const IsohullAnchors* anchors,
                                                    IsohullDebrisList** result);
/** Gives 1 if severed ground waits for tiles, and some have been loaded. Call isohull_world_cut_severed()
 * then, with a new snapshot if nothing was edited. */
ISOHULL_API IsohullStatus isohull_world_has_undecided_ground(const IsohullWorld* world, int32_t* has_any);
/** Takes out all ground in or beside the areas that no anchor holds, even if no edit has touched it, except a
 * large island that is most of the world's ground. `engine` and `anchors` may be null. */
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

/** Where its samples are. */
typedef struct IsohullDebrisExtent {
  uint32_t size;
  int32_t has_colours;   /**< Whether its world had colours when it was cut, or it has been painted since. */
  int32_t width, height; /**< Of its fields and its texture. */
  IsohullRect bounds;    /**< The part of them that holds the solid samples. */
  IsohullPoint centroid;
  double area;    /**< px² */
  double inertia; /**< About the centroid, in px⁴. */
} IsohullDebrisExtent;

/** Gives that. Unlike the hull, the fields and the shapes, it costs nothing for a large piece. */
ISOHULL_API IsohullStatus isohull_debris_extent(const IsohullDebris* debris, IsohullDebrisExtent* extent);

/** A convex part of a piece, in its own px. */
typedef struct IsohullDebrisPolygon {
  uint64_t id; /**< Equal exactly for equal polygons, so it tells which ones a carve has left alone. */
  const IsohullPoint* points;
  uint32_t count;
  uint32_t material; /**< 0 without the option `with_materials`. */
} IsohullDebrisPolygon;

/** The solid samples of one material in a piece, each as a unit square. */
typedef struct IsohullMaterialMass {
  uint32_t material;
  double area; /**< px² */
  IsohullPoint centroid;
  double inertia; /**< About that centroid, in px⁴. */
} IsohullMaterialMass;

/** A result: what a body is made of. */
typedef struct IsohullDebrisBody {
  const IsohullDebrisPolygon* polygons;
  size_t polygon_count;
  const IsohullMaterialMass* masses; /**< By rising material. */
  size_t mass_count;
} IsohullDebrisBody;

/** Gives the polygons and the masses for its body, without a whole bake. Release the result with
 * isohull_free(). */
ISOHULL_API IsohullStatus isohull_debris_body(const IsohullDebris* debris, IsohullDebrisBody** result);
/** Writes red, green, blue and alpha for each pixel of an area of its own px, row by row. Outside the piece
 * is transparent. `room` counts bytes. */
ISOHULL_API IsohullStatus isohull_debris_read_colours(const IsohullDebris* debris, const IsohullRect* area,
                                                      uint8_t* rgba, size_t room);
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
/** And back. */
ISOHULL_API IsohullStatus isohull_debris_to_local(const IsohullDebris* debris, const IsohullPoint* placed,
                                                  IsohullPoint* local);

/** Applies a carve or paint that is placed in the world's px, and gives what remains. Each part keeps the
 * tag, and moves on as that part of the whole did. `engine` and `report` may be null. Release the result with
 * isohull_free(). */
ISOHULL_API IsohullStatus isohull_debris_carve(const IsohullDebris* debris, IsohullEngine* engine,
                                               const IsohullEdit* edit, IsohullEditReport* report,
                                               IsohullDebrisList** result);
/** Breaks it into about so many shards, 1 to 1,024, which are smaller near a centre in the world's px. The
 * same seed gives the same shards. `engine` may be null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_debris_shatter(const IsohullDebris* debris, IsohullEngine* engine,
                                                 const IsohullPoint* centre, int32_t shards, uint64_t seed,
                                                 IsohullDebrisList** result);
/** Cuts it along a segment in the world's px, wherever that passes right through. `engine` may be null.
 * Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_debris_slice(const IsohullDebris* debris, IsohullEngine* engine,
                                               const IsohullPoint* start, const IsohullPoint* end,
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
