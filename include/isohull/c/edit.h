/** @file
 * Edits of a world. They are rounded to 1/256 px, and do the same on every machine. */
#ifndef ISOHULL_C_EDIT_H
#define ISOHULL_C_EDIT_H

#include "base.h"

enum { ISOHULL_CARVE = 0, ISOHULL_FILL = 1 };

/** The kinds of brush. */
enum {
  ISOHULL_CIRCLE = 0,
  ISOHULL_CAPSULE = 1,
  ISOHULL_POLYGON = 2,
  ISOHULL_STAMP = 3,
  /** Exactly the pixels between two corners, which are whole numbers. It is decoded as a stamp. */
  ISOHULL_RECTANGLE = 4
};

/** Members that the brush does not use may be 0. No coordinate or radius may be over 8,000,000 px. */
typedef struct IsohullEdit {
  uint32_t size;
  int32_t operation; /**< ISOHULL_CARVE or ISOHULL_FILL. */
  int32_t shape;     /**< The kind of brush. */
  uint32_t material; /**< What a fill makes new ground of, 0 to 255. */
  /** The centre, a capsule's first end, or the top left corner of a stamp or a rectangle. */
  IsohullPoint at;
  IsohullPoint to; /**< A capsule's other end, or a rectangle's bottom right corner. */
  double radius;
  const IsohullPoint* points; /**< Of a polygon: 3 to 4,096, in either direction. */
  uint32_t point_count;
  const IsohullField* stamp; /**< A uint8 image, whose samples over 127.5 are the shape. */
  const uint8_t* spared;     /**< Materials that a carve leaves alone. */
  uint32_t spared_count;
} IsohullEdit;

/** Areas in px², counted as samples that changed side. */
typedef struct IsohullEditReport {
  uint32_t size;
  IsohullRect changed; /**< Holds every sample that changed at all. Its size is 0 if none did. */
  uint64_t added;
  uint64_t removed[256]; /**< By material. */
} IsohullEditReport;

/** Encodes an edit as portable bytes with a checksum: about 15 for a circle. It sets `length`, and writes the
 * bytes unless they are null. Too little `room` sets `length` too, and gives ISOHULL_INVALID_ARGUMENT. */
ISOHULL_API IsohullStatus isohull_edit_encode(const IsohullEdit* edit, void* bytes, size_t room,
                                              size_t* length);
/** Damaged bytes give ISOHULL_CORRUPT. Release the edit with isohull_free(). */
ISOHULL_API IsohullStatus isohull_edit_decode(const void* bytes, size_t length, IsohullEdit** edit);

#endif
