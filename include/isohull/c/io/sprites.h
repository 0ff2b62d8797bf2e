/** @file
 * Collision shapes for sprites in files: single pictures, folders, grids and atlases. See docs/art.md. */
#ifndef ISOHULL_C_IO_SPRITES_H
#define ISOHULL_C_IO_SPRITES_H

#include "../frames.h"
#include "image.h"

/** Sheets and their frames. */
typedef struct IsohullSprites IsohullSprites;

/** For each member, 0 is the default. With neither a grid nor an atlas, a picture is one frame. */
typedef struct IsohullSheetOptions {
  uint32_t size;
  int32_t drops_colours; /**< Makes reading quicker, and a contact sheet grey. */
  IsohullGrid grid;
  const IsohullImageOptions* image; /**< Here ISOHULL_AUTO means alpha. */
  const char* atlas; /**< The path of TexturePacker's or Aseprite's JSON, for a single picture. */
} IsohullSheetOptions;

/** One frame of a sheet. */
typedef struct IsohullFrame {
  const char* name; /**< No two frames that were read together have the same. */
  IsohullFramePlace place;
} IsohullFrame;

/** One picture. */
typedef struct IsohullSheet {
  const char* path;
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

/** Each path is a picture, an atlas named .json, or a folder, of which all pictures are read. A bad file does
 * not make the call fail, but is listed among the failures. `engine` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_sprites_read(IsohullEngine* engine, const char* const* paths, size_t count,
                                               const IsohullSheetOptions* options, IsohullSprites** sprites);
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

/** The JSON of the command line. Release this and the following contents with isohull_free(). */
ISOHULL_API IsohullStatus isohull_sprites_to_json(const IsohullSprites* sprites, IsohullBytes** content);
/** A contact sheet: each frame with its name, and its shapes on top. */
ISOHULL_API IsohullStatus isohull_sprites_to_svg(const IsohullSprites* sprites, IsohullBytes** content);
/** The same without the names. */
ISOHULL_API IsohullStatus isohull_sprites_to_png(const IsohullSprites* sprites, IsohullBytes** content);
/** A Godot 4 scene of that name, with a body for each frame that has shapes. */
ISOHULL_API IsohullStatus isohull_sprites_to_godot(const IsohullSprites* sprites, const char* name,
                                                   IsohullBytes** content);
/** The same bodies for Phaser's Matter physics. */
ISOHULL_API IsohullStatus isohull_sprites_to_matter(const IsohullSprites* sprites, IsohullBytes** content);
/** A Tiled tileset with collision objects. It refers to the pictures from `path`, where it will be saved. */
ISOHULL_API IsohullStatus isohull_sprites_to_tileset(const IsohullSprites* sprites, const char* path,
                                                     IsohullBytes** content);

#endif
