/* Images of pixels that are in memory. */
#include <math.h>

#include "testing.h"

static void converts_samples(void) {
  const float heights[] = {-1, 3};
  IsohullField field = {
      .size = sizeof field, .type = ISOHULL_FLOAT32, .samples = heights, .width = 2, .height = 1};
  IsohullImage* floats = NULL;
  IsohullImage* bytes = NULL;
  double level = 1;
  OK(isohull_image_from_field(&field, NAN, &floats));
  CHECK(isohull_image_field(floats, &field, &level) == ISOHULL_OK && level == 0);
  OK(isohull_image_to_bytes(floats, 0, &bytes));
  isohull_image_destroy(floats);
  OK(isohull_image_field(bytes, &field, &level));
  const uint8_t* samples = field.samples;
  CHECK(field.type == ISOHULL_UINT8 && samples[0] < level && samples[1] > level);
  isohull_image_destroy(bytes);
}

static void takes_the_channel_and_the_level_from_the_values(void) {
  const uint16_t rgba[] = {9, 9, 9, 0, 9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 0};
  const IsohullField pixels = {
      .size = sizeof pixels, .type = ISOHULL_UINT16, .samples = rgba, .width = 2, .height = 2};
  IsohullImage* image = NULL;
  IsohullImageInfo* info = NULL;
  const char* name = NULL;
  OK(isohull_image_from_pixels(&pixels, 4, NULL, &image));
  OK(isohull_image_info(image, &info));
  CHECK(isohull_channel_name(info->channel, &name) == ISOHULL_OK && strcmp(name, "alpha") == 0);
  OK(isohull_bake_image(NULL, image, NULL, shapes));
  const IsohullView of_image = view_of(shapes);
  CHECK(of_image.contour_count == 1);

  IsohullField field = {.size = sizeof field};
  double level = 0;
  CHECK(isohull_image_field(image, &field, &level) == ISOHULL_OK && level == 127.5);
  OK(isohull_bake(NULL, &field, NULL, shapes));
  CHECK(view_of(shapes).hash == of_image.hash);
  isohull_free(info);
  isohull_image_destroy(image);

  REFUSES(isohull_image_from_pixels(&pixels, 5, NULL, &image), "channels");
  const float heights[] = {400.5F, 900.5F};
  field = (IsohullField){
      .size = sizeof field, .type = ISOHULL_FLOAT32, .samples = heights, .width = 2, .height = 1};
  REFUSES(isohull_image_from_pixels(&field, 1, NULL, &image), "level");
}

static void cuts_pixels_by_an_atlas_or_a_grid(void) {
  IsohullSheetCut cut = {.size = sizeof cut};
  cut.atlas_json = "{\"frames\": {\"bank\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 32, \"h\": 64}}}}";
  IsohullSprites* sprites = NULL;
  IsohullSpritesInfo* info = NULL;
  OK(isohull_sprites_from_pixels(&ground, 1, &cut, &sprites));
  OK(isohull_sprites_info(sprites, &info));
  CHECK(info->sheets[0].frame_count == 1 && strcmp(info->sheets[0].frames[0].name, "bank") == 0);
  isohull_free(info);
  OK(isohull_sprites_bake(NULL, sprites, NULL));
  OK(isohull_sprites_shapes(sprites, 0, 0, shapes));
  const IsohullView by_atlas = view_of(shapes);
  CHECK(by_atlas.polygon_count == 1);
  isohull_sprites_destroy(sprites);

  cut.grid = (IsohullGrid){.width = side / 2, .height = side};
  REFUSES(isohull_sprites_from_pixels(&ground, 1, &cut, &sprites), "not both");
  cut.atlas_json = "{\"frames\":\n]";
  FAILS(isohull_sprites_from_pixels(&ground, 1, &cut, &sprites), ISOHULL_CORRUPT, "line 2");
  cut.atlas_json = NULL;
  OK(isohull_sprites_from_pixels(&ground, 1, &cut, &sprites));
  OK(isohull_sprites_bake(NULL, sprites, NULL));
  OK(isohull_sprites_shapes(sprites, 0, 1, shapes));
  CHECK(view_of(shapes).hash == by_atlas.hash);
  IsohullImage* image = NULL;
  OK(isohull_sprites_image(sprites, 0, &image));
  isohull_image_destroy(image);
  isohull_sprites_destroy(sprites);
}

void test_pixels(void) {
  cuts_pixels_by_an_atlas_or_a_grid();
  converts_samples();
  takes_the_channel_and_the_level_from_the_values();
}
