/* Queries of worlds and of bakes. */
#include <math.h>

#include "testing.h"

static void finds_the_ground(const IsohullSurface* surface) {
  IsohullHit hit = {.size = sizeof hit};
  OK(isohull_surface_ray_cast(surface, AT(50, 12), AT(50, 52), &hit));
  CHECK(hit.found && hit.point.y == 32 && hit.normal.y == -1 && hit.fraction == 0.5 && hit.distance == 20);
  CHECK(hit.material == rock && hit.column == 3 && hit.shape != ISOHULL_NO_SHAPE &&
        hit.polygon != ISOHULL_NO_SHAPE);
  OK(isohull_surface_ray_cast(surface, AT(50, 12), AT(50, 20), &hit));
  CHECK(!hit.found && hit.distance == 0);
  OK(isohull_surface_circle_cast(surface, AT(20, 12), AT(20, 52), 4, &hit));
  CHECK(hit.found && hit.distance == 16 && hit.material == dirt);
  OK(isohull_surface_nearest_surface(surface, AT(20, 35), INFINITY, &hit));
  CHECK(hit.found && hit.distance == -3);
  OK(isohull_surface_ground_below(surface, AT(20, 2), 31, &hit));
  CHECK(hit.found && hit.distance == 30);

  int32_t yes = 0;
  int32_t no = 1;
  OK(isohull_surface_is_inside_shapes(surface, AT(20, 33), &yes) |
     isohull_surface_is_inside_shapes(surface, AT(20, 31), &no));
  CHECK(yes && !no);
  OK(isohull_surface_overlaps_circle(surface, AT(20, 28), 5, &yes));
  OK(isohull_surface_overlaps_circle(surface, AT(20, 28), 3, &no));
  CHECK(yes && !no);
  OK(isohull_surface_overlaps_box(surface, AT(20, 28), AT(6, 1), 1.5, &yes));
  OK(isohull_surface_overlaps_box(surface, AT(20, 28), AT(6, 1), 0, &no));
  CHECK(yes && !no);
}

static void finds_room(const IsohullWorld* world) {
  const IsohullRoundedPolygon ball = {4, AT(20, 36), 1};
  int32_t answer = 0;
  IsohullPoint point;
  OK(isohull_world_nearest_room(world, &ball, 1, 50, &answer, &point));
  CHECK(answer && point.x == 0 && point.y <= -8 && point.y >= -12);
  OK(isohull_world_nearest_empty(world, AT(20.5, 36), 9, &answer, &point));
  CHECK(answer && point.y == 31.5);
  CHECK(isohull_world_ground_at(world, 50, 40, &answer) == ISOHULL_OK && answer == rock);
  CHECK(isohull_world_ground_at(world, 50, 4, &answer) == ISOHULL_OK && answer == ISOHULL_EMPTY);
}

void test_queries(void) {
  IsohullWorld* world = scene_world();
  const IsohullSurface* live = NULL;
  IsohullSurface* baked = NULL;
  OK(isohull_world_surface(world, &live));
  finds_the_ground(live);
  finds_room(world);
  REFUSES(isohull_surface_create(shapes, &baked), "changes");
  OK(isohull_world_geometry(world, shapes));
  OK(isohull_surface_create(shapes, &baked));

  IsohullHit hit = {.size = sizeof hit};
  OK(isohull_world_edit(world, &crater, NULL));
  OK(isohull_world_commit(world, NULL, 0, shapes));
  OK(isohull_surface_ground_below(live, AT(20, 0), INFINITY, &hit));
  CHECK(is_close(hit.point.y, 42, 1));
  isohull_world_destroy(world);
  finds_the_ground(baked);
  isohull_surface_destroy(baked);
}
