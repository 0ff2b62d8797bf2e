/** @file
 * Everything that decides the geometry of a bake or a world. */
#ifndef ISOHULL_C_OPTIONS_H
#define ISOHULL_C_OPTIONS_H

#include "base.h"

/** The lists of shapes that a bake can give. */
enum {
  ISOHULL_CONTOURS = 1,
  ISOHULL_HULLS = 2, /**< Hulls are part of their contours, so this implies those. */
  ISOHULL_POLYGONS = 4,
  ISOHULL_CHAINS = 8,
  ISOHULL_TRIANGLES = 16 /**< For drawing. */
};

/** How the outline runs between solid and empty samples. */
enum {
  ISOHULL_SMOOTH = 0, /**< For density fields and soft edges. */
  ISOHULL_SHARP = 1,  /**< For drawn art: square corners stay square. */
  ISOHULL_BLOCKY = 2  /**< For tile worlds: it follows the edges of the solid pixels. */
};

/** Start with isohull_options_init(), because not every default is 0. */
typedef struct IsohullOptions {
  uint32_t size;
  /** A sample above this is solid. NaN stands for 127.5 in uint8, 32767.5 in uint16 and 0 in floats. */
  double level;
  int32_t invert;  /**< Makes samples below the level solid instead. */
  double epsilon;  /**< How far the outline may move when it is simplified, in px. */
  double min_area; /**< Rings that enclose fewer px² are dropped. */
  /** Lists joined with |. 0 gives contours and hulls, or with `per_tile`, chains and polygons. */
  uint32_t emit;
  int32_t per_tile;           /**< Cuts shapes at tile seams, as a world always does. */
  int32_t tile;               /**< The side of a tile, 1 to 4096 px. */
  int32_t max_vertices;       /**< Of a convex polygon, 3 to 8. */
  double pixels_per_meter;    /**< Fits polygons and chains to Box2D at this scale. 0 leaves them exact. */
  int32_t max_chain_vertices; /**< Splits longer chains. 0 never does. */
  int32_t outline;            /**< ISOHULL_SMOOTH, ISOHULL_SHARP or ISOHULL_BLOCKY. */
  int32_t with_materials;     /**< Gives each edge and polygon the material behind it. */
  int32_t max_points;         /**< Of a ring, where topology allows. 0 sets no limit. Not with `per_tile`. */
} IsohullOptions;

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
