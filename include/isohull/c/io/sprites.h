/** @file
 * Collision shapes for sprites in files: single pictures, folders, grids and atlases. See docs/art.md. */
#ifndef ISOHULL_C_IO_SPRITES_H
#define ISOHULL_C_IO_SPRITES_H

#include "../sprites.h"
#include "image.h"

/** For each member, 0 is the default. With neither a grid nor an atlas, a picture is one frame. */
typedef struct IsohullSheetOptions {
  uint32_t size;
  int32_t drops_colours; /**< Makes reading quicker, and a contact sheet grey. */
  IsohullGrid grid;
  const IsohullImageOptions* image; /**< Here ISOHULL_AUTO means alpha. */
  const char* atlas; /**< The path of TexturePacker's or Aseprite's JSON, for a single picture. */
} IsohullSheetOptions;

/** Each path is a picture, an atlas named .json, or a folder, of which all pictures are read. A bad file does
 * not make the call fail, but is listed among the failures. `engine` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_sprites_read(IsohullEngine* engine, const char* const* paths, size_t count,
                                               const IsohullSheetOptions* options, IsohullSprites** sprites);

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
