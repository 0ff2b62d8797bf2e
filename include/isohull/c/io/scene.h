/** @file
 * Late joins to a scene, and worlds that look after the file which a scene saves to. See docs/scene.md. */
#ifndef ISOHULL_C_IO_SCENE_H
#define ISOHULL_C_IO_SCENE_H

#include "../generator.h"
#include "../scene.h"
#include "net.h"

/** isohull_world_encode_join() for the world of a scene, with all its pieces as they are now in place of the
 * options' debris. `options` may be null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_encode_join(IsohullScene* scene, const IsohullJoinOptions* options,
                                                    IsohullBytes** join);
/** Gives a scene the ground and the pieces of such a message, and you the game's own bytes. The scene's
 * events tell what has changed. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_scene_apply_join(IsohullScene* scene, const void* join, size_t length,
                                                   uint64_t max_bytes, IsohullBytes** game_data);

/** Opens a file for writing, and makes a world that reads from it, saves to it, and closes it at its end.
 * `generator` may be null, as for isohull_file_open(). */
ISOHULL_API IsohullStatus isohull_world_open(const char* path, const IsohullGenerator* generator,
                                             IsohullWorld** world);
/** Saves a world that has no source to a new file, to which it saves from then on. It never replaces a file.
 */
ISOHULL_API IsohullStatus isohull_world_keep_in_file(IsohullWorld* world, const char* path);

#endif
