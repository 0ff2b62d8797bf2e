/** @file
 * The frames of a sprite sheet that is in memory. */
#ifndef ISOHULL_C_FRAMES_H
#define ISOHULL_C_FRAMES_H

#include "engine.h"

/** Frames of one size. As in Tiled, the margin lies round them all and the spacing between them. */
typedef struct IsohullGrid {
  int32_t width, height, margin, spacing;
} IsohullGrid;

/** Where a frame is in its sheet. */
typedef struct IsohullFramePlace {
  /** As an atlas gives it: a rotated frame takes `height` columns and `width` rows. */
  IsohullRect rect;
  /** The frame before the packer trimmed it, from the top left corner of what was kept. All 0 if nothing was
   * trimmed. */
  IsohullRect untrimmed;
  int32_t is_rotated; /**< Whether the packer turned it clockwise. */
} IsohullFramePlace;

/** A result: places of frames. */
typedef struct IsohullFramePlaces {
  const IsohullFramePlace* places;
  size_t count;
} IsohullFramePlaces;

/** Lists the frames of a grid on a sheet of that size, row by row. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_grid_frames(int32_t width, int32_t height, const IsohullGrid* grid,
                                              IsohullFramePlaces** result);

/** Bakes each frame alone, many at once, into its own handle: `shapes` has `count` of those. Their points are
 * from the top left of the upright, untrimmed frame. `engine` may be null, and null options
 * stand for those of isohull_options_init_for_sprites(). */
ISOHULL_API IsohullStatus isohull_bake_frames(IsohullEngine* engine, const IsohullField* sheet,
                                              const IsohullOptions* options, const IsohullFramePlace* places,
                                              size_t count, IsohullShapes* const* shapes);

#endif
