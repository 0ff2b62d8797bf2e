/* The C API, for other languages and engines. Link isohull::c. See docs/c-api.md.
 *
 * - A call that can fail returns a status. After a failure, isohull_error() names the cause.
 * - A struct whose first member is `size` may grow. Set that to its sizeof, or call its init function.
 *   Members named `reserved` must be 0.
 * - Pointers may be null only where that is said. Destroying null does nothing. Text is UTF-8.
 * - Meanings, ranges and the rules for threads are those of the C++ calls of the same names. */
#ifndef ISOHULL_ISOHULL_H
#define ISOHULL_ISOHULL_H

#include <stddef.h>
#include <stdint.h>

#if defined(ISOHULL_C_EXPORTS) && defined(_WIN32)
#define ISOHULL_API __declspec(dllexport)
#elif defined(ISOHULL_C_EXPORTS)
#define ISOHULL_API __attribute__((visibility("default")))
#else
#define ISOHULL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t IsohullStatus;
enum {
  ISOHULL_OK = 0,
  ISOHULL_INVALID_ARGUMENT = 1,
  ISOHULL_TOO_LARGE = 2,
  ISOHULL_DEGENERATE = 3,
  ISOHULL_UNSUPPORTED = 4,
  ISOHULL_CANCELLED = 5,
  ISOHULL_OUT_OF_MEMORY = 6,
  ISOHULL_IO = 7,
  ISOHULL_CORRUPT = 8,
  ISOHULL_INTERNAL = 100
};

/* The message of this thread's latest failure. It lasts until its next one. */
ISOHULL_API const char* isohull_error(void);
ISOHULL_API const char* isohull_version(void);

typedef struct IsohullEngine IsohullEngine;
typedef struct IsohullImage IsohullImage;
typedef struct IsohullShapes IsohullShapes;
typedef struct IsohullWorld IsohullWorld;
typedef struct IsohullSnapshot IsohullSnapshot;
typedef struct IsohullFile IsohullFile;

/* In px, with y down. */
typedef struct IsohullPoint {
  double x, y;
} IsohullPoint;

typedef struct IsohullRect {
  int32_t x, y, width, height;
} IsohullRect;

/* ---- Fields and options ---- */

enum { ISOHULL_UINT8 = 0, ISOHULL_UINT16 = 1, ISOHULL_FLOAT32 = 2 };

typedef struct IsohullField {
  uint32_t size;
  int32_t type;
  const void* samples;
  int32_t width, height;
  /* In samples. 0 means no padding. */
  int64_t row_stride, sample_stride;
} IsohullField;

enum { ISOHULL_CONTOURS = 1, ISOHULL_HULLS = 2, ISOHULL_POLYGONS = 4, ISOHULL_CHAINS = 8 };

typedef struct IsohullOptions {
  uint32_t size;
  uint32_t emit; /* Lists joined with |, or 0 for the usual ones. */
  double level;  /* NaN for the sample type's default. */
  double epsilon;
  double min_area;
  double pixels_per_meter;
  int32_t invert;
  int32_t per_tile;
  int32_t tile;
  int32_t max_vertices;
  int32_t max_chain_vertices;
  int32_t reserved;
} IsohullOptions;

/* Sets the defaults, which a null pointer to options also stands for. */
ISOHULL_API void isohull_options_init(IsohullOptions* options, size_t size);

enum { ISOHULL_AUTO = 0, ISOHULL_ALPHA, ISOHULL_LUMA, ISOHULL_RED, ISOHULL_GREEN, ISOHULL_BLUE };

/* For each member, 0 is the default. */
typedef struct IsohullImageOptions {
  uint32_t size;
  int32_t channel;
  int32_t raw_width, raw_height;
  uint64_t max_pixels;
} IsohullImageOptions;

/* `options` may be null. */
ISOHULL_API IsohullStatus isohull_image_read(const char* path, const IsohullImageOptions* options,
                                             IsohullImage** image);
/* The field lasts as long as the image. Set `field->size` first. */
ISOHULL_API IsohullStatus isohull_image_field(const IsohullImage* image, IsohullField* field, double* level);
ISOHULL_API void isohull_image_destroy(IsohullImage* image);

/* ---- Shapes: the result of a bake, or the changes of a commit ---- */

/* A shape's points are `count` of the view's, from `first` on. */
typedef struct IsohullContour {
  uint32_t first, count;
  uint32_t hull_first, hull_count;
  int32_t parent; /* -1 for none. */
  int32_t hole;
} IsohullContour;

enum { ISOHULL_SURFACE = 0, ISOHULL_SEAM = 1, ISOHULL_INTERNAL_EDGE = 2 };

typedef struct IsohullPolygon {
  uint64_t id;
  uint32_t first, count;
  int32_t column, row;
  uint8_t edges[8];
} IsohullPolygon;

typedef struct IsohullChain {
  uint64_t id;
  uint32_t first, count;
  int32_t column, row;
  IsohullPoint prev, next;
  int32_t loop;
  int32_t reserved;
} IsohullChain;

typedef struct IsohullRemoved {
  uint64_t id;
  int32_t column, row;
} IsohullRemoved;

/* Its arrays last until the shapes are filled again or destroyed. */
typedef struct IsohullView {
  uint32_t size;
  uint32_t point_count, contour_count, polygon_count, chain_count, removed_count, redraw_count;
  uint32_t tiles_left;
  const IsohullPoint* points;
  const IsohullContour* contours;
  const IsohullPolygon* polygons;
  const IsohullChain* chains;
  const IsohullRemoved* removed;
  const IsohullRect* redraw;
  /* Of the shapes that are listed. Changes count nothing as dropped. */
  uint64_t hash;
  uint64_t dropped_shapes;
  double dropped_area;
} IsohullView;

/* Empty. Calls that take it replace its content, and reuse its memory. */
ISOHULL_API IsohullStatus isohull_shapes_create(IsohullShapes** shapes);
ISOHULL_API void isohull_shapes_destroy(IsohullShapes* shapes);
/* Set `view->size` first. */
ISOHULL_API IsohullStatus isohull_shapes_view(const IsohullShapes* shapes, IsohullView* view);

/* A fitted shape as x, y pairs in metres from its tile's corner, in the order that Box2D needs. A polygon has
 * `count` pairs. A chain has two more, because its ghosts come first and last. `room` counts floats. */
ISOHULL_API IsohullStatus isohull_polygon_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up,
                                                 float* xy, size_t room);
ISOHULL_API IsohullStatus isohull_chain_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up,
                                               float* xy, size_t room);

/* ---- Baking ---- */

/* 0 threads for every core. Wherever an engine is taken, null stands for such a one. */
ISOHULL_API IsohullStatus isohull_engine_create(int32_t threads, IsohullEngine** engine);
ISOHULL_API void isohull_engine_destroy(IsohullEngine* engine);

ISOHULL_API IsohullStatus isohull_bake(IsohullEngine* engine, const IsohullField* field,
                                       const IsohullOptions* options, IsohullShapes* shapes);

/* ---- Live worlds ---- */

enum { ISOHULL_CARVE = 0, ISOHULL_FILL = 1 };
enum { ISOHULL_CIRCLE = 0, ISOHULL_CAPSULE = 1, ISOHULL_POLYGON = 2, ISOHULL_STAMP = 3 };

/* Members that the brush does not use may be 0. */
typedef struct IsohullEdit {
  uint32_t size;
  int32_t operation;
  int32_t shape;
  uint32_t material;
  IsohullPoint at; /* The centre, a capsule's first end, or a stamp's top left corner. */
  IsohullPoint to; /* A capsule's other end. */
  double radius;
  const IsohullPoint* points;
  const IsohullField* stamp;
  const uint8_t* spared;
  uint32_t point_count;
  uint32_t spared_count;
} IsohullEdit;

typedef struct IsohullEditReport {
  uint32_t size;
  uint32_t reserved;
  IsohullRect changed;
  uint64_t added;
  uint64_t removed[256];
} IsohullEditReport;

/* The samples are uint8, and are copied. `materials` may be null. */
ISOHULL_API IsohullStatus isohull_world_from_field(const IsohullField* samples, const IsohullField* materials,
                                                   const IsohullOptions* options, IsohullWorld** world);
/* Starts with nothing loaded. The file stays open for as long as the world needs it. A writable file serves
 * one world at a time. */
ISOHULL_API IsohullStatus isohull_world_from_file(IsohullFile* file, IsohullWorld** world);
ISOHULL_API void isohull_world_destroy(IsohullWorld* world);

ISOHULL_API IsohullStatus isohull_world_load(IsohullWorld* world, const IsohullRect* area);
ISOHULL_API IsohullStatus isohull_world_unload_except(IsohullWorld* world, const IsohullRect* areas,
                                                      size_t count);
ISOHULL_API IsohullStatus isohull_world_save(IsohullWorld* world);

/* `report` and `materials` may be null. */
ISOHULL_API IsohullStatus isohull_world_edit(IsohullWorld* world, const IsohullEdit* edit,
                                             IsohullEditReport* report);
ISOHULL_API IsohullStatus isohull_world_write(IsohullWorld* world, int32_t x, int32_t y,
                                              const IsohullField* samples, const IsohullField* materials);
/* Each array has `room` bytes. */
ISOHULL_API IsohullStatus isohull_world_read(const IsohullWorld* world, const IsohullRect* area,
                                             uint8_t* samples, uint8_t* materials, size_t room);

/* 0 tiles for no limit. */
ISOHULL_API IsohullStatus isohull_world_commit(IsohullWorld* world, IsohullEngine* engine, size_t max_tiles,
                                               IsohullShapes* changes);
ISOHULL_API IsohullStatus isohull_world_shapes_in(const IsohullWorld* world, const IsohullRect* area,
                                                  IsohullShapes* shapes);

/* The material, or one of these. */
enum { ISOHULL_EMPTY = -1, ISOHULL_NOT_LOADED = -2 };
ISOHULL_API IsohullStatus isohull_world_ground_at(const IsohullWorld* world, double x, double y,
                                                  int32_t* ground);
/* These set `found` to 0 or 1, and the points only with 1. */
ISOHULL_API IsohullStatus isohull_world_ray_cast(const IsohullWorld* world, const IsohullPoint* from,
                                                 const IsohullPoint* to, int32_t* found, IsohullPoint* point,
                                                 IsohullPoint* normal);
ISOHULL_API IsohullStatus isohull_world_nearest_empty(const IsohullWorld* world, const IsohullPoint* from,
                                                      double max_distance, int32_t* found,
                                                      IsohullPoint* point);

/* A null area means all that is loaded. */
ISOHULL_API IsohullStatus isohull_world_state_hash(const IsohullWorld* world, const IsohullRect* area,
                                                   uint64_t* hash);
/* Sets `length`, and writes the bytes unless they are null. They need at most 16 + 2 * tile * tile. */
ISOHULL_API IsohullStatus isohull_world_encode_tile(const IsohullWorld* world, int32_t column, int32_t row,
                                                    void* bytes, size_t room, size_t* length);
ISOHULL_API IsohullStatus isohull_world_decode_tile(IsohullWorld* world, int32_t column, int32_t row,
                                                    const void* bytes, size_t length);

ISOHULL_API IsohullStatus isohull_world_snapshot(IsohullWorld* world, IsohullSnapshot** snapshot);
ISOHULL_API IsohullStatus isohull_world_restore(IsohullWorld* world, const IsohullSnapshot* snapshot);
ISOHULL_API void isohull_snapshot_destroy(IsohullSnapshot* snapshot);

/* ---- World files ---- */

/* Writes every sample of the area, row by row, and any materials that are not 0. Several threads call it at
 * once. Anything but 0 stops the work. */
typedef int32_t (*IsohullFill)(void* user, const IsohullRect* area, uint8_t* samples, uint8_t* materials);

/* With `fill`, a generator of your own, which `name` names. Without, the built-in one, and `name` is a preset
 * or null for "mixed". */
typedef struct IsohullGenerator {
  uint32_t size;
  uint32_t reserved;
  uint64_t seed;
  const char* name;
  IsohullFill fill;
  void* user;
} IsohullGenerator;

typedef struct IsohullPlan {
  uint32_t size;
  uint32_t reserved;
  IsohullRect bounds;
  IsohullRect region;               /* All 0 for the whole world. */
  int32_t shard_index, shard_count; /* Both 0 for the whole region. */
} IsohullPlan;

typedef struct IsohullSummary {
  uint32_t size;
  uint32_t reserved;
  uint64_t hash;
  uint64_t tiles, stale_tiles, skipped_tiles, polygons, chains;
  uint64_t bytes, unused_bytes, saves;
} IsohullSummary;

ISOHULL_API IsohullStatus isohull_generate(IsohullEngine* engine, const char* path, const IsohullPlan* plan,
                                           const IsohullOptions* options, const IsohullGenerator* generator);
ISOHULL_API IsohullStatus isohull_merge(IsohullEngine* engine, const char* path, const char* const* shards,
                                        size_t count);

/* In these three the generator may be null. To open or compact a file, only one of your own is needed. */
ISOHULL_API IsohullStatus isohull_compact(IsohullEngine* engine, const char* path,
                                          const IsohullGenerator* generator);
ISOHULL_API IsohullStatus isohull_file_create(const char* path, const IsohullRect* bounds,
                                              const IsohullOptions* options,
                                              const IsohullGenerator* generator, IsohullFile** file);
ISOHULL_API IsohullStatus isohull_file_open(const char* path, int32_t writable,
                                            const IsohullGenerator* generator, IsohullFile** file);
/* What was neither flushed nor saved is discarded. */
ISOHULL_API void isohull_file_close(IsohullFile* file);

/* Set the size of each struct first. `options` may be null. */
ISOHULL_API IsohullStatus isohull_file_plan(const IsohullFile* file, IsohullPlan* plan,
                                            IsohullOptions* options);
ISOHULL_API IsohullStatus isohull_file_verify(const IsohullFile* file, IsohullEngine* engine,
                                              IsohullSummary* summary);
ISOHULL_API IsohullStatus isohull_file_shapes(const IsohullFile* file, IsohullEngine* engine,
                                              const IsohullRect* area, IsohullShapes* shapes);

/* Sets `length`, and writes the bytes unless they are null. */
ISOHULL_API IsohullStatus isohull_file_game_data(const IsohullFile* file, int32_t column, int32_t row,
                                                 void* bytes, size_t room, size_t* length);
ISOHULL_API IsohullStatus isohull_file_set_game_data(IsohullFile* file, int32_t column, int32_t row,
                                                     const void* bytes, size_t length);
ISOHULL_API IsohullStatus isohull_file_flush(IsohullFile* file);

#ifdef __cplusplus
}
#endif

#endif
