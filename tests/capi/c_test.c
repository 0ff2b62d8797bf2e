/* A whole C99 program in one file, which is also built against installed packages. The argument is a path
 * that it may write to, and add suffixes to. */
#include <isohull/isohull.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == ISOHULL_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(isohull_error(), words) != NULL)

enum { side = 64 };

static void check(int is_true, const char* text, int line) {
  if (is_true) return;
  fprintf(stderr, "line %d: %s (%s)\n", line, text, isohull_error());
  exit(1);
}

static IsohullView view_of(const IsohullShapes* shapes) {
  IsohullView view = {.size = sizeof view};
  OK(isohull_shapes_view(shapes, &view));
  return view;
}

/* Solid below y = 32. */
static int32_t fill_ground(void* user, const IsohullRect* area, uint8_t* samples, uint8_t* materials) {
  for (int i = 0; i < area->width * area->height; ++i) {
    samples[i] = area->y + i / area->width >= side / 2 ? 255 : 0;
    materials[i] = 2;
  }
  return user != NULL;
}

static uint8_t ground[side * side];
static uint8_t rock[side * side];
static const IsohullRect all = {0, 0, side, side};
static const IsohullField field = {.size = sizeof field, .samples = ground, .width = side, .height = side};
static const IsohullEdit crater = {.size = sizeof crater, .at = {20, 32}, .radius = 10};

static IsohullOptions tiled_options(void) {
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.per_tile = 1;
  options.tile = 16;
  options.pixels_per_meter = 32;
  return options;
}

static void test_baking(IsohullShapes* shapes) {
  OK(isohull_bake(NULL, &field, NULL, shapes));
  IsohullView view = view_of(shapes);
  CHECK(view.contour_count == 1 && view.contours[0].parent == -1 && view.contours[0].hull_count >= 4);
  CHECK(view.points[view.contours[0].first].y == 32);

  IsohullOptions options = {0};
  FAILS(isohull_bake(NULL, &field, &options, shapes), ISOHULL_INVALID_ARGUMENT,
        "set it to the struct's sizeof");
  isohull_options_init(&options, sizeof options - sizeof(double)); /* As with another release's header. */
  CHECK(options.tile == 0);
  FAILS(isohull_bake(NULL, &field, &options, shapes), ISOHULL_INVALID_ARGUMENT, isohull_version());
  IsohullView larger = {.size = sizeof larger + sizeof(double)};
  FAILS(isohull_shapes_view(shapes, &larger), ISOHULL_INVALID_ARGUMENT, "view->size");
  CHECK(larger.points == NULL);
  options = tiled_options();
  options.epsilon = -1;
  FAILS(isohull_bake(NULL, &field, &options, shapes), ISOHULL_INVALID_ARGUMENT, "epsilon");
  FAILS(isohull_bake(NULL, NULL, NULL, shapes), ISOHULL_INVALID_ARGUMENT, "field is null");
  CHECK(view_of(shapes).hash == view.hash);

  options = tiled_options();
  OK(isohull_bake(NULL, &field, &options, shapes));
  view = view_of(shapes);
  float xy[64];
  FAILS(isohull_chain_meters(shapes, 0, 1, xy, 2), ISOHULL_INVALID_ARGUMENT, "room");
  OK(isohull_chain_meters(shapes, 0, 0, xy, 64));
  CHECK(xy[3] * 32 == view.points[view.chains[0].first].y - 16 * view.chains[0].row);
  OK(isohull_polygon_meters(shapes, 0, 1, xy, 64));
  CHECK(xy[1] < 0);
}

/* Gives the hash of the shapes after one crater. */
static uint64_t test_live_world(IsohullEngine* engine, IsohullShapes* shapes) {
  IsohullOptions options = tiled_options();
  options.with_materials = 1; /* As a world from a generator has by itself. */
  IsohullWorld* world = NULL;
  IsohullSnapshot* before = NULL;
  const IsohullField materials = {.size = sizeof materials, .samples = rock, .width = side, .height = side};
  OK(isohull_world_from_field(&field, &materials, &options, &world));
  OK(isohull_world_commit(world, engine, 0, shapes));
  uint64_t hash = view_of(shapes).hash;
  OK(isohull_world_snapshot(world, &before));

  IsohullEditReport report = {.size = sizeof report};
  OK(isohull_world_edit(world, &crater, &report));
  CHECK(report.removed[2] > 150 && report.removed[2] < 165);
  OK(isohull_world_commit(world, engine, 0, shapes));
  const IsohullView changes = view_of(shapes);
  CHECK(changes.removed_count > 0 && changes.redraw_count > 0);
  hash += changes.hash;
  for (uint32_t i = 0; i < changes.removed_count; ++i) hash -= changes.removed[i].id;

  static uint8_t edited[side * side];
  IsohullField copy = field;
  copy.samples = edited;
  copy.materials = &materials;
  OK(isohull_world_read(world, &all, edited, NULL, sizeof edited));
  OK(isohull_bake(engine, &copy, &options, shapes));
  CHECK(view_of(shapes).hash == hash);

  int32_t answer = 0;
  IsohullPoint point;
  OK(isohull_world_nearest_empty(world, &(IsohullPoint){50.5, 35}, 9, &answer, &point));
  CHECK(answer == 1 && point.y == 31.5);

  IsohullTile* dug = NULL;
  OK(isohull_tile_create(&dug));
  OK(isohull_world_tile(world, 1, 2, dug));
  OK(isohull_world_restore(world, before));
  OK(isohull_world_ground_at(world, 20, 36, &answer));
  CHECK(answer == 2);
  OK(isohull_world_set_tiles(world, &(IsohullTileCoord){1, 2}, &(const IsohullTile*){dug}, 1));
  isohull_tile_destroy(dug);
  OK(isohull_world_ground_at(world, 20, 36, &answer));
  CHECK(answer == ISOHULL_EMPTY);
  isohull_snapshot_destroy(before);
  isohull_world_destroy(world);
  return hash;
}

static void test_file(IsohullEngine* engine, IsohullShapes* shapes, const char* path, uint64_t expected) {
  const IsohullOptions options = tiled_options();
  const IsohullPlan plan = {.size = sizeof plan, .bounds = all};
  IsohullGenerator generator = {.size = sizeof generator, .name = "ground", .fill = fill_ground};
  OK(isohull_generate(engine, path, &plan, &options, &generator));
  generator.user = ground;
  FAILS(isohull_generate(engine, path, &plan, &options, &generator), ISOHULL_CANCELLED, "generator");

  IsohullFile* file = NULL;
  IsohullWorld* world = NULL;
  OK(isohull_file_open(path, 1, NULL, &file));
  OK(isohull_file_set_game_data(file, 0, 0, "key", 3));
  OK(isohull_world_from_file(file, &world));
  IsohullWorld* second = NULL;
  FAILS(isohull_world_from_file(file, &second), ISOHULL_INVALID_ARGUMENT, "one world");
  isohull_file_close(file);
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_world_save(world));
  isohull_world_destroy(world);

  OK(isohull_compact(engine, path, NULL));
  OK(isohull_file_open(path, 0, NULL, &file));
  IsohullSummary summary = {.size = sizeof summary};
  OK(isohull_file_verify(file, engine, &summary));
  OK(isohull_file_shapes(file, engine, &all, shapes));
  CHECK(summary.hash == expected && view_of(shapes).hash == expected && summary.tiles == 16);
  IsohullPlan stored = {.size = sizeof stored};
  OK(isohull_file_plan(file, &stored, NULL));
  CHECK(stored.bounds.width == side && summary.saves == 1);
  char bytes[8];
  size_t length = 0;
  OK(isohull_file_game_data(file, 0, 0, bytes, sizeof bytes, &length));
  CHECK(length == 3 && memcmp(bytes, "key", 3) == 0);
  isohull_file_close(file);
  remove(path);
  FAILS(isohull_file_open(path, 0, NULL, &file), ISOHULL_IO, path);
}

static void test_image(IsohullShapes* shapes, const char* path) {
  FILE* raw = fopen(path, "wb");
  CHECK(raw != NULL && fwrite(ground, 1, sizeof ground, raw) == sizeof ground && fclose(raw) == 0);
  const IsohullImageOptions options = {.size = sizeof options, .raw_width = side, .raw_height = side};
  IsohullImage* image = NULL;
  IsohullField read = {.size = sizeof read};
  double level = 0;
  IsohullImageOptions limited = options;
  limited.max_pixels = 99;
  FAILS(isohull_image_read(path, &limited, &image), ISOHULL_TOO_LARGE, "the limit is 99 pixels");
  OK(isohull_image_read(path, &options, &image));
  OK(isohull_image_field(image, &read, &level));
  CHECK(level == 127.5 && read.width == side && read.type == ISOHULL_UINT8);
  OK(isohull_bake(NULL, &read, NULL, shapes));
  const uint64_t hash = view_of(shapes).hash;
  OK(isohull_bake(NULL, &field, NULL, shapes));
  CHECK(view_of(shapes).hash == hash);
  isohull_image_destroy(image);
  remove(path);
}

static void test_streaming(IsohullShapes* shapes, const char* path) {
  const IsohullOptions options = tiled_options();
  IsohullFile* file = NULL;
  IsohullWorld* world = NULL;
  OK(isohull_file_create(path, &all, &options, NULL, &file));
  OK(isohull_file_flush(file));
  OK(isohull_world_from_file(file, &world));
  OK(isohull_world_write(world, 0, 0, &field));
  uint64_t written = 0;
  uint64_t reloaded = 0;
  OK(isohull_world_state_hash(world, NULL, &written));
  OK(isohull_world_unload_except(world, NULL, 0));
  FAILS(isohull_world_state_hash(world, &all, &reloaded), ISOHULL_INVALID_ARGUMENT, "not loaded");
  OK(isohull_world_load(world, &all));
  OK(isohull_world_state_hash(world, &all, &reloaded));
  CHECK(reloaded == written);

  OK(isohull_world_commit(world, NULL, 0, shapes));
  OK(isohull_world_shapes_in(world, &all, shapes));
  const uint64_t hash = view_of(shapes).hash;
  OK(isohull_bake(NULL, &field, &options, shapes));
  CHECK(view_of(shapes).hash == hash);
  isohull_world_destroy(world);
  isohull_file_close(file);
  remove(path);
}

static uint64_t hash_of_file(const char* path) {
  IsohullFile* file = NULL;
  IsohullSummary summary = {.size = sizeof summary};
  OK(isohull_file_open(path, 0, NULL, &file));
  OK(isohull_file_verify(file, NULL, &summary));
  CHECK(summary.polygons > 0);
  isohull_file_close(file);
  remove(path);
  return summary.hash;
}

static void test_shards(const char* path) {
  const IsohullGenerator noise = {.size = sizeof noise, .seed = 3, .name = "hills"};
  IsohullPlan plan = {.size = sizeof plan, .bounds = {0, 0, 512, 256}};
  OK(isohull_generate(NULL, path, &plan, NULL, &noise));
  const uint64_t whole = hash_of_file(path);
  char names[2][FILENAME_MAX];
  const char* shards[2] = {names[0], names[1]};
  plan.shard_count = 2;
  for (int index = 0; index < 2; ++index) {
    plan.shard_index = index;
    snprintf(names[index], sizeof names[index], "%s.%d", path, index);
    OK(isohull_generate(NULL, names[index], &plan, NULL, &noise));
  }
  OK(isohull_merge(NULL, path, shards, 2));
  CHECK(hash_of_file(path) == whole);
  remove(names[0]);
  remove(names[1]);
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  IsohullEngine* engine = NULL;
  IsohullShapes* shapes = NULL;
  const IsohullEngineOptions negative = {.size = sizeof negative, .threads = -1};
  FAILS(isohull_engine_create(&negative, &engine), ISOHULL_INVALID_ARGUMENT, "threads");
  OK(isohull_engine_create(NULL, &engine));
  OK(isohull_shapes_create(&shapes));
  fill_ground(NULL, &all, ground, rock);
  test_baking(shapes);
  test_file(engine, shapes, argv[1], test_live_world(engine, shapes));
  test_image(shapes, argv[1]);
  test_streaming(shapes, argv[1]);
  test_shards(argv[1]);
  CHECK(strchr(isohull_version(), '.') != NULL);
  isohull_shapes_destroy(shapes);
  isohull_engine_destroy(engine);
  return 0;
}
