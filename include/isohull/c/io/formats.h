/** @file
 * Bakes in the formats of docs/formats.md, and writing files safely. Each function that gives bytes gives the
 * content of a file; release it with isohull_free(). The changes of a commit are not a bake: use
 * isohull_world_geometry(). */
#ifndef ISOHULL_C_IO_FORMATS_H
#define ISOHULL_C_IO_FORMATS_H

#include "../edit.h"
#include "image.h"

/** New content that waits beside its file. */
typedef struct IsohullStagedFile IsohullStagedFile;

/** The JSON of the command line. */
ISOHULL_API IsohullStatus isohull_to_json(const IsohullShapes* shapes, IsohullBytes** content);
/** GeoJSON, in px unless a georeference is given. That and the layer's `name` may be null. */
ISOHULL_API IsohullStatus isohull_to_geojson(const IsohullShapes* shapes, const char* name,
                                             const IsohullGeoreference* georeference, IsohullBytes** content);
/** A Tiled map, .tmx. `image_path` may be null. It leads from the map's folder, and becomes an image layer.
 */
ISOHULL_API IsohullStatus isohull_to_tiled(const IsohullShapes* shapes, const char* image_path,
                                           IsohullBytes** content);
/** The same with the picture inside the map, for one that was turned or cropped. */
ISOHULL_API IsohullStatus isohull_to_tiled_with_image(const IsohullShapes* shapes, const IsohullImage* image,
                                                      IsohullBytes** content);
/** A Tiled map in JSON, .tmj. `image_path` may be null. */
ISOHULL_API IsohullStatus isohull_to_tiled_json(const IsohullShapes* shapes, const char* image_path,
                                                IsohullBytes** content);
/** A Godot 4 scene, .tscn, of one static body with that name. */
ISOHULL_API IsohullStatus isohull_to_godot(const IsohullShapes* shapes, const char* name,
                                           IsohullBytes** content);
/** The polygons as one body with that name, in the JSON that Phaser's Matter physics reads. */
ISOHULL_API IsohullStatus isohull_to_matter(const IsohullShapes* shapes, const char* name,
                                            IsohullBytes** content);
/** A picture of the shapes, over a backdrop unless that is null. */
ISOHULL_API IsohullStatus isohull_to_svg(const IsohullShapes* shapes, const IsohullImage* backdrop,
                                         IsohullBytes** content);
/** The same as a PNG of at most 4096 px a side. `backdrop` may be null. */
ISOHULL_API IsohullStatus isohull_to_png(const IsohullShapes* shapes, const IsohullImage* backdrop,
                                         IsohullBytes** content);
/** An image's samples as a grey PNG. It is empty if there are none, or a side is over 1,000,000 px. */
ISOHULL_API IsohullStatus isohull_image_to_png(const IsohullImage* image, IsohullBytes** content);
/** An image's samples as a PGM. */
ISOHULL_API IsohullStatus isohull_image_to_pgm(const IsohullImage* image, IsohullBytes** content);

/** Adds the edit as a line at the end of a file for `isohull replay` and `isohull bench`. It makes the file
 * if need be. */
ISOHULL_API IsohullStatus isohull_record_edit(const char* path, const IsohullEdit* edit);

/** Reads any file. The path "-" means standard input. A failure gives ISOHULL_IO, and names the file. */
ISOHULL_API IsohullStatus isohull_read_file(const char* path, IsohullBytes** content);
/** Replaces a file in one step, so that a failure or a crash leaves an existing one as it was. */
ISOHULL_API IsohullStatus isohull_write_file(const char* path, const void* bytes, size_t length);
/** The first half of that, so that several files can be written before any is replaced. */
ISOHULL_API IsohullStatus isohull_staged_file_create(const char* path, const void* bytes, size_t length,
                                                     IsohullStagedFile** staged);
/** Puts the new content in place. */
ISOHULL_API IsohullStatus isohull_staged_file_commit(IsohullStagedFile* staged);
/** It may be null. Content that was not committed is removed. */
ISOHULL_API void isohull_staged_file_destroy(IsohullStagedFile* staged);
/** For a process that is about to end, as after Ctrl-C. It removes the files that any thread is still
 * writing, except partial worlds, and no new ones can be started. Do not call it from a signal handler. */
ISOHULL_API IsohullStatus isohull_discard_unfinished_files(void);

#endif
