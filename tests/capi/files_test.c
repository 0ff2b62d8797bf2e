/* World files. c_test.c has the common uses. */
#include "testing.h"

static const char* const path = "files.ihw";

typedef struct Steps {
  uint64_t done, total, resumed;
  IsohullCancellation* stop_before_last;
} Steps;

static void note_progress(void* user, uint64_t done, uint64_t total, uint64_t resumed) {
  Steps* steps = user;
  *steps = (Steps){done, total, resumed, steps->stop_before_last};
  if (done + 1 == total && steps->stop_before_last != NULL)
    isohull_cancellation_request(steps->stop_before_last);
}

static void generates_with_progress(void) {
  const IsohullOptions options = scene_options();
  const IsohullGenerator generator = {.size = sizeof generator, .name = "scene", .fill = fill_scene};
  IsohullPlan plan = {.size = sizeof plan, .bounds = {0, 0, 32768, side}, .shard_index = 2, .shard_count = 2};
  REFUSES(isohull_plan_validate(&plan, &options), "shard");
  plan.shard_index = plan.shard_count = 0;
  OK(isohull_plan_validate(&plan, &options));
  OK(isohull_check_world_target(path));
  CHECK(isohull_check_world_target("no-such-folder/a.ihw") == ISOHULL_IO);
  IsohullBytes* text = NULL;
  CHECK(gave_text(isohull_partial_path(path, &text), &text, "files.ihw.partial"));

  Steps steps = {0, 0, 0, NULL};
  IsohullEngine* engine = NULL;
  OK(isohull_engine_create(THREADS(1), &engine));
  OK(isohull_cancellation_create(&steps.stop_before_last));
  IsohullMonitor monitor = {sizeof monitor, steps.stop_before_last, note_progress, &steps};
  OK(isohull_engine_set_monitor(engine, &monitor));
  CHECK(isohull_generate(engine, path, &plan, &options, &generator) == ISOHULL_CANCELLED &&
        steps.done < steps.total);
  monitor.cancellation = NULL;
  OK(isohull_engine_set_monitor(engine, &monitor));
  OK(isohull_generate(engine, path, &plan, &options, &generator));
  CHECK(steps.done == steps.total && steps.resumed >= 1);
  isohull_cancellation_destroy(steps.stop_before_last);
  isohull_engine_destroy(engine);

  IsohullFile* file = NULL;
  IsohullImage* image = NULL;
  steps = (Steps){0, 0, 0, NULL};
  OK(isohull_change_generator(NULL, path, &generator,
                              &(IsohullGenerator){.size = sizeof generator, .name = "hills"}));
  OK(isohull_file_open(path, 0, NULL, &file));
  CHECK(gave_text(isohull_file_generator_name(file, &text), &text, "surface 32"));
  OK(isohull_file_image(file, &all, 2, &monitor, &image));
  CHECK(steps.done > 0 && gave_text(isohull_image_to_pgm(image, &text), &text, "32 32"));
  isohull_image_destroy(image);
  isohull_file_close(file);
  remove(path);
}

static void saves_a_world_with_debris(void) {
  const IsohullOptions options = scene_options();
  IsohullWorld* world = scene_world();
  IsohullDebris* block = cut_block(world);
  IsohullFile* file = NULL;
  IsohullSource* source = NULL;
  OK(isohull_file_create(path, &all, &options, NULL, &file));
  OK(isohull_source_from_file(file, &source));
  OK(isohull_world_attach(world, source));
  isohull_source_destroy(source);
  OK(isohull_world_save(world));
  OK(isohull_file_set_debris(file, (const IsohullDebris*[]){block}, 1));
  isohull_debris_destroy(block);

  IsohullSummary summary = {.size = sizeof summary};
  IsohullDebrisList* list = NULL;
  uint32_t version = 0;
  OK(isohull_file_compact(file, NULL));
  OK(isohull_file_verify(file, NULL, &summary));
  CHECK(summary.hash == committed_hash(world) && summary.debris == 1 && summary.vertices > 0 &&
        summary.stale_tiles == 0);
  CHECK(summary.solid_samples[rock] == (side - 40) * (side - 32) && summary.solid_samples[0] == 0);
  CHECK(isohull_file_format_version(file, &version) == ISOHULL_OK && version > 1);
  CHECK(isohull_file_debris(file, NULL, &list) == ISOHULL_OK && list->count == 1);
  isohull_free(list);
  isohull_file_close(file);
  isohull_world_destroy(world);
  remove(path);
}

static uint64_t pieces_in(const char* name) {
  IsohullFile* file = NULL;
  IsohullSummary summary = {.size = sizeof summary};
  OK(isohull_file_open(name, 0, NULL, &file));
  OK(isohull_file_verify(file, NULL, &summary));
  CHECK(summary.oldest_save <= summary.saves && summary.state_hash != 0);
  isohull_file_close(file);
  remove(name);
  return summary.debris;
}

static void keeps_a_world(void) {
  const IsohullOptions options = scene_options();
  const IsohullGenerator generator = {.size = sizeof generator, .name = "scene", .fill = fill_scene};
  IsohullFile* file = NULL;
  IsohullWorld* world = NULL;
  IsohullDebrisList* live = NULL;
  OK(isohull_file_create(path, &all, &options, &generator, &file));
  OK(isohull_world_from_file(file, &world));
  OK(isohull_world_load(world, &all));
  isohull_debris_destroy(cut_block(world));
  OK(isohull_world_save(world));
  CHECK(isohull_world_debris(world, NULL, &live) == ISOHULL_OK && live->count == 1);
  OK(isohull_world_discard(world, live->pieces[0]));
  OK(isohull_world_save(world));
  OK(isohull_backup("copy.ihw", path, 1, NULL));
  CHECK(pieces_in("copy.ihw") == 1);
  OK(isohull_backup("copy.ihw", path, ISOHULL_LATEST_SAVE, NULL));
  CHECK(pieces_in("copy.ihw") == 0);
  REFUSES(isohull_backup("copy.ihw", path, -2, NULL), "no such save");
  OK(isohull_world_set_debris(world, live->pieces, 1));
  OK(isohull_world_save(world));
  isohull_free(live);
  isohull_world_destroy(world);
  isohull_file_close(file);

  IsohullSalvaged* salvaged = NULL;
  OK(isohull_salvage("copy.ihw", path, NULL, &salvaged));
  CHECK(salvaged->save == 3 && salvaged->lost_tiles.count == 0 &&
        strstr(salvaged->report, "nothing") != NULL);
  isohull_free(salvaged);
  CHECK(pieces_in("copy.ihw") == 1);
  CHECK(isohull_prune(NULL, path, NULL) == ISOHULL_UNSUPPORTED);
  OK(isohull_prune(NULL, path, &generator));
  remove(path);
}

static void bakes_a_picture(void) {
  const char* picture = ISOHULL_SOURCE_DIR "/assets/island.png";
  IsohullBakedImage* baked = NULL;
  IsohullFile* file = NULL;
  IsohullSummary summary = {.size = sizeof summary};
  OK(isohull_bake_world(NULL, path, picture, NULL, NULL, &baked));
  CHECK(baked->level == 127.5 && baked->has_solid && baked->has_empty && baked->warning_count == 0);
  isohull_free(baked);
  OK(isohull_file_open(path, 0, NULL, &file));
  OK(isohull_file_verify(file, NULL, &summary));
  isohull_file_close(file);
  remove(path);

  IsohullImage* image = NULL;
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.per_tile = 1;
  OK(isohull_image_read(picture, NULL, &image));
  OK(isohull_bake_image(NULL, image, &options, shapes));
  CHECK(view_of(shapes).hash == summary.hash);
  isohull_image_destroy(image);
}

static void records_edits(void) {
  const char* const recording = "files.jsonl";
  const IsohullEdit dig = {.size = sizeof dig, .at = {10.5, 20}, .radius = 8, .power = 2};
  IsohullBytes* text = NULL;
  remove(recording);
  OK(isohull_record_edit(recording, &crater));
  OK(isohull_record_edit(recording, &dig));
  CHECK(gave_text(isohull_read_file(recording, &text), &text,
                  "}\n{\"op\": \"carve\", \"shape\": \"circle\", \"x\": 10.5, \"y\": 20, \"radius\": 8, "
                  "\"power\": 2}\n"));
  FAILS(isohull_record_edit("no-such-folder/a.jsonl", &dig), ISOHULL_IO, "a.jsonl");
  remove(recording);
}

void test_files(void) {
  records_edits();
  remove(path);
  generates_with_progress();
  saves_a_world_with_debris();
  keeps_a_world();
  bakes_a_picture();
}
