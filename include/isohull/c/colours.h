/** @file
 * The colours and the damage of a world's ground. A pixel is four bytes: red, green, blue and straight alpha.
 * See docs/worlds.md. */
#ifndef ISOHULL_C_COLOURS_H
#define ISOHULL_C_COLOURS_H

#include "image.h"
#include "world.h"

/** Makes a world that looks like the pixels, which it reads as isohull_image_from_pixels() does. A level in
 * `options` is in the picture's own values. `reading` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_world_from_pixels(const IsohullField* pixels, int32_t channels,
                                                    const IsohullImageOptions* reading,
                                                    const IsohullOptions* options, IsohullWorld** world);
/** Makes a world of the image's samples at the image's level, with its materials and colours if it has them.
 * `options` may be null. */
ISOHULL_API IsohullStatus isohull_world_from_image(const IsohullImage* image, const IsohullOptions* options,
                                                   IsohullWorld** world);
/** Gives the pixels of an image that was read with `keeps_colours`, row by row, or null if it has none. They
 * last as long as the image. */
ISOHULL_API IsohullStatus isohull_image_colours(const IsohullImage* image, const uint8_t** rgba);

/** Sets `answer` to 1 if the world has been given any colour, and else to 0. */
ISOHULL_API IsohullStatus isohull_world_has_colours(const IsohullWorld* world, int32_t* answer);
/** Writes the pixels of a loaded area, row by row, into `room` bytes. They are transparent where there is no
 * ground. Ground that was given no colour has a plain one for its material. */
ISOHULL_API IsohullStatus isohull_world_read_colours(const IsohullWorld* world, const IsohullRect* area,
                                                     uint8_t* rgba, size_t room);
/** Writes a byte for each sample of a loaded area: the power of the carves that it has withstood. */
ISOHULL_API IsohullStatus isohull_world_read_damage(const IsohullWorld* world, const IsohullRect* area,
                                                    uint8_t* damage, size_t room);

#endif
