/* Debris. */
#include "testing.h"

static void cuts_what_an_edit_severed(void) {
  const IsohullEdit pillar = {.size = sizeof pillar,
                              .operation = ISOHULL_FILL,
                              .shape = ISOHULL_CAPSULE,
                              .at = {26, 14},
                              .to = {26, 34},
                              .radius = 2};
  const IsohullEdit cut = {.size = sizeof cut, .at = {26, 25}, .radius = 4};
  IsohullWorld* world = scene_world();
  IsohullSnapshot* before = NULL;
  OK(isohull_world_edit(world, &pillar, NULL));
  add_block(world); /* Made first, it would have floated, and so would stay. */
  OK(isohull_world_snapshot(world, &before));
  OK(isohull_world_edit(world, &cut, NULL));

  IsohullAnchors anchors;
  IsohullDebrisList* list = NULL;
  isohull_anchors_init(&anchors, sizeof anchors);
  CHECK(anchors.bottom_edge && !anchors.top_edge && anchors.max_side == 16384);
  anchors.max_area = 50;
  OK(isohull_world_cut_severed(world, NULL, before, &anchors, &list));
  CHECK(list->count == 0 && list->too_large_count == 1 && list->too_large[0].bounds.x == 20 &&
        list->too_large[0].area > 96);
  isohull_free(list);
  anchors.max_area = 500;
  anchors.materials = (const uint8_t[]){rock};
  anchors.material_count = 1;
  OK(isohull_world_cut_severed(world, NULL, before, &anchors, &list));
  CHECK(list->count == 0 && list->too_large_count == 0);
  isohull_free(list);
  anchors.material_count = 0;
  anchors.regions = &(const IsohullRect){25, 13, 1, 1};
  anchors.region_count = 1;
  OK(isohull_world_cut_severed(world, NULL, before, &anchors, &list));
  CHECK(list->count == 0 && list->too_large_count == 0);
  isohull_free(list);
  int32_t waits = 1;
  CHECK(isohull_world_has_undecided_ground(world, &waits) == ISOHULL_OK && !waits);
  OK(isohull_world_cut_severed(world, NULL, before, NULL, &list));
  CHECK(list->count == 1);
  isohull_free(list);
  isohull_snapshot_destroy(before);
  isohull_world_destroy(world);
}

static void describes_itself(const IsohullDebris* block) {
  IsohullDebrisInfo info = {.size = sizeof info};
  IsohullField samples = {.size = sizeof samples};
  IsohullField materials = {.size = sizeof materials};
  IsohullPoint points[16];
  OK(isohull_debris_info(block, &info));
  CHECK(is_close(info.area, 96, 12) && is_close(info.inertia, 96 * (144 + 64) / 12.0, 400));
  REFUSES(isohull_debris_hull(block, points, 1), "room");
  OK(isohull_debris_hull(block, points, info.hull_count));
  CHECK(info.hull_count >= 4 && is_close(points[0].x, info.centroid.x + 6, 1));
  OK(isohull_debris_to_world(block, &info.centroid, points));
  CHECK(is_close(points[0].x, 26, 0.5) && is_close(points[0].y, 14, 0.5));
  OK(isohull_debris_fields(block, &samples, &materials));
  const int64_t middle = materials.row_stride * (materials.height / 2) + materials.width / 2;
  CHECK(samples.width > 12 && ((const uint8_t*)materials.samples)[middle] == rock);
}

static void travels_and_breaks(void) {
  const IsohullOptions options = scene_options();
  IsohullWorld* world = scene_world();
  IsohullDebris* block = cut_block(world);
  describes_itself(block);
  const IsohullDebrisState sent = {sizeof sent, 1, {40, 28}, 0.001, {3, 4}, 0.5, 77};
  IsohullDebrisState got = {.size = sizeof got};
  IsohullBytes* bytes = NULL;
  OK(isohull_debris_set_state(block, &sent));
  OK(isohull_debris_encode(block, &bytes));
  OK(isohull_debris_shapes(block, shapes));
  isohull_debris_destroy(block);
  const uint64_t hash = view_of(shapes).hash;
  float xy[16];
  OK(isohull_polygon_meters(shapes, 0, 1, xy, 16));

  CHECK(isohull_debris_decode(NULL, &all, &options, bytes->data, bytes->length - 1, &block) ==
        ISOHULL_CORRUPT);
  OK(isohull_debris_decode(NULL, &all, &options, bytes->data, bytes->length, &block));
  isohull_free(bytes);
  OK(isohull_world_track(world, block));
  OK(isohull_debris_state(block, &got));
  OK(isohull_debris_shapes(block, shapes));
  CHECK(got.is_asleep && got.position.y == 28 && got.angle == 0.001 && got.velocity.y == 4 &&
        got.spin == 0.5 && got.tag == 77);
  CHECK(view_of(shapes).hash == hash);

  const IsohullEdit saw = {
      .size = sizeof saw, .shape = ISOHULL_CAPSULE, .at = {40, 0}, .to = {40, 60}, .radius = 1};
  IsohullEditReport report = {.size = sizeof report};
  IsohullDebrisList* parts = NULL;
  OK(isohull_debris_carve(block, NULL, &saw, &report, &parts));
  CHECK(parts->count == 2 && is_close((double)report.removed[rock], 16, 8));
  CHECK(isohull_debris_state(parts->pieces[1], &got) == ISOHULL_OK && got.tag == 77);
  isohull_free(parts);
  CHECK(isohull_world_debris(world, NULL, &parts) == ISOHULL_OK && parts->count == 2);
  OK(isohull_world_set_debris(world, parts->pieces, 1));
  OK(isohull_world_discard(world, parts->pieces[0]));
  isohull_free(parts);
  CHECK(isohull_world_debris(world, NULL, &parts) == ISOHULL_OK && parts->count == 0);
  isohull_free(parts);
  OK(isohull_world_stamp(world, block, &report));
  CHECK(is_close((double)report.added, 96, 12));
  isohull_debris_destroy(block);
  isohull_world_destroy(world);
}

static double samples_of_parts(const IsohullDebrisList* parts) {
  double area = 0;
  for (size_t index = 0; index < parts->count; ++index) {
    IsohullDebrisBody* body = NULL;
    OK(isohull_debris_body(parts->pieces[index], &body));
    CHECK(body->mass_count == 1 && body->masses[0].material == rock);
    area += body->masses[0].area;
    isohull_free(body);
  }
  return area;
}

static void shatters_and_is_sliced(void) {
  IsohullWorld* world = scene_world();
  IsohullDebris* block = cut_block(world);
  IsohullDebrisBody* body = NULL;
  IsohullDebrisList* parts = NULL;
  OK(isohull_debris_body(block, &body));
  CHECK(body->polygon_count > 0 && body->polygons[0].count >= 3 && body->polygons[0].points[0].x > 0);
  const double whole = body->masses[0].area;
  isohull_free(body);

  REFUSES(isohull_debris_shatter(block, NULL, &(IsohullPoint){26, 14}, 0, 0, &parts), "shards");
  OK(isohull_debris_shatter(block, NULL, &(IsohullPoint){26, 14}, 4, 9, &parts));
  CHECK(parts->count >= 4 && !parts->has_kept && samples_of_parts(parts) == whole);
  isohull_free(parts);
  OK(isohull_debris_slice(block, NULL, &(IsohullPoint){24, 0}, &(IsohullPoint){24, 30}, &parts));
  CHECK(parts->count == 2 && samples_of_parts(parts) == whole);
  isohull_free(parts);
  isohull_debris_destroy(block);
  isohull_world_destroy(world);
}

static void is_painted_in_its_frame(void) {
  const IsohullEdit paint = {
      .size = sizeof paint, .operation = ISOHULL_PAINT, .at = {26, 14}, .radius = 3, .colour = 0x102030FF};
  IsohullWorld* world = scene_world();
  IsohullDebris* block = cut_block(world);
  IsohullDebrisList* parts = NULL;
  IsohullDebrisExtent plain = {.size = sizeof plain};
  IsohullDebrisExtent painted = {.size = sizeof painted};
  IsohullPoint local;
  uint8_t rgba[4];
  OK(isohull_debris_carve(block, NULL, &paint, NULL, &parts));
  CHECK(parts->count == 1 && parts->has_kept && parts->kept == 0);
  OK(isohull_debris_extent(block, &plain));
  OK(isohull_debris_extent(parts->pieces[0], &painted));
  CHECK(!plain.has_colours && painted.has_colours && painted.width == plain.bounds.width + 2);
  OK(isohull_debris_to_local(block, &paint.at, &local));
  const IsohullRect pixel = {(int32_t)local.x, (int32_t)local.y, 1, 1};
  REFUSES(isohull_debris_read_colours(parts->pieces[0], &pixel, rgba, 3), "room");
  OK(isohull_debris_read_colours(parts->pieces[0], &pixel, rgba, sizeof rgba));
  CHECK(rgba[0] == 0x10 && rgba[1] == 0x20 && rgba[2] == 0x30 && rgba[3] == 0xFF);
  isohull_free(parts);
  isohull_debris_destroy(block);
  isohull_world_destroy(world);
}

void test_debris(void) {
  shatters_and_is_sliced();
  is_painted_in_its_frame();
  cuts_what_an_edit_severed();
  travels_and_breaks();
  IsohullPoint direction;
  double angle = 0;
  OK(isohull_direction_of(1, &direction));
  OK(isohull_angle_of(&direction, &angle));
  CHECK(is_close(direction.x, 0.5403023058681398, 1e-12) && is_close(angle, 1, 1e-12));
}
