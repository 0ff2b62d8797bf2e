/* Images, output formats and plain files. */
#include <math.h>

#include "testing.h"

#define ART ISOHULL_SOURCE_DIR "/tests/cli/art/"

static uint8_t corner_of(const char* path, const IsohullImageOptions* options) {
  IsohullImage* image = NULL;
  IsohullField field = {.size = sizeof field};
  double level = 0;
  OK(isohull_image_read(path, options, &image));
  OK(isohull_image_field(image, &field, &level));
  const uint8_t corner = *(const uint8_t*)field.samples;
  isohull_image_destroy(image);
  return corner;
}

static void takes_reading_options(void) {
  IsohullImageOptions options = {.size = sizeof options, .key = ISOHULL_KEY_TOP_LEFT};
  CHECK(corner_of(ART "magenta-key.png", &options) == 0);
  options.key = ISOHULL_KEY_RGB;
  options.key_rgb = 0x123456;
  CHECK(corner_of(ART "magenta-key.png", &options) == 255);
  IsohullImage* image = NULL;
  options.key = 3;
  REFUSES(isohull_image_read(ART "magenta-key.png", &options, &image), "key");

  options = (IsohullImageOptions){
      .size = sizeof options, .solid_indices = (const int32_t[]){0}, .solid_index_count = 1};
  CHECK(corner_of(ART "three-materials.bmp", &options) == 255);
  options = (IsohullImageOptions){
      .size = sizeof options, .empty_indices = (const int32_t[]){1}, .empty_index_count = 1};
  CHECK(corner_of(ART "three-materials.bmp", &options) == 255);

  options = (IsohullImageOptions){.size = sizeof options,
                                  .channel = ISOHULL_INDEX,
                                  .level = 1.5,
                                  .has_level = 1,
                                  .crop = {2, 2, 20, 20},
                                  .materials = ART "three-materials.bmp"};
  IsohullImageInfo* info = NULL;
  IsohullField field = {.size = sizeof field};
  double level = 0;
  const char* name = NULL;
  OK(isohull_image_read(ART "three-materials.bmp", &options, &image));
  OK(isohull_image_info(image, &info));
  OK(isohull_channel_name(info->channel, &name));
  CHECK(strcmp(name, "index") == 0 && info->was_cropped && info->has_materials && !info->was_turned &&
        info->georeference == NULL);
  CHECK(isohull_image_materials(image, &field) == ISOHULL_OK && field.width == 20);
  CHECK(isohull_image_field(image, &field, &level) == ISOHULL_OK && level == 1.5);
  OK(isohull_bake_image(NULL, image, NULL, shapes));
  CHECK(view_of(shapes).edge_material_count > 0);
  isohull_free(info);
  isohull_image_destroy(image);
  REFUSES(isohull_channel_name(8, &name), "channel");
}

static void decodes_the_bytes_of_a_file(void) {
  const char file[] = "P2 2 1 15 15 0";
  IsohullImage* image = NULL;
  IsohullField field = {.size = sizeof field};
  double level = 0;
  OK(isohull_image_decode(file, sizeof file - 1, NULL, &image));
  CHECK(isohull_image_field(image, &field, &level) == ISOHULL_OK && level == 7.5 && field.width == 2);
  REFUSES(isohull_image_materials(image, &field), "without materials");
  isohull_image_destroy(image);
  FAILS(isohull_image_decode(file, 1, NULL, &image), ISOHULL_CORRUPT, "not a PNG");
}

static void writes_every_format(void) {
  const IsohullGeoreference map = {{7000, 9000}, {2, 0}, {0, -2}, 32633};
  IsohullOptions options;
  IsohullImage* image = NULL;
  IsohullBytes* text = NULL;
  IsohullPoint place;
  isohull_options_init_for_sprites(&options, sizeof options);
  OK(isohull_image_from_field(&ground, 127.5, &image));
  OK(isohull_bake_image(NULL, image, &options, shapes));
  char hash[17];
  const uint64_t value = view_of(shapes).hash;
  snprintf(hash, sizeof hash, "%08x%08x", (unsigned)(value >> 32), (unsigned)value);
  CHECK(gave_text(isohull_to_json(shapes, &text), &text, hash));
  CHECK(gave_text(isohull_to_geojson(shapes, NULL, NULL, &text), &text, "FeatureCollection"));
  CHECK(gave_text(isohull_to_geojson(shapes, "land", &map, &text), &text, "8936"));
  CHECK(isohull_to_map(&map, AT(1, 32), &place) == ISOHULL_OK && place.x == 7002 && place.y == 8936);
  CHECK(gave_text(isohull_to_tiled(shapes, "a.png", &text), &text, "source=\"a.png\""));
  CHECK(gave_text(isohull_to_tiled_with_image(shapes, image, &text), &text, "base64"));
  CHECK(gave_text(isohull_to_tiled_json(shapes, NULL, &text), &text, "\"objectgroup\""));
  CHECK(gave_text(isohull_to_godot(shapes, "Land", &text), &text, "name=\"Land\""));
  CHECK(gave_text(isohull_to_matter(shapes, "land", &text), &text, "\"land\""));
  CHECK(gave_text(isohull_to_svg(shapes, image, &text), &text, "<image"));
  CHECK(gave_text(isohull_to_png(shapes, NULL, &text), &text, "PNG"));
  CHECK(gave_text(isohull_image_to_png(image, &text), &text, "PNG"));
  CHECK(gave_text(isohull_image_to_pgm(image, &text), &text, "64 64"));
  isohull_image_destroy(image);
}

static void replaces_files_in_one_step(void) {
  const char* path = "staged.txt";
  IsohullStagedFile* staged = NULL;
  IsohullBytes* text = NULL;
  OK(isohull_write_file(path, "old", 3));
  OK(isohull_staged_file_create(path, "new", 3, &staged));
  CHECK(gave_text(isohull_read_file(path, &text), &text, "old"));
  OK(isohull_staged_file_commit(staged));
  isohull_staged_file_destroy(staged);
  CHECK(gave_text(isohull_read_file(path, &text), &text, "new"));
  remove(path);
  FAILS(isohull_read_file(path, &text), ISOHULL_IO, path);
  OK(isohull_discard_unfinished_files());
  CHECK(isohull_write_file(path, "late", 4) != ISOHULL_OK);
}

void test_images(void) {
  takes_reading_options();
  decodes_the_bytes_of_a_file();
  writes_every_format();
  replaces_files_in_one_step();
}
