/** @file
 * Reading pictures from files. */
#ifndef ISOHULL_C_IO_IMAGE_H
#define ISOHULL_C_IO_IMAGE_H

#include "../colours.h"

/** Reads any format of docs/formats.md. The path "-" means standard input. `options` may be null. A file that
 * cannot be read gives ISOHULL_IO, and a damaged one ISOHULL_CORRUPT. */
ISOHULL_API IsohullStatus isohull_image_read(const char* path, const IsohullImageOptions* options,
                                             IsohullImage** image);
/** The same for the bytes of a file. */
ISOHULL_API IsohullStatus isohull_image_decode(const void* file, size_t length,
                                               const IsohullImageOptions* options, IsohullImage** image);

/** Makes a world that looks like the file's picture, with the materials that `reading` names. A level in
 * `options` is in the picture's own values. `reading` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_world_read_picture(const char* path, const IsohullImageOptions* reading,
                                                     const IsohullOptions* options, IsohullWorld** world);

/** Gives the materials, which last as long as the image. An image that was read without any gives
 * ISOHULL_INVALID_ARGUMENT. */
ISOHULL_API IsohullStatus isohull_image_materials(const IsohullImage* image, IsohullField* materials);
/** Gives the place on the map of a point in px. */
ISOHULL_API IsohullStatus isohull_to_map(const IsohullGeoreference* georeference, const IsohullPoint* pixels,
                                         IsohullPoint* place);

#endif
