/* Colours, paint and hard ground. */
#include "testing.h"

enum { bytes_a_pixel = 4 };

static uint8_t picture[side * side * bytes_a_pixel];
static uint8_t drawn[sizeof picture];

static void draw_picture(void) {
  for (size_t i = sizeof picture / 2; i < sizeof picture; ++i)
    picture[i] = i % bytes_a_pixel == 3 ? 255 : (uint8_t)(i * 7 / 3);
}

static int looks_like_the_picture(const IsohullWorld* world) {
  OK(isohull_world_read_colours(world, &all, drawn, sizeof drawn));
  return memcmp(drawn, picture, sizeof picture) == 0;
}

static uint32_t colour_at(const IsohullWorld* world, int32_t x, int32_t y) {
  uint8_t pixel[bytes_a_pixel];
  OK(isohull_world_read_colours(world, &(IsohullRect){x, y, 1, 1}, pixel, sizeof pixel));
  return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

static int has_colours(const IsohullWorld* world) {
  int32_t answer = -1;
  OK(isohull_world_has_colours(world, &answer));
  return answer;
}

static void edit_through_bytes(IsohullWorld* world, const IsohullEdit* edit, IsohullEditReport* report) {
  uint8_t bytes[64];
  size_t length = 0;
  IsohullEdit* decoded = NULL;
  OK(isohull_edit_encode(edit, bytes, sizeof bytes, &length));
  OK(isohull_edit_decode(bytes, length, &decoded));
  OK(isohull_world_edit(world, decoded, report));
  isohull_free(decoded);
}

static void keeps_a_picture(void) {
  const IsohullField pixels = {.size = sizeof pixels, .samples = picture, .width = side, .height = side};
  const IsohullImageOptions keeping = {.size = sizeof keeping, .keeps_colours = 1};
  IsohullField coloured = ground;
  IsohullImage* image = NULL;
  IsohullWorld* worlds[4] = {scene_world()};
  OK(isohull_image_from_pixels(&pixels, bytes_a_pixel, &keeping, &image));
  OK(isohull_image_colours(image, &coloured.colours));
  CHECK(has_colours(worlds[0]) == 0 && !looks_like_the_picture(worlds[0]));
  OK(isohull_world_write(worlds[0], 0, 0, &coloured));
  OK(isohull_world_from_field(&coloured, NULL, NULL, &worlds[1]));
  OK(isohull_world_from_image(image, NULL, &worlds[2]));
  OK(isohull_world_from_pixels(&pixels, bytes_a_pixel, NULL, NULL, &worlds[3]));
  REFUSES(isohull_world_read_colours(worlds[0], &all, drawn, sizeof drawn - 1), "room for 16384 bytes");
  coloured.colour_stride = side;
  REFUSES(isohull_world_write(worlds[0], 0, 0, &coloured), "stride");
  for (size_t index = 0; index < sizeof worlds / sizeof worlds[0]; ++index) {
    CHECK(has_colours(worlds[index]) == 1 && looks_like_the_picture(worlds[index]));
    isohull_world_destroy(worlds[index]);
  }
  isohull_image_destroy(image);
}

static void paints_and_fills(void) {
  IsohullWorld* world = scene_world();
  IsohullEdit edit = crater;
  edit.operation = ISOHULL_PAINT;
  edit.colour = 0x102030ff;
  edit_through_bytes(world, &edit, NULL);
  CHECK(colour_at(world, 20, 36) == edit.colour && colour_at(world, 20, 28) == 0);
  edit.operation = ISOHULL_FILL;
  edit.colour = 0xa0b0c0ff;
  edit_through_bytes(world, &edit, NULL);
  CHECK(colour_at(world, 20, 36) == 0x102030ff && colour_at(world, 20, 28) == edit.colour);
  isohull_world_destroy(world);
}

static void wears_hard_ground(void) {
  const uint8_t strengths[] = {[dirt] = 5};
  const IsohullRect spot = {20, 36, 1, 1};
  IsohullWorld* world = scene_world();
  IsohullEdit edit = crater;
  IsohullEditReport first = {.size = sizeof first};
  IsohullEditReport second = first;
  uint8_t damage = 0;
  edit.power = 3;
  edit.strengths = strengths;
  edit.strength_count = sizeof strengths;
  edit_through_bytes(world, &edit, &first);
  OK(isohull_world_read_damage(world, &spot, &damage, 1));
  CHECK(damage == 3 && first.damaged > 0 && first.removed[dirt] == 0);
  edit_through_bytes(world, &edit, &second);
  OK(isohull_world_read_damage(world, &spot, &damage, 1));
  CHECK(damage == 0 && second.damaged == 0 && second.removed[dirt] == first.damaged);
  edit.power = 256;
  REFUSES(isohull_world_edit(world, &edit, NULL), "power");
  isohull_world_destroy(world);
}

#if ISOHULL_HAS_IO
static void reads_files(void) {
  const IsohullRect area = {0, 0, 16, 16};
  IsohullWorld* world = NULL;
  IsohullFile* file = NULL;
  OK(isohull_world_read_picture(ISOHULL_SOURCE_DIR "/assets/island.png", NULL, NULL, &world));
  CHECK(has_colours(world) == 1 && colour_at(world, 0, 0) == 0 && (colour_at(world, 500, 330) & 255) == 255);
  isohull_world_destroy(world);
  CHECK(isohull_world_read_picture("absent.png", NULL, NULL, &world) == ISOHULL_IO);

  OK(isohull_file_open(ISOHULL_SOURCE_DIR "/tests/store/files/with-layers.ihw", 0, NULL, &file));
  OK(isohull_file_colours(file, &area, 2, NULL, drawn, 8 * 8 * bytes_a_pixel));
  CHECK(memcmp(&drawn[(7 * 8 + 1) * bytes_a_pixel], (const uint8_t[]){10, 98, 28, 255}, bytes_a_pixel) == 0);
  REFUSES(isohull_file_colours(file, &area, 1, NULL, drawn, 8 * 8 * bytes_a_pixel), "room");
  isohull_file_close(file);
}
#endif

void test_colours(void) {
  draw_picture();
  keeps_a_picture();
  paints_and_fills();
  wears_hard_ground();
#if ISOHULL_HAS_IO
  reads_files();
#endif
}
