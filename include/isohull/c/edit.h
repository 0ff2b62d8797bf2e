/** @file
 * Edits of a world. They are rounded to 1/256 px, and do the same on every machine. */
#ifndef ISOHULL_C_EDIT_H
#define ISOHULL_C_EDIT_H

#include "edit.generated.h"

enum { ISOHULL_CARVE = 0, ISOHULL_FILL = 1, ISOHULL_PAINT = 2 };

/** Areas in px², counted as samples that changed side. */
typedef struct IsohullEditReport {
  uint32_t size;
  IsohullRect changed;   /**< Holds every sample that changed at all. Its size is 0 if none did. */
  uint64_t added;        /**< The area that became solid. */
  uint64_t removed[256]; /**< By material. */
  uint64_t damaged;      /**< Ground that a carve hit and that has not yet given way. */
} IsohullEditReport;

/** Encodes an edit as portable bytes with a checksum: about 15 for a circle. It sets `length`, and writes the
 * bytes unless they are null. Too little `room` sets `length` too, and gives ISOHULL_INVALID_ARGUMENT. */
ISOHULL_API IsohullStatus isohull_edit_encode(const IsohullEdit* edit, void* bytes, size_t room,
                                              size_t* length);
/** Damaged bytes give ISOHULL_CORRUPT. Release the edit with isohull_free(). */
ISOHULL_API IsohullStatus isohull_edit_decode(const void* bytes, size_t length, IsohullEdit** edit);

#endif
