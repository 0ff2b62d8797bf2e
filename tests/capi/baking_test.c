/* Options, engines, bakes and frames. */
#include "testing.h"

static void describes_its_options(void) {
  IsohullOptions options;
  isohull_options_init_for_sprites(&options, sizeof options);
  CHECK(options.outline == ISOHULL_SHARP && options.emit == (ISOHULL_CONTOURS | ISOHULL_POLYGONS));
  OK(isohull_options_validate(&options));
  options.outline = 3;
  REFUSES(isohull_options_validate(&options), "outline");

  IsohullOptionRow row = {.size = sizeof row};
  int found = 0;
  for (uint32_t index = 0; index < isohull_option_count(); ++index) {
    OK(isohull_option_row(index, &row));
    if (strcmp(row.name, "tile") == 0)
      found += row.offset == offsetof(IsohullOptions, tile) && row.most == 4096 && !row.is_real;
    if (strcmp(row.name, "epsilon") == 0)
      found += row.offset == offsetof(IsohullOptions, epsilon) && row.is_real;
  }
  CHECK(found == 2);
  REFUSES(isohull_option_row(isohull_option_count(), &row), "index");

  const char* name = NULL;
  CHECK(isohull_list_name(ISOHULL_CHAINS, &name) == ISOHULL_OK && strcmp(name, "chains") == 0);
  CHECK(isohull_outline_name(ISOHULL_BLOCKY, &name) == ISOHULL_OK && strcmp(name, "blocky") == 0);
  CHECK(isohull_isa_name(ISOHULL_ISA_AVX2, &name) == ISOHULL_OK && strcmp(name, "avx2") == 0);
  REFUSES(isohull_list_name(ISOHULL_CHAINS | ISOHULL_HULLS, &name), "list");
  REFUSES(isohull_outline_name(-1, &name), "outline");
  REFUSES(isohull_isa_name(6, &name), "isa");
}

static void gives_materials_and_triangles(void) {
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.emit = ISOHULL_CONTOURS | ISOHULL_POLYGONS | ISOHULL_TRIANGLES;
  options.outline = ISOHULL_BLOCKY;
  OK(isohull_bake(NULL, &layered_ground, &options, shapes));
  OK(isohull_shapes_options(shapes, &options));
  CHECK(options.with_materials && options.level == 127.5);
  const IsohullView view = view_of(shapes);
  CHECK(view.width == side && view.area.height == side && view.edge_material_count == view.point_count);
  const uint32_t first = view.contours[0].first;
  CHECK(view.points[first].x == 0 && view.points[first + 1].x == 40);
  CHECK(view.edge_materials[first] == dirt && view.edge_materials[first + 1] == rock);
  unsigned materials = 0;
  for (uint32_t index = 0; index < view.polygon_count; ++index)
    materials |= 1U << view.polygon_materials[index];
  CHECK(materials == (1U << dirt | 1U << rock));

  CHECK(view.mesh_count == 1 && view.mesh_position_count == 2 * view.meshes[0].count);
  const IsohullPoint* points = view.points + view.meshes[0].first;
  double twice_area = 0;
  for (uint32_t corner = 0; corner < view.mesh_index_count; corner += 3) {
    const uint32_t* indices = view.mesh_indices + corner;
    const IsohullPoint a = points[indices[0]], b = points[indices[1]], c = points[indices[2]];
    twice_area += (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    CHECK(view.mesh_positions[2 * indices[0] + 1] == a.y);
  }
  CHECK(twice_area == side * side);
}

static void takes_any_strides(void) {
  IsohullField field = ground;
  field.samples = (const uint8_t*)ground.samples + side * (side - 1);
  field.row_stride = -side;
  OK(isohull_bake(NULL, &field, NULL, shapes));
  CHECK(view_of(shapes).points[0].y == 0 && view_of(shapes).edge_material_count == 0);
  const uint64_t upside_down = view_of(shapes).hash;
  field.row_stride = ISOHULL_SAME_ROW;
  field.height = side / 2;
  OK(isohull_bake(NULL, &field, NULL, shapes));
  CHECK(view_of(shapes).hash == upside_down);
  field.row_stride = PTRDIFF_MAX / 2;
  FAILS(isohull_bake(NULL, &field, NULL, shapes), ISOHULL_TOO_LARGE, "stride");
  field.type = 3;
  REFUSES(isohull_bake(NULL, &field, NULL, shapes), "type");
}

static void run_backwards(void* user, int32_t count, IsohullJob job, void* context) {
  ++*(int*)user;
  while (count-- > 0) job(context, count);
}

static int32_t mark_up_to_five(void* user, size_t index) {
  ((int*)user)[index] += 1;
  return index >= 5;
}

static void runs_on_the_callers_jobs(void) {
  int loops = 0;
  IsohullEngineOptions options = {.size = sizeof options,
                                  .isa = ISOHULL_ISA_SCALAR,
                                  .profile = 1,
                                  .run_jobs = run_backwards,
                                  .user = &loops};
  IsohullEngine* engine = NULL;
  REFUSES(isohull_engine_create(&options, &engine), "threads");
  options.threads = 3;
  OK(isohull_engine_create(&options, &engine));
  int marks[6] = {0};
  OK(isohull_engine_for_each(engine, 5, mark_up_to_five, marks));
  CHECK(loops == 1 && marks[0] == 1 && marks[4] == 1 && marks[5] == 0);
  FAILS(isohull_engine_for_each(engine, 6, mark_up_to_five, marks), ISOHULL_CANCELLED, "task");

  IsohullEngineReport report = {.size = sizeof report};
  OK(isohull_bake(engine, &ground, NULL, shapes));
  OK(isohull_engine_report(engine, &report));
  CHECK(report.isa == ISOHULL_ISA_SCALAR && report.threads == 1 && report.total > 0);
  isohull_engine_destroy(engine);

  CHECK(isohull_isa_is_available(ISOHULL_ISA_SCALAR) && !isohull_isa_is_available(-1));
  options.isa = isohull_isa_is_available(ISOHULL_ISA_NEON) ? ISOHULL_ISA_SSE2 : ISOHULL_ISA_NEON;
  FAILS(isohull_engine_create(&options, &engine), ISOHULL_UNSUPPORTED, "cannot run");
}

static int32_t read_flag(void* user) { return *(int*)user; }

static void can_be_cancelled(void) {
  IsohullThreadAllowance* allowance = NULL;
  IsohullEngine* engine = NULL;
  IsohullCancellation* cancellation = NULL;
  CHECK(isohull_has_tbb() == 0 || isohull_has_tbb() == 1);
  OK(isohull_thread_allowance_create(3, &allowance));
  OK(isohull_engine_create(THREADS(3), &engine));
  OK(isohull_cancellation_create(&cancellation));
  OK(isohull_engine_set_monitor(
      engine, &(IsohullMonitor){.size = sizeof(IsohullMonitor), .cancellation = cancellation}));
  OK(isohull_bake(engine, &ground, NULL, shapes));
  int32_t requested = 1;
  CHECK(isohull_cancellation_requested(cancellation, &requested) == ISOHULL_OK && !requested);
  OK(isohull_cancellation_request(cancellation));
  CHECK(isohull_cancellation_requested(cancellation, &requested) == ISOHULL_OK && requested);
  isohull_cancellation_destroy(cancellation);
  FAILS(isohull_bake(engine, &ground, NULL, shapes), ISOHULL_CANCELLED, "cancelled");
  CHECK(view_of(shapes).contour_count == 1);

  int should_stop = 0;
  IsohullWorld* world = scene_world();
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_cancellation_create_polled(read_flag, &should_stop, &cancellation));
  OK(isohull_engine_set_monitor(
      engine, &(IsohullMonitor){.size = sizeof(IsohullMonitor), .cancellation = cancellation}));
  OK(isohull_bake(engine, &ground, NULL, shapes));
  should_stop = 1;
  FAILS(isohull_world_commit(world, engine, 0, shapes), ISOHULL_CANCELLED, "cancelled");
  OK(isohull_engine_set_monitor(engine, NULL));
  OK(isohull_world_commit(world, engine, 0, shapes));
  CHECK(view_of(shapes).removed_count > 0);
  isohull_world_destroy(world);
  isohull_cancellation_destroy(cancellation);
  isohull_engine_destroy(engine);
  isohull_thread_allowance_destroy(allowance);
}

static void bakes_frames(void) {
  IsohullFramePlaces* frames = NULL;
  REFUSES(isohull_grid_frames(side, side, &(IsohullGrid){0, 0, 0, 0}, &frames), "");
  OK(isohull_grid_frames(side, side, &(IsohullGrid){side, side / 2, 0, 0}, &frames));
  CHECK(frames->count == 2 && frames->places[1].rect.y == side / 2);
  IsohullShapes* baked[2] = {NULL, shapes};
  REFUSES(isohull_bake_frames(NULL, &ground, NULL, frames->places, 2, baked), "null");
  OK(isohull_shapes_create(&baked[0]));
  OK(isohull_bake_frames(NULL, &ground, NULL, frames->places, 2, baked));
  const IsohullView lower = view_of(baked[1]);
  CHECK(view_of(baked[0]).point_count == 0 && lower.polygon_count == 1 && lower.contours[0].count == 4);
  CHECK(lower.points[lower.contours[0].first].y == 0);
  isohull_shapes_destroy(baked[0]);
  isohull_free(frames);
}

void test_baking(void) {
  describes_its_options();
  gives_materials_and_triangles();
  takes_any_strides();
  runs_on_the_callers_jobs();
  can_be_cancelled();
  bakes_frames();
}
