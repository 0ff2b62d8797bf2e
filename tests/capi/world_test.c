/* Edits, commits and tiles. */
#include "testing.h"

static void sends_every_brush(void) {
  const IsohullPoint corners[] = {{30.1, 20.2}, {60.3, 40.4}, {25.5, 50.6}};
  const uint8_t spared[] = {rock};
  const uint8_t samples[] = {255, 0, 255, 255, 255, 0};
  const IsohullField stamp = {.size = sizeof stamp, .samples = samples, .width = 3, .height = 2};
  const IsohullEdit edits[] = {
      crater,
      {.size = sizeof crater,
       .operation = ISOHULL_FILL,
       .shape = ISOHULL_CAPSULE,
       .material = 9,
       .at = {5.3, 5},
       .to = {50, 9.7},
       .radius = 2.2},
      {.size = sizeof crater,
       .shape = ISOHULL_POLYGON,
       .points = corners,
       .point_count = 3,
       .spare = spared,
       .spare_count = 1},
      {.size = sizeof crater, .shape = ISOHULL_STAMP, .at = {4, 50}, .stamp = &stamp}};
  IsohullWorld* sender = scene_world();
  IsohullWorld* receiver = scene_world();
  uint8_t bytes[128];
  size_t length = 0;
  IsohullEdit* decoded = NULL;
  for (size_t index = 0; index < sizeof edits / sizeof edits[0]; ++index) {
    IsohullEditReport report = {.size = sizeof report};
    OK(isohull_world_edit(sender, &edits[index], &report));
    CHECK(report.added + report.removed[dirt] > 0 && report.removed[rock] == 0);
    REFUSES(isohull_edit_encode(&edits[index], bytes, 1, &length), "room");
    OK(isohull_edit_encode(&edits[index], bytes, length, &length));
    OK(isohull_edit_decode(bytes, length, &decoded));
    OK(isohull_world_edit(receiver, decoded, NULL));
    isohull_free(decoded);
    CHECK(state_of(sender) == state_of(receiver));
  }
  CHECK(isohull_edit_decode(bytes, length - 1, &decoded) == ISOHULL_CORRUPT);
  REFUSES(isohull_world_edit(sender, &(IsohullEdit){.size = sizeof crater, .shape = 5}, NULL), "shape");
  REFUSES(isohull_world_edit(sender, &(IsohullEdit){.size = sizeof crater, .operation = 256}, NULL),
          "operation");
  isohull_world_destroy(sender);
  isohull_world_destroy(receiver);
}

static void digs_whole_pixels(void) {
  IsohullWorld* world = scene_world();
  IsohullEdit edit = {.size = sizeof edit, .shape = ISOHULL_RECTANGLE, .at = {4, 40}, .to = {9, 43}};
  IsohullEditReport report = {.size = sizeof report};
  OK(isohull_world_edit(world, &edit, &report));
  CHECK(report.removed[dirt] == 15 && report.changed.x == 4 && report.changed.width == 5);
  edit.to.x = 9.5;
  REFUSES(isohull_world_edit(world, &edit, NULL), "whole numbers");
  isohull_world_destroy(world);
}

static void commits_in_steps(void) {
  IsohullOptions options = scene_options();
  options.emit = ISOHULL_CHAINS | ISOHULL_TRIANGLES;
  IsohullWorld* world = NULL;
  OK(isohull_world_from_field(&ground, NULL, &options, &world));
  int32_t is_committed = 1;
  CHECK(isohull_world_is_committed(world, &all, &is_committed) == ISOHULL_OK && !is_committed);
  uint64_t hash = committed_hash(world);
  CHECK(isohull_world_is_committed(world, &all, &is_committed) == ISOHULL_OK && is_committed);
  uint64_t version = 0;
  OK(isohull_world_shapes_version(world, &version));

  IsohullCommit* commit = NULL;
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_world_start_commit(world, 0, &commit));
  REFUSES(isohull_world_finish_commit(world, commit, shapes), "has not run");
  OK(isohull_commit_run(commit, NULL));
  OK(isohull_world_finish_commit(world, commit, shapes));
  isohull_commit_destroy(commit);
  const IsohullView changes = view_of(shapes);
  CHECK(changes.from_version == version && changes.to_version > version && changes.mesh_count > 1);
  const IsohullMesh* mesh = &changes.meshes[1];
  CHECK(mesh->origin.x + changes.mesh_positions[mesh->first_position] == changes.points[mesh->first].x);
  CHECK(changes.redraw_tiles[0].row == changes.redraw[0].y / tile_side && changes.redraw_tiles[0].row > 0);
  hash += changes.hash;
  for (uint32_t index = 0; index < changes.removed_count; ++index) hash -= changes.removed[index].id;
  OK(isohull_world_shapes_in(world, &all, shapes));
  CHECK(view_of(shapes).hash == hash && committed_hash(world) == hash);

  add_block(world);
  OK(isohull_world_start_commit(world, 0, &commit));
  isohull_world_destroy(world);
  OK(isohull_commit_run(commit, NULL));
  isohull_commit_destroy(commit);
}

static void moves_tiles(void) {
  IsohullWorld* world = scene_world();
  IsohullSnapshot* before = NULL;
  IsohullTile* tile = NULL;
  const uint64_t untouched = state_of(world);
  OK(isohull_world_snapshot(world, &before));
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_tile_create(&tile));
  OK(isohull_world_tile(world, 1, 2, tile));
  uint8_t samples[tile_side * tile_side];
  uint8_t materials[sizeof samples];
  uint8_t expected[sizeof samples];
  int32_t size = 0;
  CHECK(isohull_tile_side(tile, &size) == ISOHULL_OK && size == tile_side);
  REFUSES(isohull_tile_read(tile, 8, samples, NULL), "side is 16");
  OK(isohull_tile_read(tile, tile_side, samples, materials));
  OK(isohull_world_read(world, &(IsohullRect){16, 32, 16, 16}, expected, NULL, sizeof expected));
  CHECK(memcmp(samples, expected, sizeof samples) == 0 && materials[sizeof samples - 1] == dirt);
  REFUSES(isohull_world_read(world, &all, expected, NULL, sizeof expected), "room for 4096");

  uint8_t bytes[16 + 2 * sizeof samples];
  uint8_t again[sizeof bytes];
  size_t length = 0;
  uint64_t edited = 0;
  uint64_t restored = 0;
  OK(isohull_world_tile_hash(world, 1, 2, &edited));
  OK(isohull_tile_encode(tile, bytes, sizeof bytes, &length));
  OK(isohull_tile_set_samples(tile, tile_side, samples, materials));
  CHECK(isohull_tile_encode(tile, again, sizeof again, &length) == ISOHULL_OK &&
        memcmp(bytes, again, length) == 0);
  OK(isohull_world_restore(world, before));
  CHECK(state_of(world) == untouched);
  OK(isohull_tile_set_uniform(tile, 7, 3));
  CHECK(isohull_tile_read(tile, 1, samples, materials) == ISOHULL_OK && samples[0] == 7 && materials[0] == 3);
  CHECK(isohull_tile_decode(tile, bytes, length - 1) == ISOHULL_CORRUPT);
  OK(isohull_tile_decode(tile, bytes, length));
  OK(isohull_world_set_tiles(world, &(IsohullTileCoord){1, 2}, (const IsohullTile*[]){tile}, 1));
  CHECK(isohull_world_tile_hash(world, 1, 2, &restored) == ISOHULL_OK && restored == edited);
  isohull_tile_destroy(tile);
  isohull_world_destroy(world);
  isohull_snapshot_destroy(before);
}

void test_world(void) {
  sends_every_brush();
  digs_whole_pixels();
  commits_in_steps();
  moves_tiles();
}
