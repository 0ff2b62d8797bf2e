/** @file
 * Everything that decides the geometry of a bake or a world. */
#ifndef ISOHULL_C_OPTIONS_H
#define ISOHULL_C_OPTIONS_H

#include "options.generated.h"

/** Sets the defaults, which null options also stand for. `size` is the struct's sizeof. */
ISOHULL_API void isohull_options_init(IsohullOptions* options, size_t size);
/** The same with the defaults for sprites: sharp contours and polygons. */
ISOHULL_API void isohull_options_init_for_sprites(IsohullOptions* options, size_t size);
/** Checks options as a bake does. They may be null. */
ISOHULL_API IsohullStatus isohull_options_validate(const IsohullOptions* options);

/** Describes one member of IsohullOptions, for a binding or a settings panel. Its texts are static. */
typedef struct IsohullOptionRow {
  uint32_t size;
  uint32_t offset;     /**< Of the member, in bytes. */
  double least, most;  /**< Its range. */
  const char* name;    /**< The same in every language. */
  const char* help;    /**< One line. */
  int32_t is_real;     /**< 1 for a double, and 0 for an integer of 32 bits. */
  int32_t zero_is_off; /**< Whether 0 is allowed too, and turns the option off. */
  int32_t is_stored;   /**< Whether a world file keeps it. */
} IsohullOptionRow;

/** How many options this library has. */
ISOHULL_API uint32_t isohull_option_count(void);
/** Describes the option of that index, from 0. */
ISOHULL_API IsohullStatus isohull_option_row(uint32_t index, IsohullOptionRow* row);
/** Gives the static name of one list, such as "chains". */
ISOHULL_API IsohullStatus isohull_list_name(uint32_t list, const char** name);
/** Gives the static name of an outline style, such as "sharp". */
ISOHULL_API IsohullStatus isohull_outline_name(int32_t outline, const char** name);

#endif
