/** @file
 * What is solid in a picture, and baking it. */
#ifndef ISOHULL_C_IMAGE_H
#define ISOHULL_C_IMAGE_H

#include "engine.h"

/** One channel of a picture, with its level. It never changes. */
typedef struct IsohullImage IsohullImage;

/** Which part of a pixel is the sample. */
enum {
  ISOHULL_AUTO = 0, /**< Alpha if any pixel is not opaque, and else luma. */
  ISOHULL_ALPHA = 1,
  ISOHULL_LUMA = 2,
  ISOHULL_RED = 3,
  ISOHULL_GREEN = 4,
  ISOHULL_BLUE = 5,
  ISOHULL_INDEX = 6, /**< Its place in the palette, or in a grey picture, its value. */
  ISOHULL_KEY = 7    /**< 0 for the background's colour, and 255 for any other. */
};

/** Gives the static name of a channel, such as "alpha". */
ISOHULL_API IsohullStatus isohull_channel_name(int32_t channel, const char** name);

/** How the background's colour is chosen. */
enum { ISOHULL_NO_KEY = 0, ISOHULL_KEY_TOP_LEFT = 1, ISOHULL_KEY_RGB = 2 };

/** For each member, 0 is the default. */
typedef struct IsohullImageOptions {
  uint32_t size;
  int32_t channel;
  int32_t raw_width, raw_height; /**< The size of a file of raw samples, which has no header. */
  uint64_t max_pixels;           /**< A file that claims more is refused. The default is 2^32. */
  double level;                  /**< With `has_level`: in the picture's own values. */
  double no_data;                /**< With `has_no_data`: samples of this value are empty. */
  int32_t has_level, has_no_data;
  int32_t key;      /**< Anything but ISOHULL_NO_KEY takes the place of `channel`. */
  uint32_t key_rgb; /**< With ISOHULL_KEY_RGB: the colour, as 0xRRGGBB. */
  IsohullRect crop; /**< The part to read. All 0 for the whole picture. */
  /** Makes these palette indices 255, and all others 0. */
  const int32_t* solid_indices;
  /** The opposite: makes these 0, and all others 255. */
  const int32_t* empty_indices;
  /** The path of a picture of the same size, whose palette indices or grey values are the materials. */
  const char* materials;
  uint32_t solid_index_count, empty_index_count;
  int32_t keeps_colours; /**< Also keeps the picture's colours, for a world. */
} IsohullImageOptions;

/** Takes the samples from pixels of 1 to 4 `channels`: grey, grey and alpha, RGB or RGBA. `pixels` is the
 * field of the first channel, whose `sample_stride` of 0 here stands for `channels`. The values tell the
 * level, whatever their type, as docs/formats.md describes. If they do not and the options give none, the
 * result is ISOHULL_INVALID_ARGUMENT. `options` may be null. */
ISOHULL_API IsohullStatus isohull_image_from_pixels(const IsohullField* pixels, int32_t channels,
                                                    const IsohullImageOptions* options, IsohullImage** image);
/** Copies a field of any type. A level of NaN stands for the one that a file of those samples would get. */
ISOHULL_API IsohullStatus isohull_image_from_field(const IsohullField* field, double level,
                                                   IsohullImage** image);
/** Gives the same picture as a world takes it: uint8 samples, whose level is 127.5. Pass the world's option
 * `invert`. */
ISOHULL_API IsohullStatus isohull_image_to_bytes(const IsohullImage* image, int32_t invert,
                                                 IsohullImage** converted);
/** It may be null. */
ISOHULL_API void isohull_image_destroy(IsohullImage* image);

/** Gives its samples, which last as long as the image and have its level as their own, and that level. */
ISOHULL_API IsohullStatus isohull_image_field(const IsohullImage* image, IsohullField* field, double* level);

/** Where an image lies on a map. */
typedef struct IsohullGeoreference {
  IsohullPoint origin;      /**< The place of its top left corner. */
  IsohullPoint right, down; /**< One pixel each way, in the map's units. */
  int32_t epsg;             /**< The code of the map's coordinate system, or 0. */
} IsohullGeoreference;

/** A result: how an image was read. */
typedef struct IsohullImageInfo {
  const IsohullGeoreference* georeference; /**< From a GeoTIFF, and else null. */
  const char* const* warnings;             /**< What was odd about the file. */
  size_t warning_count;
  int32_t channel;       /**< The one that was taken. */
  int32_t was_turned;    /**< Whether the file stores it on its side or mirrored. The samples are upright. */
  int32_t was_cropped;   /**< Whether a part of the file was left out. */
  int32_t is_colourful;  /**< Whether ISOHULL_AUTO took the luma of a picture in colour. */
  int32_t is_hard_edged; /**< Whether it has only two values, and a corner that ISOHULL_SMOOTH would cut. */
  int32_t has_materials;
} IsohullImageInfo;

/** It may read all the samples. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_image_info(const IsohullImage* image, IsohullImageInfo** info);

/** Bakes an image with its materials, at its own level unless the options set one. `engine` and `options` may
 * be null. */
ISOHULL_API IsohullStatus isohull_bake_image(IsohullEngine* engine, const IsohullImage* image,
                                             const IsohullOptions* options, IsohullShapes* shapes);

#endif
