/* The hashes of tests/portable, which every platform and every language must give. */
#include <stdlib.h>

#include "testing.h"

#define PORTABLE ISOHULL_SOURCE_DIR "/tests/portable/"

enum { width = 301, height = 203, longest_line = 256 };
static uint8_t samples[width * height];
static const IsohullField field = {
    .size = sizeof field, .samples = samples, .width = width, .height = height};

static FILE* open_file(const char* path) {
  FILE* file = fopen(path, "rb");
  CHECK(file != NULL);
  return file;
}

static uint64_t pin(const char* name) {
  FILE* file = open_file(PORTABLE "pins.txt");
  const size_t length = strlen(name);
  char line[longest_line];
  do {
    CHECK(fgets(line, sizeof line, file) != NULL);
  } while (strncmp(line, name, length) != 0 || line[length] != ' ');
  fclose(file);
  return strtoull(line + length, NULL, 16);
}

static double number_after(const char* line, const char* key) {
  const char* found = strstr(line, key);
  CHECK(found != NULL);
  return strtod(found + strlen(key), NULL);
}

static void check_bakes(IsohullEngine* engine) {
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.emit = ISOHULL_CONTOURS | ISOHULL_HULLS | ISOHULL_POLYGONS | ISOHULL_CHAINS;
  options.pixels_per_meter = 32;
  OK(isohull_bake(engine, &field, &options, shapes));
  CHECK(view_of(shapes).hash == pin("whole"));

  options.emit = 0;
  options.per_tile = 1;
  options.tile = 64;
  OK(isohull_bake(engine, &field, &options, shapes));
  CHECK(view_of(shapes).hash == pin("per_tile"));

  isohull_options_init(&options, sizeof options);
  options.emit = ISOHULL_CONTOURS | ISOHULL_POLYGONS | ISOHULL_TRIANGLES;
  options.outline = ISOHULL_SHARP;
  OK(isohull_bake(engine, &field, &options, shapes));
  CHECK(view_of(shapes).hash == pin("styled"));
}

static void check_replay(IsohullEngine* engine) {
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.tile = 64;
  options.pixels_per_meter = 32;
  IsohullWorld* world = NULL;
  OK(isohull_world_from_field(&field, NULL, &options, &world));
  FILE* edits = open_file(PORTABLE "edits.jsonl");
  char line[longest_line];
  while (fgets(line, sizeof line, edits) != NULL) {
    const IsohullEdit edit = {.size = sizeof edit,
                              .operation = strstr(line, "\"fill\"") != NULL ? ISOHULL_FILL : ISOHULL_CARVE,
                              .at = {number_after(line, "\"x\":"), number_after(line, "\"y\":")},
                              .radius = number_after(line, "\"radius\":")};
    OK(isohull_world_edit(world, &edit, NULL));
    OK(isohull_world_commit(world, engine, 0, shapes));
  }
  fclose(edits);
  CHECK(committed_hash(world) == pin("replay"));
  isohull_world_destroy(world);
}

static void check_generated(IsohullEngine* engine, int32_t isa) {
  const IsohullRect bounds = {0, 0, 4096, 2048};
  const IsohullGenerator generator = {.size = sizeof generator, .seed = 7, .isa = isa};
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.pixels_per_meter = 32;
  IsohullSource* source = NULL;
  IsohullWorld* world = NULL;
  OK(isohull_source_from_generator(&generator, &bounds, &options, &source));
  OK(isohull_world_from_source(&bounds, &options, source, &world));
  OK(isohull_world_load(world, &(IsohullRect){1024, 384, 768, 640}));
  OK(isohull_world_commit(world, engine, 0, shapes));
  CHECK(committed_hash(world) == pin("generated"));
  isohull_world_destroy(world);
  isohull_source_destroy(source);
}

void test_pins(void) {
  FILE* file = open_file(PORTABLE "field.pgm");
  CHECK(fseek(file, -(long)sizeof samples, SEEK_END) == 0 &&
        fread(samples, 1, sizeof samples, file) == sizeof samples);
  fclose(file);
  for (int32_t isa = ISOHULL_ISA_AUTO; isa <= ISOHULL_ISA_NEON; ++isa) {
    if (!isohull_isa_is_available(isa)) continue;
    IsohullEngine* engine = NULL;
    OK(isohull_engine_create(&(IsohullEngineOptions){.size = sizeof(IsohullEngineOptions), .isa = isa},
                             &engine));
    check_bakes(engine);
    check_replay(engine);
    check_generated(engine, isa);
    isohull_engine_destroy(engine);
  }
}
