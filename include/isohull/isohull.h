/** @file
 * The C API, for other languages and engines. Include only this header, and link isohull::c. See
 * docs/c-api.md. These rules hold for every function, unless its own comment says otherwise.
 *
 * - A call that can fail returns a status. After a failure, isohull_error() names the cause.
 * - Places and lengths are in px, with y down. Angles are radians, clockwise in the picture. Text is UTF-8.
 * - A pointer may be null only where that is said, or if it is an array with a count of 0. What it points to
 *   is needed only during the call.
 * - If a struct's first member is `size`, set that to its sizeof before you pass it, whether the library
 *   reads or writes it. A call refuses any other size, which shows that the header is not the library's.
 * - A handle has a destroy function. Any other result that comes through a pointer to a pointer is released
 *   with isohull_free(), along with all that it points to. Both may be done in any order, and with null.
 * - Any number of threads may pass one handle as const at once. Any other call needs the handle to itself.
 * - A callback must return. It must not use a handle that the call which it serves is using. */
#ifndef ISOHULL_ISOHULL_H
#define ISOHULL_ISOHULL_H

/* The core. */
#include "c/backend.h"
#include "c/base.h"
#include "c/colours.h"
#include "c/debris.h"
#include "c/edit.h"
#include "c/engine.h"
#include "c/frames.h"
#include "c/generator.h"
#include "c/image.h"
#include "c/lockstep.h"
#include "c/net.h"
#include "c/options.h"
#include "c/physics.h"
#include "c/points.h"
#include "c/queries.generated.h"
#include "c/queries.h"
#include "c/reader.h"
#include "c/recipe.h"
#include "c/scene.h"
#include "c/shapes.h"
#include "c/sprites.h"
#include "c/terrain.h"
#include "c/tile.h"
#include "c/world.h"

/* Without the image and file library (see isohull_has_io), these give ISOHULL_UNSUPPORTED. */
#include "c/io/formats.h"
#include "c/io/image.h"
#include "c/io/recipe.h"
#include "c/io/scene.h"
#include "c/io/sprites.h"
#include "c/io/tile_map.h"
#include "c/io/world_file.h"

#endif
