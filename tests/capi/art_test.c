/* Sprites and tile maps from files. */
#include "testing.h"

#define ART ISOHULL_SOURCE_DIR "/tests/cli/art/"

static void bakes_sprites(void) {
  const char* paths[] = {ART "two-frames.png", ART "missing.png"};
  const IsohullSheetOptions reading = {.size = sizeof reading, .grid = {16, 16, 0, 0}};
  IsohullSprites* sprites = NULL;
  IsohullSpritesInfo* info = NULL;
  OK(isohull_sprites_read(NULL, paths, 2, &reading, &sprites));
  OK(isohull_sprites_info(sprites, &info));
  CHECK(info->sheet_count == 1 && info->sheets[0].frame_count == 2 && info->sheets[0].grid.width == 16);
  CHECK(info->failure_count == 1 && info->failures[0].status == ISOHULL_IO &&
        strstr(info->failures[0].message, "missing.png"));
  CHECK(info->picture_count == 2 && strstr(info->pictures[1], "missing.png"));
  const IsohullFrame* frame = &info->sheets[0].frames[1];
  CHECK(frame->place.rect.x == 16 && strstr(info->sheets[0].path, "two-frames.png"));

  IsohullBytes* text = NULL;
  OK(isohull_sprites_bake(NULL, sprites, NULL));
  CHECK(gave_text(isohull_sprites_to_json(sprites, &text), &text, frame->name));
  CHECK(gave_text(isohull_sprites_to_svg(sprites, &text), &text, frame->name));
  CHECK(gave_text(isohull_sprites_to_png(sprites, &text), &text, "PNG"));
  CHECK(gave_text(isohull_sprites_to_godot(sprites, "Props", &text), &text, "name=\"Props\""));
  CHECK(gave_text(isohull_sprites_to_matter(sprites, &text), &text, "\"fixtures\""));
  CHECK(
      gave_text(isohull_sprites_to_tileset(sprites, ART "a.tsx", &text), &text, "source=\"two-frames.png\""));
  isohull_free(info);

  IsohullImage* image = NULL;
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  REFUSES(isohull_sprites_shapes(sprites, 0, 2, shapes), "frame");
  REFUSES(isohull_sprites_image(sprites, 1, &image), "sheet");
  OK(isohull_sprites_shapes(sprites, 0, 1, shapes));
  OK(isohull_sprites_image(sprites, 0, &image));
  OK(isohull_sprites_bake(NULL, sprites, &options));
  isohull_sprites_destroy(sprites);
  CHECK(view_of(shapes).polygon_count > 0 &&
        gave_text(isohull_to_json(shapes, &text), &text, "\"polygons\""));
  CHECK(gave_text(isohull_image_to_pgm(image, &text), &text, "32 16"));
  isohull_image_destroy(image);
}

static void bakes_a_tile_map(void) {
  IsohullTileMapOptions reading = {
      .size = sizeof reading, .layer_count = 1, .layers = (const char*[]){"sky"}};
  IsohullTileMap* map = NULL;
  IsohullTileMapInfo* info = NULL;
  int32_t answer = 0;
  CHECK(isohull_is_tile_map("a.tmx", &answer) == ISOHULL_OK && answer);
  CHECK(isohull_is_tile_map("a.png", &answer) == ISOHULL_OK && !answer);
  REFUSES(isohull_tile_map_read(ART "tiles.tmx", &reading, &map), "sky");
  OK(isohull_tile_map_read(ART "tiles.tmx", NULL, &map));
  OK(isohull_tile_map_info(map, &info));
  CHECK(info->area.width == 80 && info->tile_count == 8 && info->warning_count == 0 && info->file_count == 2);
  CHECK(info->layer_count == 1 && strcmp(info->layers[0], "ground") == 0 &&
        strstr(info->files[0], "-tile.png"));

  IsohullImage* preview = NULL;
  IsohullBytes* text = NULL;
  OK(isohull_tile_map_preview(map, &info->area, &preview));
  CHECK(gave_text(isohull_image_to_pgm(preview, &text), &text, "80 48"));
  OK(isohull_bake_tile_map(NULL, map, NULL, shapes));
  CHECK(view_of(shapes).contour_count == 1);
  CHECK(gave_text(isohull_tile_map_to_tiled(map, shapes, ART "b.tmx", &text), &text, "<objectgroup"));
  isohull_image_destroy(preview);
  CHECK(info->solid_from == ISOHULL_SOLID_FROM_ART && info->note_count == 0);
  isohull_free(info);
  isohull_tile_map_destroy(map);

  reading = (IsohullTileMapOptions){.size = sizeof reading, .where = "collides"};
  REFUSES(isohull_tile_map_read(ART "tiles.tmx", &reading, &map), "collides");
  reading = (IsohullTileMapOptions){
      .size = sizeof reading, .ldtk_levels = (const char*[]){"Cave"}, .ldtk_level_count = 1};
  REFUSES(isohull_tile_map_read(ART "tiles.tmx", &reading, &map), "LDtk");
  reading = (IsohullTileMapOptions){.size = sizeof reading, .solid_from = ISOHULL_SOLID_FROM_CELLS};
  OK(isohull_tile_map_read(ART "tiles.tmx", &reading, &map));
  OK(isohull_bake_tile_map(NULL, map, NULL, shapes));
  CHECK(view_of(shapes).contour_count == 1 && view_of(shapes).contours[0].count == 8);
  isohull_tile_map_destroy(map);
}

void test_art(void) {
  bakes_sprites();
  bakes_a_tile_map();
}
