/** @file
 * World files that are not on a disk: in memory, in a game's pack, or on a web host. A damaged file gives
 * ISOHULL_CORRUPT. A file needs a generator only if that is one of your own. Each name is only for messages.
 */
#ifndef ISOHULL_C_READER_H
#define ISOHULL_C_READER_H

#include "generator.h"
#include "scene.h"

/** Gives a whole world file with the ground as edited so far, its colours and damage, and the live debris. It
 * names the generator, and leaves out the tiles that this gives. Release it with isohull_free(). */
ISOHULL_API IsohullStatus isohull_world_to_bytes(IsohullWorld* world, IsohullBytes** file);
/** The same for the world of a scene, with every piece where it is now. */
ISOHULL_API IsohullStatus isohull_scene_to_bytes(IsohullScene* scene, IsohullBytes** file);
/** Copies a whole world file, and makes a world of it with nothing loaded. `generator` may be null. */
ISOHULL_API IsohullStatus isohull_world_from_bytes(const void* file, size_t length,
                                                   const IsohullGenerator* generator, IsohullWorld** world);

/** Reads a world file from any source of bytes. Any number of threads may use it at once. */
typedef struct IsohullReader IsohullReader;

/** Fills `length` bytes from that offset of the file, and gives how many it filled. Any other number than
 * `length` makes the call which it serves fail with ISOHULL_IO. One thread calls it at a time. */
typedef size_t (*IsohullReadBytes)(void* user, uint64_t offset, void* bytes, size_t length);

/** Opens a file that does not change, and reads its parts as they are needed. `user` must outlive the reader
 * and its worlds. It and `generator` may be null. */
ISOHULL_API IsohullStatus isohull_reader_open(const char* name, uint64_t file_size, IsohullReadBytes read,
                                              void* user, const IsohullGenerator* generator,
                                              IsohullReader** reader);
/** For a file whose bytes must be waited for. It reads nothing by itself: ask isohull_reader_missing(), and
 * supply those ranges, until none is missing. A call that needs other bytes gives ISOHULL_IO. `generator` may
 * be null. */
ISOHULL_API IsohullStatus isohull_reader_expect(const char* name, const IsohullGenerator* generator,
                                                IsohullReader** reader);
/** It may be null. Its worlds keep the file open. */
ISOHULL_API void isohull_reader_destroy(IsohullReader* reader);

/** A part of a file. */
typedef struct IsohullByteRange {
  uint64_t offset, length;
} IsohullByteRange;

/** A result: ranges. */
typedef struct IsohullRangeList {
  const IsohullByteRange* ranges;
  size_t count;
} IsohullRangeList;

/** What a host gave for a range. In HTTP, the header Content-Range has `offset` and `file_size`. */
typedef struct IsohullRangeReply {
  uint32_t size;
  uint64_t offset; /**< Where its bytes start in the file. */
  const void* bytes;
  size_t length;
  uint64_t file_size;
  /** Any text that changes when the file does, such as an ETag. If it is null, only the size tells that. */
  const char* version;
} IsohullRangeReply;

/** Gives the ranges to fetch next, all at once, so that a world can be made and can load `area`, which may be
 * null. Release the result with isohull_free(). */
ISOHULL_API IsohullStatus isohull_reader_missing(IsohullReader* reader, const IsohullRect* area,
                                                 IsohullRangeList** result);
/** Takes the reply for a range, which may reach past the file's end. It gives ISOHULL_IO, and takes nothing,
 * if the reply has other bytes than were asked for, or the file has changed since the first one. */
ISOHULL_API IsohullStatus isohull_reader_supply(IsohullReader* reader, const IsohullByteRange* asked,
                                                const IsohullRangeReply* reply);
/** Frees the bytes that were supplied, which are otherwise kept. They are then missing again. */
ISOHULL_API IsohullStatus isohull_reader_forget(IsohullReader* reader);
/** Makes a world with nothing loaded, which has the file's live debris. */
ISOHULL_API IsohullStatus isohull_world_from_reader(IsohullReader* reader, IsohullWorld** world);

#endif
