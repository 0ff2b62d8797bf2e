/* Runs the group of tests that its argument names. Some write files into the current folder. */
#include <stdlib.h>

#include "testing.h"

static uint8_t scene_samples[side * side];
static uint8_t scene_materials[side * side];

const IsohullRect all = {0, 0, side, side};
const IsohullField ground = {.size = sizeof ground, .samples = scene_samples, .width = side, .height = side};
const IsohullField ground_materials = {
    .size = sizeof ground, .samples = scene_materials, .width = side, .height = side};
const IsohullField layered_ground = {.size = sizeof ground,
                                     .samples = scene_samples,
                                     .width = side,
                                     .height = side,
                                     .materials = &ground_materials};
const IsohullEdit crater = {.size = sizeof crater, .at = {20, 32}, .radius = 10};
IsohullShapes* shapes = NULL;

void check(int is_true, const char* text, const char* file, int line) {
  if (is_true) return;
  fprintf(stderr, "%s:%d: %s (the latest error: %s)\n", file, line, text, isohull_error());
  exit(1);
}

int is_close(double value, double expected, double tolerance) {
  return value >= expected - tolerance && value <= expected + tolerance;
}

int32_t fill_scene(void* user, const IsohullRect* area, uint8_t* samples, uint8_t* materials) {
  (void)user;
  for (int i = 0; i < area->width * area->height; ++i) {
    samples[i] = area->y + i / area->width >= 32 ? 255 : 0;
    materials[i] = area->x + i % area->width >= 40 ? rock : dirt;
  }
  return 0;
}

IsohullOptions scene_options(void) {
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.per_tile = 1;
  options.tile = tile_side;
  options.pixels_per_meter = 32;
  options.with_materials = 1;
  return options;
}

IsohullWorld* scene_world(void) {
  const IsohullOptions options = scene_options();
  IsohullWorld* world = NULL;
  OK(isohull_world_from_field(&layered_ground, NULL, &options, &world));
  OK(isohull_world_commit(world, NULL, 0, shapes));
  return world;
}

void add_block(IsohullWorld* world) {
  const IsohullPoint corners[] = {{20, 10}, {32, 10}, {32, 18}, {20, 18}};
  const IsohullEdit block = {.size = sizeof block,
                             .operation = ISOHULL_FILL,
                             .shape = ISOHULL_POLYGON,
                             .material = rock,
                             .points = corners,
                             .point_count = 4};
  OK(isohull_world_edit(world, &block, NULL));
}

IsohullDebris* cut_block(IsohullWorld* world) {
  IsohullDebrisList* list = NULL;
  IsohullDebris* block = NULL;
  add_block(world);
  OK(isohull_world_cut_islands(world, NULL, &all, 1, NULL, &list));
  CHECK(list->count == 1);
  OK(isohull_debris_copy(list->pieces[0], &block));
  isohull_free(list);
  return block;
}

IsohullView view_of(const IsohullShapes* filled) {
  IsohullView view = {.size = sizeof view};
  OK(isohull_shapes_view(filled, &view));
  return view;
}

uint64_t state_of(const IsohullWorld* world) {
  uint64_t hash = 0;
  OK(isohull_world_state_hash(world, NULL, &hash));
  return hash;
}

uint64_t committed_hash(IsohullWorld* world) {
  OK(isohull_world_commit(world, NULL, 0, shapes));
  OK(isohull_world_geometry(world, shapes));
  return view_of(shapes).hash;
}

int gave_text(IsohullStatus status, IsohullBytes** text, const char* words) {
  if (status != ISOHULL_OK) return 0;
  const int has_words = (*text)->data[(*text)->length] == '\0' && strstr((*text)->data, words) != NULL;
  isohull_free(*text);
  return has_words;
}

static const struct {
  const char* name;
  void (*run)(void);
} groups[] = {
    {"baking", test_baking},   {"points", test_points},     {"physics", test_physics},
    {"world", test_world},     {"sources", test_sources},   {"recipes", test_recipes},
    {"queries", test_queries}, {"debris", test_debris},     {"pins", test_pins},
    {"terrain", test_terrain}, {"scene", test_scene},       {"pixels", test_pixels},
    {"colours", test_colours}, {"messages", test_messages}, {"reader", test_reader},
#if ISOHULL_HAS_IO
    {"images", test_images},   {"art", test_art},           {"files", test_files},
#endif
};

int main(int argc, char** argv) {
  CHECK(argc == 2 && isohull_has_io() == ISOHULL_HAS_IO && isohull_version()[0] != '\0');
  fill_scene(NULL, &all, scene_samples, scene_materials);
  OK(isohull_shapes_create(&shapes));
  int runs = 0;
  for (size_t index = 0; index < sizeof groups / sizeof groups[0]; ++index) {
    if (strcmp(argv[1], groups[index].name) != 0) continue;
    groups[index].run();
    ++runs;
  }
  CHECK(runs == 1);
  isohull_shapes_destroy(shapes);
  return 0;
}
