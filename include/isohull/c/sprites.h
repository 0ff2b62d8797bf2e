/** @file
 * Cutting pictures into named frames by a grid or an atlas, and baking those. For files, see io/sprites.h. */
#ifndef ISOHULL_C_SPRITES_H
#define ISOHULL_C_SPRITES_H

#include "frames.h"
#include "image.h"

/** Sheets and their frames. */
typedef struct IsohullSprites IsohullSprites;

/** For each member, 0 is the default. With neither a grid nor an atlas, the picture is one frame. */
typedef struct IsohullSheetCut {
  uint32_t size;
  IsohullGrid grid;
  const IsohullImageOptions* image; /**< Here ISOHULL_AUTO means alpha, if there are several channels. */
  const char* atlas_json;           /**< The text of TexturePacker's or Aseprite's JSON. */
  /** A whole picture has this name, and the frames of a grid have their number after it. It also chooses
   * among an atlas's textures, if there are several. */
  const char* name;
} IsohullSheetCut;

/** One frame of a sheet. */
typedef struct IsohullFrame {
  const char* name; /**< No two frames that were read together have the same. */
  IsohullFramePlace place;
} IsohullFrame;

/** One picture. */
typedef struct IsohullSheet {
  const char* path;           /**< Empty for pixels that were in memory. */
  const IsohullFrame* frames; /**< Those of a grid go row by row, and those of an atlas in its order. */
  size_t frame_count;
  IsohullGrid grid; /**< All 0 if it has none. */
} IsohullSheet;

/** A file that could not be read. */
typedef struct IsohullFailure {
  const char* message; /**< It names the file. */
  IsohullStatus status;
} IsohullFailure;

/** A result: what was read. */
typedef struct IsohullSpritesInfo {
  const IsohullSheet* sheets;
  size_t sheet_count;
  const IsohullFailure* failures;
  size_t failure_count;
  const char* const* pictures; /**< The path of every picture that was asked for, even those that failed. */
  size_t picture_count;
} IsohullSpritesInfo;

/** Makes one sheet of pixels, which it takes as isohull_image_from_pixels() does. An atlas that is not
 * understood or does not fit the picture gives ISOHULL_CORRUPT. `cut` may be null. */
ISOHULL_API IsohullStatus isohull_sprites_from_pixels(const IsohullField* pixels, int32_t channels,
                                                      const IsohullSheetCut* cut, IsohullSprites** sprites);
/** They may be null. */
ISOHULL_API void isohull_sprites_destroy(IsohullSprites* sprites);
/** Lists the sheets, frames and failures. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_sprites_info(const IsohullSprites* sprites, IsohullSpritesInfo** info);
/** Gives a sheet's picture, as a handle for you to destroy. */
ISOHULL_API IsohullStatus isohull_sprites_image(const IsohullSprites* sprites, size_t sheet,
                                                IsohullImage** image);

/** Bakes each frame alone, many at once. `engine` may be null, and null options stand for those of
 * isohull_options_init_for_sprites(). */
ISOHULL_API IsohullStatus isohull_sprites_bake(IsohullEngine* engine, IsohullSprites* sprites,
                                               const IsohullOptions* options);
/** Gives a frame's shapes from the latest bake, or none before the first. They may outlive the sprites. */
ISOHULL_API IsohullStatus isohull_sprites_shapes(const IsohullSprites* sprites, size_t sheet, size_t frame,
                                                 IsohullShapes* shapes);

#endif
