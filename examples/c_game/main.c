/* A destructible game in C: a blast fells a tower, whose top falls and becomes ground again. */
#include <stdio.h>

#include "toy_physics.h"

enum { side = 128 };
static uint8_t samples[side * side];
static ToyPhysics physics;

int main(void) {
  for (int i = 0; i < side * side; ++i)
    samples[i] = i / side >= 100 || (i / side >= 20 && i % side / 16 == 3) ? 255 : 0;
  const IsohullField map = {.size = sizeof map, .samples = samples, .width = side, .height = side};
  const IsohullBackend backend = toy_backend(&physics);
  const IsohullPoint foot = {56, 80};
  IsohullOptions options;
  isohull_options_init(&options, sizeof options);
  options.pixels_per_meter = 32;

  IsohullWorld* world = NULL;
  IsohullScene* scene = NULL;
  int failed = isohull_world_from_field(&map, NULL, &options, &world) ||
               isohull_scene_create(&backend, world, NULL, &scene) ||
               isohull_scene_blast(scene, &foot, 16, 1, NULL);
  for (int frame = 0; frame < 240 && !failed; ++frame) {
    IsohullSceneEvents* news = NULL;
    toy_step(&physics, 1.0 / 60);
    failed = isohull_scene_update(scene, 1.0 / 60, &news);
    for (size_t i = 0; !failed && i < news->count; ++i) {
      if (news->events[i].kind == ISOHULL_PIECE_MADE) puts("The tower falls");
      if (news->events[i].kind == ISOHULL_PIECE_SETTLED) puts("It is ground again");
    }
    isohull_free(news);
  }
  if (failed) puts(isohull_error());
  isohull_scene_destroy(scene);
  isohull_world_destroy(world);
  return failed;
}
