/* Shapes in metres. */
#include "testing.h"

static IsohullOptions whole_options(void) {
  IsohullOptions options = scene_options();
  options.per_tile = 0;
  options.outline = ISOHULL_BLOCKY;
  options.emit = ISOHULL_CONTOURS | ISOHULL_POLYGONS | ISOHULL_CHAINS;
  return options;
}

static void makes_terrain(void) {
  const IsohullOptions options = scene_options();
  const IsohullPlacement placement = {.size = sizeof placement, .y_up = 1, .origin = {10, 20}};
  IsohullBodies* terrain = NULL;
  OK(isohull_bake(NULL, &layered_ground, &options, shapes));
  OK(isohull_to_terrain(shapes, ISOHULL_POLYGONS, &placement, &terrain));
  const IsohullBody* last = &terrain->bodies[terrain->count - 1];
  CHECK(last->pivot.x == 48 && last->position.x == 11.5F && last->position.y == 18.5F &&
        last->chain_count == 0);
  const IsohullPolygonShape* polygon = &last->polygons[last->polygon_count - 1];
  float xy[16];
  OK(isohull_polygon_meters(shapes, view_of(shapes).polygon_count - 1, 1, xy, 16));
  CHECK(polygon->material == rock && xy[0] == polygon->points[0].x && xy[5] == polygon->points[2].y);
  isohull_free(terrain);
  REFUSES(isohull_to_terrain(shapes, ISOHULL_TRIANGLES, NULL, &terrain), "chains, polygons or both");
  REFUSES(isohull_check_terrain(NULL, ISOHULL_CHAINS, NULL), "pixels_per_meter");

  IsohullMeters meters;
  IsohullPoint pixels;
  OK(isohull_to_meters(AT(64, 32), 32, &placement, &meters));
  OK(isohull_to_pixels(&meters, 32, &placement, &pixels));
  CHECK(meters.x == 12 && meters.y == 19 && pixels.x == 64 && pixels.y == 32);
  REFUSES(isohull_to_meters(&pixels, 0, NULL, &meters), "pixels_per_meter");

  IsohullWorld* world = scene_world();
  REFUSES(isohull_to_terrain(shapes, ISOHULL_CHAINS, NULL, &terrain), "changes");
  isohull_world_destroy(world);
}

static void splits_chains(void) {
  const IsohullOptions options = whole_options();
  IsohullChainShape* chain = NULL;
  IsohullChainShapes* parts = NULL;
  OK(isohull_check_terrain(&options, ISOHULL_CHAINS, NULL));
  OK(isohull_bake(NULL, &layered_ground, &options, shapes));
  OK(isohull_chain_shape(shapes, 0, 0, &chain));
  float xy[64];
  OK(isohull_chain_meters(shapes, 0, 0, xy, 64));
  CHECK(chain->loop && chain->materials[0] == dirt && chain->points[1].x == 1.25F && xy[4] == 1.25F);
  OK(isohull_split_by_material(chain, &parts));
  isohull_free(chain);
  CHECK(parts->count == 2 && !parts->chains[0].loop);
  CHECK(parts->chains[0].materials[0] == rock && parts->chains[1].materials[0] == dirt);
  isohull_free(parts);
  REFUSES(isohull_chain_shape(shapes, 1, 0, &chain), "index");
}

static void weighs_bodies(void) {
  const IsohullOptions options = whole_options();
  IsohullBodies* hull = NULL;
  IsohullBodies* sprite = NULL;
  OK(isohull_bake(NULL, &ground, &options, shapes));
  OK(isohull_to_body(shapes, ISOHULL_BODY_HULL, 1, &hull));
  CHECK(hull->count == 1 && hull->bodies[0].polygon_count == 1 && hull->bodies[0].pivot.y == 48);
  isohull_free(hull);
  REFUSES(isohull_to_body(shapes, 2, 1, &hull), "outline");

  IsohullMaterial table[] = {{rock, 0.5F, 0, 5, 0}, {rock, 0.5F, 0, 1, 0}};
  IsohullMass mass;
  OK(isohull_bake_sprite(&layered_ground, &options, ISOHULL_BODY_PIECES, 1, &sprite));
  OK(isohull_weigh(sprite->bodies, &layered_ground, &options, 1, table, 1, 1, &mass));
  CHECK(sprite->bodies[0].unit_mass.mass == 2 && mass.mass == 1.25F + 5 * 0.75F && mass.centre.x > 0);
  isohull_free(sprite);
  OK(isohull_check_materials(table, 1, &options));
  REFUSES(isohull_check_materials(table, 2, NULL), "twice");
  table[0].density = 0;
  REFUSES(isohull_check_materials(table, 1, NULL), "density");
}

void test_physics(void) {
  makes_terrain();
  splits_chains();
  weighs_bodies();
}
