/** @file
 * What all parts of the C API share: errors, results, coordinates and fields. */
#ifndef ISOHULL_C_BASE_H
#define ISOHULL_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define ISOHULL_LINKAGE extern "C"
#else
#define ISOHULL_LINKAGE
#endif

#if defined(ISOHULL_C_EXPORTS) && defined(_WIN32)
#define ISOHULL_API ISOHULL_LINKAGE __declspec(dllexport)
#elif defined(ISOHULL_C_EXPORTS)
#define ISOHULL_API ISOHULL_LINKAGE __attribute__((visibility("default")))
#else
#define ISOHULL_API ISOHULL_LINKAGE
#endif

/** ISOHULL_OK, or the kind of failure. */
typedef int32_t IsohullStatus;
enum {
  ISOHULL_OK = 0,               /**< Not a failure. */
  ISOHULL_INVALID_ARGUMENT = 1, /**< A pointer is null, or a value is outside its range. */
  ISOHULL_TOO_LARGE = 2,        /**< The input is past a documented limit. */
  ISOHULL_DEGENERATE = 3,       /**< The points enclose no area. */
  ISOHULL_UNSUPPORTED = 4,      /**< This machine or build cannot do what was asked. */
  ISOHULL_CANCELLED = 5,        /**< The caller asked for the work to stop. */
  ISOHULL_OUT_OF_MEMORY = 6,    /**< The library could not get the memory that it needed. */
  ISOHULL_IO = 7,               /**< A file could not be read or written. */
  ISOHULL_CORRUPT = 8,          /**< A file or a message is not what its format requires. */
  ISOHULL_INTERNAL = 100        /**< A fault in the library, or a C++ exception from a callback. */
};

/** The message of this thread's latest failure. It lasts until its next one. */
ISOHULL_API const char* isohull_error(void);
/** Such as "0.2.0". The text is static. */
ISOHULL_API const char* isohull_version(void);
/** 1 if this build has the image and file library, and 0 if it was made with ISOHULL_IO off. */
ISOHULL_API int32_t isohull_has_io(void);
/** Releases a result and all that it points to, on any thread. It may be null. It is not for handles. */
ISOHULL_API void isohull_free(void* result);

/** In px, with y down. */
typedef struct IsohullPoint {
  double x, y;
} IsohullPoint;

/** Whole pixels, and so a rectangle of samples. */
typedef struct IsohullRect {
  int32_t x, y, width, height;
} IsohullRect;

/** Names the tile whose samples start at (column, row) times the size of a tile. */
typedef struct IsohullTileCoord {
  int32_t column, row;
} IsohullTileCoord;

/** A result: bytes or text. */
typedef struct IsohullBytes {
  const char* data; /**< A 0 follows the last byte, so that text is a C string. */
  size_t length;
} IsohullBytes;

/** A result: tiles. */
typedef struct IsohullTileList {
  const IsohullTileCoord* tiles;
  size_t count;
} IsohullTileList;

enum { ISOHULL_UINT8 = 0, ISOHULL_UINT16 = 1, ISOHULL_FLOAT32 = 2 };
enum { ISOHULL_MAX_FIELD_SIDE = 4194304 };

/** A `row_stride` that makes every row the first. */
#define ISOHULL_SAME_ROW INT64_MIN

/** A grid of samples that stays in your memory. Sample (x, y) is `samples[y * row_stride + x *
 * sample_stride]`, and sits at (x + 0.5, y + 0.5) px. */
typedef struct IsohullField {
  uint32_t size;
  int32_t type; /**< ISOHULL_UINT8, ISOHULL_UINT16 or ISOHULL_FLOAT32. */
  const void* samples;
  int32_t width, height;
  /** In samples, not bytes. They may be negative. 0 means no padding. */
  int64_t row_stride, sample_stride;
  /** A material for each sample, as a uint8 field of the same width and height. It may be null. */
  const struct IsohullField* materials;
  /** With `has_level`: a level of its own, which counts unless the options set one. */
  double level;
  int32_t has_level;
  /** For a world: the picture, with red, green, blue and straight alpha for each sample. It may be null. */
  const uint8_t* colours;
  /** From one of its rows to the next, in bytes. It may be negative. 0 means no padding. */
  int64_t colour_stride;
} IsohullField;

#endif
