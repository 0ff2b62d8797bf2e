/* World files in memory, and range by range. */
#include "testing.h"

static size_t read_file(void* user, uint64_t offset, void* bytes, size_t length) {
  memcpy(bytes, ((const IsohullBytes*)user)->data + offset, length);
  return length;
}

static size_t read_nothing(void* user, uint64_t offset, void* bytes, size_t length) {
  (void)user, (void)offset, (void)bytes, (void)length;
  return 0;
}

/* Destroys the world. */
static uint64_t state_when_loaded(IsohullWorld* world) {
  OK(isohull_world_load(world, &all));
  const uint64_t state = state_of(world);
  isohull_world_destroy(world);
  return state;
}

static void supply_all(IsohullReader* reader, const IsohullBytes* file) {
  for (size_t count = 1; count > 0;) {
    IsohullRangeList* list = NULL;
    OK(isohull_reader_missing(reader, &all, &list));
    count = list->count;
    for (const IsohullByteRange* range = list->ranges; range != list->ranges + count; ++range) {
      const size_t left = file->length - range->offset;
      IsohullRangeReply reply = {.size = sizeof reply,
                                 .offset = range->offset,
                                 .bytes = file->data + range->offset,
                                 .length = range->length < left ? range->length : left,
                                 .file_size = file->length,
                                 .version = "first"};
      OK(isohull_reader_supply(reader, range, &reply));
      reply.version = "second";
      FAILS(isohull_reader_supply(reader, range, &reply), ISOHULL_IO, "level: the file has changed");
    }
    isohull_free(list);
  }
}

void test_reader(void) {
  IsohullWorld* world = scene_world();
  IsohullBytes* file = NULL;
  IsohullReader* reader = NULL;
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_world_to_bytes(world, &file));
  const uint64_t expected = state_when_loaded(world);

  CHECK(isohull_world_from_bytes(file->data, file->length - 1, NULL, &world) == ISOHULL_CORRUPT);
  OK(isohull_world_from_bytes(file->data, file->length, NULL, &world));
  CHECK(state_when_loaded(world) == expected);

  FAILS(isohull_reader_open("pack", file->length, read_nothing, NULL, NULL, &reader), ISOHULL_IO,
        "pack: reading");
  OK(isohull_reader_open("pack", file->length, read_file, file, NULL, &reader));
  OK(isohull_world_from_reader(reader, &world));
  isohull_reader_destroy(reader);
  CHECK(state_when_loaded(world) == expected);

  OK(isohull_reader_expect("level", NULL, &reader));
  FAILS(isohull_world_from_reader(reader, &world), ISOHULL_IO, "not been fetched");
  supply_all(reader, file);
  OK(isohull_world_from_reader(reader, &world));
  OK(isohull_reader_forget(reader));
  FAILS(isohull_world_load(world, &all), ISOHULL_IO, "not been fetched");
  supply_all(reader, file);
  CHECK(state_when_loaded(world) == expected);
  isohull_reader_destroy(reader);
  isohull_free(file);
}
