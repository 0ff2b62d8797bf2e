/* Late joins and repairs. */
#include "testing.h"

static IsohullWorld* join_with_nothing(IsohullWorld* host) {
  IsohullDebris* block = cut_block(host);
  const IsohullJoinOptions wanted = {.size = sizeof wanted,
                                     .debris_count = 1,
                                     .debris = (const IsohullDebris*[]){block},
                                     .game_data = "tick",
                                     .game_data_length = 4};
  IsohullBytes* join = NULL;
  OK(isohull_world_encode_join(host, &wanted, &join));
  isohull_debris_destroy(block);

  IsohullRect bounds;
  IsohullOptions options = {.size = sizeof options};
  IsohullWorld* guest = NULL;
  IsohullJoined* joined = NULL;
  OK(isohull_join_world_options(join->data, join->length, &bounds, &options));
  OK(isohull_world_from_source(&bounds, &options, NULL, &guest));
  CHECK(isohull_world_apply_join(guest, NULL, join->data, join->length, 1, &joined) == ISOHULL_TOO_LARGE);
  CHECK(isohull_world_apply_join(guest, NULL, join->data, join->length - 1, 0, &joined) == ISOHULL_CORRUPT);
  OK(isohull_world_apply_join(guest, NULL, join->data, join->length, 0, &joined));
  OK(isohull_world_load(guest, &all));
  CHECK(joined->debris->count == 1 && strcmp(joined->game_data->data, "tick") == 0 &&
        state_of(guest) == state_of(host));
  isohull_free(joined);
  isohull_free(join);
  return guest;
}

static void join_with_the_map(IsohullWorld* host) {
  const IsohullOptions options = scene_options();
  IsohullJoinOptions wanted = {.size = sizeof wanted, .area = &all};
  IsohullBytes* join = NULL;
  IsohullJoined* joined = NULL;
  IsohullWorld* guest = NULL;
  OK(isohull_source_from_field(&layered_ground, &all, &options, &wanted.original));
  OK(isohull_world_encode_join(host, &wanted, &join));
  OK(isohull_world_from_source(&all, &options, wanted.original, &guest));
  OK(isohull_world_apply_join(guest, NULL, join->data, join->length, 0, &joined));
  OK(isohull_world_load(guest, &all));
  CHECK(joined->debris->count == 0 && joined->game_data->length == 0 && state_of(guest) == state_of(host));
  isohull_free(joined);
  isohull_free(join);
  isohull_world_destroy(guest);
  isohull_source_destroy(wanted.original);
}

static void join_with_another_world(IsohullWorld* host) {
  IsohullWorld* guest = scene_world();
  IsohullJoinOptions wanted = {.size = sizeof wanted};
  IsohullBytes* join = NULL;
  IsohullJoined* joined = NULL;
  OK(isohull_source_from_world(guest, &wanted.original));
  OK(isohull_world_encode_join(host, &wanted, &join));
  CHECK(state_of(guest) != state_of(host));
  OK(isohull_world_apply_join(guest, NULL, join->data, join->length, 0, &joined));
  CHECK(state_of(guest) == state_of(host));
  isohull_free(joined);
  isohull_free(join);
  isohull_source_destroy(wanted.original);
  isohull_world_destroy(guest);
}

static void repair(IsohullWorld* host, IsohullWorld* guest) {
  IsohullBytes* first = NULL;
  IsohullRepairStep* step = NULL;
  size_t repaired = 0;
  OK(isohull_world_edit(guest, &(IsohullEdit){.size = sizeof crater, .at = {56, 56}, .radius = 3}, NULL));
  OK(isohull_world_start_repair(guest, &all, 0, &first));
  for (const IsohullBytes* request = first; request->length > 0; request = step->reply) {
    IsohullBytes* answer = NULL;
    OK(isohull_world_answer_repair(host, request->data, request->length, 0, &answer));
    isohull_free(step);
    OK(isohull_world_continue_repair(guest, answer->data, answer->length, 0, &step));
    repaired += step->repaired->count;
    isohull_free(answer);
  }
  CHECK(repaired == 1 && state_of(guest) == state_of(host));
  isohull_free(step);
  isohull_free(first);
}

void test_messages(void) {
  IsohullWorld* host = scene_world();
  OK(isohull_world_edit(host, &crater, NULL));
  IsohullWorld* guest = join_with_nothing(host);
  join_with_the_map(host);
  join_with_another_world(host);
  repair(host, guest);
  isohull_world_destroy(guest);
  isohull_world_destroy(host);
}
