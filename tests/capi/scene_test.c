/* Games on the examples' toy engine, whose bodies rest on the very edges that its callbacks were given. */
#include <stdlib.h>

#include "../../examples/c_game/toy_physics.h"
#include "testing.h"

#define STEP (1.0 / 60)
enum { kinds_of_event = ISOHULL_BODY_BURIED + 1 };

typedef struct Game {
  ToyPhysics* physics;
  IsohullWorld* world;
  IsohullScene* scene;
  int seen[kinds_of_event];
  uint64_t latest_parent;
} Game;

static Game start_game(IsohullWorld* world, const IsohullSceneOptions* options) {
  Game game = {.physics = calloc(1, sizeof(ToyPhysics)), .world = world};
  const IsohullBackend backend = toy_backend(game.physics);
  OK(isohull_scene_create(&backend, world, options, &game.scene));
  return game;
}

static void end_game(const Game* game) {
  isohull_scene_destroy(game->scene);
  isohull_world_destroy(game->world);
  free(game->physics);
}

static void play(Game* game, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    IsohullSceneEvents* news = NULL;
    toy_step(game->physics, STEP);
    OK(isohull_scene_update(game->scene, STEP, &news));
    for (size_t index = 0; index < news->count; ++index) {
      const IsohullSceneEvent* event = &news->events[index];
      ++game->seen[event->kind];
      CHECK((event->debris == NULL) == (event->kind == ISOHULL_GROUND_CHANGED || event->body != 0));
      CHECK(event->kind != ISOHULL_GROUND_CHANGED || event->area.width > 0);
      if (event->kind == ISOHULL_PIECE_MADE) game->latest_parent = event->parent;
    }
    isohull_free(news);
  }
}

/* A block of 20 x 10 px at (10, 4), on a pole. */
static IsohullWorld* world_with_sign(void) {
  IsohullWorld* world = scene_world();
  IsohullEdit part = {.size = sizeof part,
                      .operation = ISOHULL_FILL,
                      .shape = ISOHULL_RECTANGLE,
                      .material = dirt,
                      .at = {19, 14},
                      .to = {21, 32}};
  OK(isohull_world_edit(world, &part, NULL));
  part.at = (IsohullPoint){10, 4};
  part.to = (IsohullPoint){30, 14};
  OK(isohull_world_edit(world, &part, NULL));
  return world;
}

/* The block becomes piece 1. */
static void cut_pole(const Game* game) {
  const IsohullEdit cut = {.size = sizeof cut, .shape = ISOHULL_RECTANGLE, .at = {15, 14}, .to = {25, 32}};
  IsohullEditReport report = {.size = sizeof report};
  OK(isohull_scene_edit(game->scene, &cut, &report));
  CHECK(report.removed[dirt] == 36);
}

static IsohullDebrisState piece_state(const Game* game, uint64_t piece) {
  IsohullDebrisState state = {.size = sizeof state};
  OK(isohull_scene_piece_state(game->scene, piece, &state));
  return state;
}

static size_t piece_count(const Game* game) {
  size_t count = 0;
  OK(isohull_scene_piece_count(game->scene, &count));
  return count;
}

static uint64_t scene_hash(const Game* game) {
  uint64_t hash = 0;
  OK(isohull_scene_state_hash(game->scene, &hash));
  return hash;
}

static int32_t ground_at(const Game* game, double x, double y) {
  int32_t material = 0;
  OK(isohull_world_ground_at(game->world, x, y, &material));
  return material;
}

static void a_piece_falls_and_settles(void) {
  Game game = start_game(world_with_sign(), NULL);
  uint64_t body = 0;
  uint64_t piece = 0;
  cut_pole(&game);
  OK(isohull_scene_body_of(game.scene, 1, &body));
  OK(isohull_scene_piece_of(game.scene, body, &piece));
  CHECK(piece == 1 && is_close(game.physics->bodies[body].mass, 200.0 / (32 * 32), 0.02));
  play(&game, 60);
  CHECK(game.seen[ISOHULL_PIECE_MADE] == 1 && is_close(piece_state(&game, 1).position.y, 27, 1));
  CHECK(ground_at(&game, 20, 27) < 0);
  play(&game, 120);
  CHECK(game.seen[ISOHULL_PIECE_SETTLED] == 1 && piece_count(&game) == 0 && ground_at(&game, 20, 27) == dirt);
  OK(isohull_scene_body_of(game.scene, 1, &piece));
  CHECK(piece == 0 && !game.physics->bodies[body].exists);
  REFUSES(isohull_scene_settle(game.scene, 1), "no piece 1");

  isohull_world_destroy(game.world);
  game.world = NULL;
  REFUSES(isohull_scene_blast(game.scene, AT(5, 40), 3, 1, NULL), "world has been destroyed");
  isohull_scene_destroy(game.scene);
  game.scene = NULL;
  CHECK(game.physics->edge_count == 0);
  end_game(&game);
}

static void options_reach_the_game(void) {
  const IsohullMaterial table[] = {{dirt, 1, 0, 1, 0}, {rock, 1, 0, 1, 3}};
  const IsohullTerrainOptions terrain = {.size = sizeof terrain, .materials = table, .material_count = 2};
  IsohullSceneOptions options;
  isohull_scene_options_init(&options, sizeof options);
  options.terrain = &terrain;
  options.engine = THREADS(2);
  options.max_pieces = 0;
  Game game = start_game(world_with_sign(), &options);
  IsohullEditReport report = {.size = sizeof report};
  OK(isohull_scene_blast(game.scene, AT(40, 45), 6, 2, &report));
  CHECK(report.removed[dirt] > 0 && report.removed[rock] == 0 && report.damaged > 0);
  OK(isohull_scene_blast(game.scene, AT(40, 45), 6, 1, &report));
  CHECK(report.removed[rock] > 0);
  cut_pole(&game);
  play(&game, 1);
  CHECK(game.seen[ISOHULL_DUST] == 1 && piece_count(&game) == 0);

  const IsohullBackend backend = toy_backend(game.physics);
  IsohullScene* refused = NULL;
  options.settle_seconds = -1;
  REFUSES(isohull_scene_create(&backend, game.world, &options, &refused), "settle_seconds");
  end_game(&game);
}

static void pieces_break_and_move(void) {
  Game game = start_game(world_with_sign(), NULL);
  IsohullDebrisList* list = NULL;
  IsohullDebris* half = NULL;
  IsohullDebrisInfo info = {.size = sizeof info};
  cut_pole(&game);
  OK(isohull_scene_slice(game.scene, 1, AT(20, 0), AT(20, 20)));
  play(&game, 1);
  CHECK(game.seen[ISOHULL_PIECE_BROKEN] == 1 && game.latest_parent == 1);
  OK(isohull_scene_pieces(game.scene, &list));
  OK(isohull_scene_piece(game.scene, 2, &half));
  OK(isohull_debris_info(half, &info));
  CHECK(list->count == 2 && is_close(info.area, 100, 15));
  REFUSES(isohull_scene_piece(game.scene, 1, &half), "no piece 1");

  const IsohullDebrisState there = {.size = sizeof there, .position = {50, 10}, .velocity = {0, 8}};
  OK(isohull_scene_move(game.scene, 2, &there));
  CHECK(is_close(piece_state(&game, 2).position.x, 50, 0.01) && piece_state(&game, 2).velocity.y == 8);
  OK(isohull_scene_settle(game.scene, 2));
  CHECK(ground_at(&game, 50, 10) == dirt);
  const IsohullPoint centre = piece_state(&game, 3).position;
  OK(isohull_scene_shatter(game.scene, 3, &centre, 2));
  const size_t shards = piece_count(&game);
  OK(isohull_scene_remove(game.scene, 4));
  play(&game, 1);
  CHECK(game.latest_parent == 3 && piece_count(&game) == shards - 1 && game.seen[ISOHULL_PIECE_REMOVED] == 1);
  end_game(&game);
  isohull_free(list);
  isohull_debris_destroy(half);
}

static void goes_back_and_replays(void) {
  Game game = start_game(world_with_sign(), NULL);
  IsohullSceneSnapshot* whole = NULL;
  IsohullSceneSnapshot* falling = NULL;
  ToyPhysics* saved = malloc(sizeof(ToyPhysics));
  const uint64_t at_first = state_of(game.world);
  OK(isohull_scene_snapshot(game.scene, &whole));
  cut_pole(&game);
  play(&game, 5);
  OK(isohull_scene_snapshot(game.scene, &falling));
  *saved = *game.physics;
  uint64_t hashes[2];
  for (int run = 0; run < 2; ++run) {
    OK(isohull_scene_blast(game.scene, AT(12, 32), 6, 1, NULL));
    play(&game, 30);
    hashes[run] = scene_hash(&game);
    *game.physics = *saved;
    OK(isohull_scene_roll_back(game.scene, falling));
  }
  CHECK(hashes[0] == hashes[1] && hashes[0] != scene_hash(&game));
  OK(isohull_scene_restore(game.scene, whole));
  CHECK(piece_count(&game) == 0 && state_of(game.world) == at_first);
  end_game(&game);
  isohull_scene_snapshot_destroy(whole);
  isohull_scene_snapshot_destroy(falling);
  free(saved);
}

static void follows_and_holds(void) {
  IsohullSceneOptions options;
  isohull_scene_options_init(&options, sizeof options);
  options.follow_distance = 32;
  Game game = start_game(world_with_sign(), &options);
  const IsohullTerrain* terrain = NULL;
  const IsohullRect corner = {60, 60, 4, 4};
  uint64_t body = 0;
  int32_t answer = 0;
  cut_pole(&game);
  OK(isohull_scene_body_of(game.scene, 1, &body));
  OK(isohull_scene_terrain(game.scene, &terrain));
  OK(isohull_scene_watch(game.scene, &corner, 1));
  play(&game, 60);
  OK(isohull_terrain_is_held(terrain, body, &answer));
  CHECK(answer && is_close(piece_state(&game, 1).position.y, 9, 0.1));
  OK(isohull_scene_follow(game.scene, body));
  play(&game, 60);
  CHECK(is_close(piece_state(&game, 1).position.y, 27, 1));

  const IsohullMeters new_origin = {5, 0};
  IsohullPlacement placement = {.size = sizeof placement};
  OK(isohull_scene_shift_origin(game.scene, &new_origin));
  OK(isohull_terrain_placement(terrain, &placement));
  CHECK(placement.origin.x == -5 && is_close(piece_state(&game, 1).position.x, 20, 0.1));
  game.physics->bodies[body].state.position.y -= 0.25;
  OK(isohull_scene_rescue(game.scene, body, 64, &answer));
  CHECK(answer && piece_state(&game, 1).position.y < 28);
  OK(isohull_scene_unfollow(game.scene, body));
  play(&game, 1);
  OK(isohull_terrain_is_held(terrain, body, &answer));
  CHECK(answer);
  end_game(&game);
}

#if ISOHULL_HAS_IO
static void saves_and_joins(void) {
  const char* const path = "scene.ihw";
  const IsohullJoinOptions options = {.size = sizeof options, .game_data = "turn", .game_data_length = 4};
  IsohullBytes* join = NULL;
  IsohullBytes* game_data = NULL;
  remove(path);
  Game host = start_game(world_with_sign(), NULL);
  Game guest = start_game(scene_world(), NULL);
  OK(isohull_world_keep_in_file(host.world, path));
  cut_pole(&host);
  play(&host, 10);
  OK(isohull_scene_encode_join(host.scene, &options, &join));
  CHECK(gave_text(isohull_scene_apply_join(guest.scene, join->data, join->length, 0, &game_data), &game_data,
                  "turn"));
  OK(isohull_scene_save(host.scene));
  const IsohullDebrisState left = piece_state(&host, 1);
  end_game(&host);

  IsohullWorld* world = NULL;
  OK(isohull_world_open(path, NULL, &world));
  const Game loaded = start_game(world, NULL);
  CHECK(state_of(loaded.world) == state_of(guest.world) && left.position.y > 12);
  CHECK(is_close(piece_state(&loaded, 1).position.y, left.position.y, 0.001));
  CHECK(is_close(piece_state(&guest, 1).velocity.y, left.velocity.y, 0.001));
  end_game(&loaded);
  end_game(&guest);
  isohull_free(join);
  remove(path);
}
#else
static void saves_and_joins(void) {
  const Game game = start_game(scene_world(), NULL);
  CHECK(isohull_scene_save(game.scene) == ISOHULL_INVALID_ARGUMENT); /* It has nowhere to save to. */
  end_game(&game);
}
#endif

static void saves_and_joins_as_bytes(void) {
  IsohullBytes* join = NULL;
  IsohullBytes* file = NULL;
  IsohullBytes* game_data = NULL;
  IsohullWorld* world = NULL;
  Game host = start_game(world_with_sign(), NULL);
  const Game guest = start_game(scene_world(), NULL);
  cut_pole(&host);
  play(&host, 10);
  OK(isohull_scene_encode_join(host.scene, NULL, &join));
  CHECK(gave_text(isohull_scene_apply_join(guest.scene, join->data, join->length, 0, &game_data), &game_data,
                  ""));
  toy_step(host.physics, STEP); /* The save must not wait for an update to learn of this. */
  OK(isohull_scene_to_bytes(host.scene, &file));
  OK(isohull_world_from_bytes(file->data, file->length, NULL, &world));
  const Game loaded = start_game(world, NULL);
  CHECK(state_of(loaded.world) == state_of(host.world) && state_of(guest.world) == state_of(host.world));
  CHECK(is_close(piece_state(&loaded, 1).position.y, piece_state(&host, 1).position.y, 0.001));
  CHECK(piece_state(&guest, 1).position.y > 12);
  end_game(&loaded);
  end_game(&guest);
  end_game(&host);
  isohull_free(file);
  isohull_free(join);
}

enum { crate_kind = 7 };

/* `user` counts the worlds. */
static int32_t make_toy_world(void* user, IsohullBackend* backend) {
  ++*(int*)user;
  *backend = toy_backend(calloc(1, sizeof(ToyPhysics)));
  return 0;
}

static void destroy_toy_world(void* user, void* physics) {
  --*(int*)user;
  free(physics);
}

static uint64_t make_crate(void* user, void* physics, uint32_t kind, uint64_t key) {
  (void)user, (void)key;
  static const IsohullMeters corners[] = {{-0.1F, -0.1F}, {0.1F, -0.1F}, {0.1F, 0.1F}, {-0.1F, 0.1F}};
  if (kind != crate_kind) return 0;
  const IsohullBackend calls = toy_backend(physics);
  const uint64_t body = calls.create_dynamic(physics, &(IsohullBodyDefinition){.is_awake = 1});
  calls.add_shape(physics, body, &(IsohullShapeDefinition){.points = corners, .count = 4});
  return body;
}

static Game start_lockstep(IsohullWorld* world, const IsohullLockstep* calls) {
  Game game = {.world = world};
  void* physics = NULL;
  OK(isohull_scene_create_lockstep(calls, world, NULL, &game.scene));
  OK(isohull_scene_physics(game.scene, &physics));
  game.physics = physics;
  return game;
}

/* Gives the scene's hash some frames later. */
static uint64_t restart_and_play(Game* game, const IsohullBytes* checkpoint) {
  void* physics = NULL;
  uint64_t hash = 0;
  OK(isohull_scene_restart(game->scene, checkpoint->data, checkpoint->length));
  OK(isohull_scene_physics(game->scene, &physics));
  game->physics = physics;
  play(game, 10);
  OK(isohull_scene_state_hash(game->scene, &hash));
  return hash;
}

static void joins_in_lockstep(void) {
  int worlds = 0;
  const IsohullLockstep calls = {sizeof calls, 100, &worlds, make_toy_world, destroy_toy_world, make_crate};
  const IsohullMeters place = {1.6F, -0.2F};
  IsohullBytes *checkpoint = NULL, *join = NULL, *game_data = NULL;
  IsohullKeyedBodyList* list = NULL;
  uint64_t key = 0, body = 0;
  Game host = start_lockstep(world_with_sign(), &calls);
  Game guest = start_lockstep(scene_world(), &calls);
  REFUSES(isohull_scene_add_body(host.scene, 0, &place, &key), "no body of kind 0");
  OK(isohull_scene_add_body(host.scene, crate_kind, &place, &key));
  cut_pole(&host);
  play(&host, 5);

  OK(isohull_scene_checkpoint(host.scene, &checkpoint));
  CHECK(isohull_scene_restart(guest.scene, checkpoint->data, checkpoint->length - 1) == ISOHULL_CORRUPT);
  OK(isohull_scene_encode_join(host.scene, NULL, &join));
  OK(isohull_scene_apply_join(guest.scene, join->data, join->length, 0, &game_data));
  CHECK(restart_and_play(&host, checkpoint) == restart_and_play(&guest, checkpoint));
  CHECK(worlds == 2 && piece_state(&guest, 1).position.y > 12);

  OK(isohull_scene_keyed_bodies(guest.scene, &list));
  OK(isohull_scene_body_of_key(guest.scene, key, &body));
  CHECK(list->count == 1 && list->bodies->key == key && list->bodies->kind == crate_kind);
  CHECK(body != 0 && list->bodies->body == body);
  OK(isohull_scene_remove_body(guest.scene, key));
  OK(isohull_scene_body_of_key(guest.scene, key, &body));
  CHECK(body == 0);

  host.physics = guest.physics = NULL; /* They are the scenes'. */
  end_game(&host);
  end_game(&guest);
  CHECK(worlds == 0);
  isohull_free(list);
  isohull_free(game_data);
  isohull_free(join);
  isohull_free(checkpoint);

  const Game plain = start_game(scene_world(), NULL);
  REFUSES(isohull_scene_remove_body(plain.scene, key), "not made in a lockstep");
  end_game(&plain);
}

void test_scene(void) {
  a_piece_falls_and_settles();
  options_reach_the_game();
  pieces_break_and_move();
  goes_back_and_replays();
  follows_and_holds();
  saves_and_joins();
  saves_and_joins_as_bytes();
  joins_in_lockstep();
}
