/** @file
 * Worlds that look after the file which a scene saves to. See docs/scene.md. */
#ifndef ISOHULL_C_IO_SCENE_H
#define ISOHULL_C_IO_SCENE_H

#include "../generator.h"
#include "../scene.h"

/** Opens a file for writing, and makes a world that reads from it, saves to it, and closes it at its end.
 * `generator` may be null, as for isohull_file_open(). */
ISOHULL_API IsohullStatus isohull_world_open(const char* path, const IsohullGenerator* generator,
                                             IsohullWorld** world);
/** Saves a world that has no source to a new file, to which it saves from then on. It never replaces a file.
 */
ISOHULL_API IsohullStatus isohull_world_keep_in_file(IsohullWorld* world, const char* path);

#endif
