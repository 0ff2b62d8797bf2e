/* Generators, and stores of the caller's own. */
#include "testing.h"

enum { columns = side / tile_side };

typedef struct Store {
  IsohullTile* tiles[columns][columns];
  IsohullStatus answer;
  int flushes;
} Store;

static IsohullStatus read_tile(void* user, int32_t column, int32_t row, IsohullTile* tile) {
  const Store* store = user;
  if (store->answer != ISOHULL_OK || store->tiles[row][column] == NULL) return store->answer;
  return isohull_tile_assign(tile, store->tiles[row][column]);
}

static IsohullStatus write_tile(void* user, int32_t column, int32_t row, const IsohullTile* tile) {
  IsohullTile** kept = &((Store*)user)->tiles[row][column];
  if (*kept == NULL) OK(isohull_tile_create(kept));
  return isohull_tile_assign(*kept, tile);
}

static IsohullStatus list_corner(void* user, const IsohullRect* area, IsohullTileList* list) {
  static const IsohullTileCoord corner = {3, 2};
  *list = (IsohullTileList){&corner, area->width > 0};
  return ((Store*)user)->answer;
}

static IsohullStatus count_flush(void* user) {
  ++((Store*)user)->flushes;
  return ISOHULL_OK;
}

static IsohullStatus check_fits(void* user, const IsohullRect* bounds, const IsohullOptions* options) {
  CHECK(bounds->width == side && options->tile == tile_side && options->size == sizeof *options);
  return ((Store*)user)->answer;
}

static void saves_to_callbacks(void) {
  Store store = {.answer = ISOHULL_UNSUPPORTED};
  const IsohullTileCallbacks callbacks = {sizeof callbacks, read_tile,  list_corner, write_tile,
                                          count_flush,      check_fits, &store};
  const IsohullOptions options = scene_options();
  IsohullSource* source = NULL;
  IsohullWorld* world = scene_world();
  IsohullWorld* second = NULL;
  OK(isohull_source_from_callbacks(&callbacks, &source));
  FAILS(isohull_world_attach(world, source), ISOHULL_UNSUPPORTED, "check_fits");
  store.answer = ISOHULL_OK;
  OK(isohull_world_attach(world, source));
  REFUSES(isohull_world_from_source(&all, &options, source, &second), "one world");
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_world_save(world));
  OK(isohull_source_flush(source));
  const uint64_t saved = state_of(world);
  isohull_world_destroy(world);

  IsohullTileList* list = NULL;
  OK(isohull_source_stored_tiles(source, &all, &list));
  CHECK(store.flushes == 2 && list->count == 1 && list->tiles[0].column == 3);
  isohull_free(list);
  OK(isohull_world_from_source(&all, &options, source, &second));
  store.answer = -5;
  FAILS(isohull_world_load(second, &all), ISOHULL_IO, "returned -5");
  store.answer = ISOHULL_OK;
  OK(isohull_world_load(second, &all));
  CHECK(state_of(second) == saved);

  IsohullTile* tile = NULL;
  int32_t size = 0;
  OK(isohull_tile_create(&tile));
  OK(isohull_source_write(source, 0, 0, store.tiles[2][1]));
  OK(isohull_source_read(source, 0, 0, tile));
  CHECK(isohull_tile_side(tile, &size) == ISOHULL_OK && size == tile_side);
  isohull_source_destroy(source);
  OK(isohull_world_unload_except(second, NULL, 0));
  REFUSES(isohull_world_tile(second, 1, 2, tile), "not loaded");
  OK(isohull_world_peek(second, 3, 3, tile));
  CHECK(isohull_tile_side(tile, &size) == ISOHULL_OK && size == 0);
  isohull_tile_destroy(tile);
  isohull_world_destroy(second);
  for (int index = 0; index < columns * columns; ++index)
    isohull_tile_destroy(store.tiles[index / columns][index % columns]);
}

static void adopts_generated_tiles(void) {
  const IsohullGenerator generator = {.size = sizeof generator, .name = "scene", .fill = fill_scene};
  const IsohullOptions options = scene_options();
  IsohullSource* source = NULL;
  IsohullWorld* world = NULL;
  OK(isohull_source_from_generator(&generator, &all, &options, &source));
  REFUSES(isohull_source_flush(source), "cannot be written");
  OK(isohull_world_from_source(&all, &options, source, &world));
  for (int index = 0; index < columns * columns; ++index) {
    IsohullPreparedTile* prepared = NULL;
    OK(isohull_tile_prepare(NULL, &all, &options, source, index % columns, index / columns, &prepared));
    OK(isohull_world_adopt(world, prepared));
    isohull_prepared_tile_destroy(prepared);
  }
  IsohullWorld* copied = scene_world();
  CHECK(committed_hash(world) == committed_hash(copied));
  isohull_world_destroy(copied);
  isohull_world_destroy(world);
  isohull_source_destroy(source);
}

static void starts_blank(void) {
  IsohullWorld* world = NULL;
  IsohullOptions options = {.size = sizeof options};
  IsohullRect bounds;
  IsohullTileList* list = NULL;
  OK(isohull_world_from_source(&(IsohullRect){-128, 0, 512, 256}, NULL, NULL, &world));
  OK(isohull_world_options(world, &bounds, &options));
  CHECK(bounds.x == -128 && options.per_tile && options.emit == (ISOHULL_CHAINS | ISOHULL_POLYGONS));
  OK(isohull_world_write(world, 130, 0, &ground));
  OK(isohull_world_own_tiles(world, &bounds, &list));
  CHECK(list->count == 1 && list->tiles[0].column == 1 && list->tiles[0].row == 0);
  isohull_free(list);
  isohull_world_destroy(world);
}

static void takes_noise_options(void) {
  IsohullNoise noise;
  IsohullGenerator generator = {
      .size = sizeof generator, .seed = 5, .isa = ISOHULL_ISA_SCALAR, .noise = &noise};
  IsohullBytes* name = NULL;
  isohull_noise_init(&noise, sizeof noise);
  CHECK(gave_text(
      isohull_generator_name(&generator, &all, &name), &name,
      "seed 5 surface 512 hill_height 192 hill_size 1536 caves 40 cave_size 512 islands 25 island_size 384"));
  OK(isohull_noise_preset("hills", side, &noise));
  noise.hill_height = 0;
  uint8_t column[side];
  OK(isohull_generator_fill(&generator, &all, &(IsohullRect){7, 0, 1, side}, column, NULL, side));
  CHECK(noise.surface == 32 && column[0] < 128 && column[side - 1] >= 128);
  noise.caves = 101;
  REFUSES(isohull_generator_name(&generator, &all, &name), "caves");
  REFUSES(isohull_noise_preset("moon", side, &noise), "preset");
}

void test_sources(void) {
  saves_to_callbacks();
  adopts_generated_tiles();
  starts_blank();
  takes_noise_options();
}
