/* Terrain on callbacks. The engine here has static bodies and one crate, and nothing moves by itself. */
#include "testing.h"

#define UNITS 10
enum { most_statics = 256, crate_number = 1000 };

typedef struct Physics {
  int shape_counts[most_statics]; /* -1 once destroyed. */
  uint64_t statics, latest_shape, latest_owner;
  IsohullShapeDefinition latest_definition;
  int is_full, relabelled;
  IsohullBodyState crate;
  double angle;
  float mass;
  IsohullPoint corners[4];
  IsohullBodyPart part;
} Physics;

static const uint64_t crate = crate_number;
/* 4 px, in the engine's units. */
static const double half_side = 4.0 / 32 * UNITS;

static uint64_t create_static(void* user, const IsohullPoint* position) {
  Physics* physics = user;
  CHECK(position->y <= 0 && physics->statics + 1 < most_statics);
  return physics->is_full ? 0 : ++physics->statics;
}
static uint64_t create_dynamic(void* user, const IsohullBodyDefinition* body) {
  Physics* physics = user;
  physics->crate =
      (IsohullBodyState){.position = body->position, .is_awake = body->is_awake, .is_enabled = 1};
  physics->angle = body->angle;
  return crate;
}
static uint64_t add_shape(void* user, uint64_t body, const IsohullShapeDefinition* shape) {
  Physics* physics = user;
  if (body == crate) return shape->kind == ISOHULL_SHAPE_POLYGON;
  ++physics->shape_counts[body];
  physics->latest_owner = body;
  physics->latest_definition = *shape;
  return ++physics->latest_shape;
}
static void remove_shape(void* user, uint64_t body, uint64_t shape) {
  Physics* physics = user;
  CHECK(shape <= physics->latest_shape && physics->shape_counts[body]-- > 0);
}
static void destroy(void* user, uint64_t body) { ((Physics*)user)->shape_counts[body] = -1; }
static void set_user_data(void* user, uint64_t body, uint64_t edge, void* user_data) {
  CHECK(body != 0 && edge != 0 && user_data != NULL);
  ++((Physics*)user)->relabelled;
}

static void state_of_body(void* user, uint64_t body, IsohullBodyState* state) {
  CHECK(body == crate);
  *state = ((Physics*)user)->crate;
}
static double rotation_of(void* user, uint64_t body) { return body == crate ? ((Physics*)user)->angle : 0; }
static void box_of(void* user, uint64_t body, IsohullPoint* low, IsohullPoint* high) {
  const IsohullPoint at = ((Physics*)user)->crate.position;
  CHECK(body == crate);
  *low = (IsohullPoint){at.x - half_side, at.y - half_side};
  *high = (IsohullPoint){at.x + half_side, at.y + half_side};
}
static void parts_of(void* user, uint64_t body, IsohullPartList* list) {
  Physics* physics = user;
  IsohullPoint* corners = physics->corners;
  box_of(user, body, &corners[0], &corners[2]);
  corners[1] = (IsohullPoint){corners[2].x, corners[0].y};
  corners[3] = (IsohullPoint){corners[0].x, corners[2].y};
  physics->part = (IsohullBodyPart){corners, 4, 0, 1, 1};
  *list = (IsohullPartList){&physics->part, 1};
}
static void set_place(void* user, uint64_t body, const IsohullPoint* position, double angle) {
  if (body != crate) return;
  ((Physics*)user)->crate.position = *position;
  ((Physics*)user)->angle = angle;
}
static void set_motion(void* user, uint64_t body, const IsohullPoint* velocity, double spin) {
  CHECK(body == crate);
  ((Physics*)user)->crate.velocity = *velocity;
  ((Physics*)user)->crate.spin = spin;
}
static void wake(void* user, uint64_t body) { ((Physics*)user)->crate.is_awake = body == crate; }
static void set_enabled(void* user, uint64_t body, int32_t is_enabled) {
  CHECK(body == crate);
  ((Physics*)user)->crate.is_enabled = is_enabled;
}
static uint64_t generation_of(void* user, uint64_t body) { return user != NULL && body == crate; }
static void put_to_sleep(void* user, uint64_t body) { ((Physics*)user)->crate.is_awake = body != crate; }
static void set_mass(void* user, uint64_t body, const IsohullMass* mass) {
  CHECK(body == crate);
  ((Physics*)user)->mass = mass->mass;
}

static void moving_bodies(void* user, IsohullBodyList* list) {
  *list = (IsohullBodyList){&crate, (size_t)((Physics*)user)->crate.is_enabled};
}
static void bodies_in(void* user, const IsohullPoint* low, const IsohullPoint* high, IsohullBodyList* list) {
  CHECK(low->x <= high->x && low->y <= high->y);
  moving_bodies(user, list);
}
static void bodies_relying_on(void* user, uint64_t body, IsohullBodyList* list) {
  CHECK(user != NULL && body == crate && list->count == 0);
}
static void shift_origin(void* user, const IsohullPoint* new_origin, const IsohullBodyList* known) {
  CHECK(known->count > 0);
  ((Physics*)user)->crate.position.x -= new_origin->x;
  ((Physics*)user)->crate.position.y -= new_origin->y;
}

static IsohullBackend backend_of(Physics* physics) {
  const IsohullBackend backend = {sizeof backend, UNITS,         0,
                                  physics,        create_static, create_dynamic,
                                  add_shape,      remove_shape,  destroy,
                                  set_user_data,  state_of_body, rotation_of,
                                  box_of,         parts_of,      set_place,
                                  set_motion,     set_mass,      wake,
                                  put_to_sleep,   set_enabled,   generation_of,
                                  bodies_in,      moving_bodies, bodies_relying_on,
                                  shift_origin};
  return backend;
}

static int count_shapes(const Physics* physics) {
  int count = 0;
  for (int body = 0; body < most_statics; ++body)
    count += physics->shape_counts[body] > 0 ? physics->shape_counts[body] : 0;
  return count;
}

static IsohullPoint in_units(double x, double y) { return (IsohullPoint){x / 32 * UNITS, -y / 32 * UNITS}; }

static size_t commit_and_apply(IsohullWorld* world, IsohullTerrain* terrain) {
  IsohullBodyList* buried = NULL;
  OK(isohull_world_commit(world, NULL, 0, shapes));
  OK(isohull_terrain_apply(terrain, shapes, &buried));
  const size_t count = buried->count;
  CHECK(count == 0 || buried->bodies[0] == crate);
  isohull_free(buried);
  return count;
}

static void follows_buries_and_holds(void) {
  Physics physics = {.crate = {.position = in_units(26, 14), .is_enabled = 1}};
  const IsohullBackend backend = backend_of(&physics);
  const IsohullTerrainOptions options = {.size = sizeof options, .lists = ISOHULL_POLYGONS};
  IsohullWorld* world = scene_world();
  IsohullTerrain* terrain = NULL;
  int32_t answer = 0;
  OK(isohull_terrain_create(&backend, world, &options, &terrain));
  OK(isohull_terrain_set_active_regions(terrain, &all, 1));
  add_block(world);
  CHECK(commit_and_apply(world, terrain) == 1 && physics.crate.is_awake);
  OK(isohull_world_geometry(world, shapes));
  CHECK(count_shapes(&physics) == (int)view_of(shapes).polygon_count);

  physics.crate.position = in_units(26, 14); /* Back into the block, from which it was rescued. */
  OK(isohull_terrain_rescue(terrain, crate, 1, &answer));
  CHECK(!answer);
  OK(isohull_terrain_rescue(terrain, crate, 64, &answer));
  CHECK(answer);
  OK(isohull_terrain_is_buried(terrain, crate, &answer));
  CHECK(!answer);

  const IsohullRect right = {48, 0, 16, side};
  physics.crate.velocity.y = 2;
  OK(isohull_terrain_set_active_regions(terrain, &right, 1));
  OK(isohull_terrain_is_held(terrain, crate, &answer));
  CHECK(answer && !physics.crate.is_enabled);
  physics.crate.velocity.y = 0;
  OK(isohull_terrain_let_go(terrain, crate));
  CHECK(physics.crate.is_enabled && physics.crate.velocity.y == 2);
  OK(isohull_terrain_hold_strays(terrain));
  CHECK(!physics.crate.is_enabled);

  isohull_world_destroy(world);
  REFUSES(isohull_terrain_hold_strays(terrain), "world has been destroyed");
  isohull_terrain_destroy(terrain);
  CHECK(count_shapes(&physics) == 0 && physics.crate.is_enabled);
}

static void label_shape(void* user, const IsohullTerrainPart* part, IsohullShapeSettings* settings) {
  static char labels[251];
  CHECK(user != NULL && settings->friction == (part->material == rock ? 0.25F : 0.6F));
  settings->user_data = &labels[part->id % sizeof labels];
  settings->restitution = 0.5F;
}

static void sets_shapes_and_carries_debris(void) {
  Physics physics = {.crate = {.is_enabled = 0}};
  const IsohullBackend backend = backend_of(&physics);
  const IsohullMaterial heavy = {rock, 0.25F, 0, 4, 0};
  const IsohullTerrainOptions options = {
      .size = sizeof options, .materials = &heavy, .material_count = 1, .on_shape = label_shape};
  IsohullWorld* world = scene_world();
  IsohullTerrain* terrain = NULL;
  OK(isohull_terrain_create(&backend, world, &options, &terrain));
  OK(isohull_terrain_set_active_regions(terrain, &all, 1));
  const IsohullShapeDefinition edge = physics.latest_definition;
  CHECK(edge.kind == ISOHULL_SHAPE_EDGE && edge.count == 2 && edge.settings.restitution == 0.5F);
  IsohullTerrainPart part;
  int32_t found = 0;
  OK(isohull_terrain_part_of(terrain, physics.latest_owner, physics.latest_shape, &part, &found));
  CHECK(found && part.material == edge.material && part.tile.row == 3 && part.tile.column == 3);
  OK(isohull_terrain_part_of(terrain, crate, 1, &part, &found));
  CHECK(!found);
  const IsohullEdit chip = {.size = sizeof chip, .at = {45, 32}, .radius = 2};
  OK(isohull_world_edit(world, &chip, NULL));
  CHECK(commit_and_apply(world, terrain) == 0 && physics.relabelled > 0);

  IsohullDebris* block = cut_block(world);
  uint64_t body = 0;
  OK(isohull_terrain_create_debris_body(terrain, block, &body));
  CHECK(body == crate && is_close(physics.crate.position.x, in_units(26, 14).x, 0.01));
  IsohullDebrisInfo info = {.size = sizeof info};
  OK(isohull_debris_info(block, &info));
  CHECK(is_close(physics.mass, heavy.density * info.area / (32 * 32) * UNITS * UNITS, 0.001));
  const IsohullMeters new_origin = {5, 0};
  IsohullPlacement placement = {.size = sizeof placement};
  OK(isohull_terrain_shift_origin(terrain, &new_origin));
  OK(isohull_terrain_placement(terrain, &placement));
  CHECK(placement.y_up && placement.origin.x == -5);
  physics.angle = 0.5;
  physics.crate.position.y -= UNITS;
  IsohullDebrisState state = {.size = sizeof state};
  OK(isohull_terrain_update_debris(terrain, block, body));
  OK(isohull_debris_state(block, &state));
  CHECK(is_close(state.position.x, 26, 0.1) && is_close(state.position.y, 14 + 32, 0.1) &&
        state.angle == -0.5);
  isohull_debris_destroy(block);
  isohull_terrain_destroy(terrain);
  isohull_world_destroy(world);
}

static void refuses_bad_callbacks(void) {
  Physics physics = {.is_full = 1};
  IsohullBackend backend = backend_of(&physics);
  IsohullWorld* world = scene_world();
  IsohullTerrain* terrain = NULL;
  IsohullBodyList* buried = NULL;
  backend.wake = NULL;
  REFUSES(isohull_terrain_create(&backend, world, NULL, &terrain), "backend->wake is null");
  backend.wake = wake;
  backend.units_per_meter = 0;
  REFUSES(isohull_terrain_create(&backend, world, NULL, &terrain), "units_per_meter");
  backend.units_per_meter = 1;
  OK(isohull_terrain_create(&backend, world, NULL, &terrain));
  REFUSES(isohull_terrain_set_active_regions(terrain, &all, 1), "create_static gave 0");
  OK(isohull_world_geometry(world, shapes));
  REFUSES(isohull_terrain_apply(terrain, shapes, &buried), "not the changes of a commit");

  /* The next commit makes up for the shapes that could not be made. */
  physics.is_full = 0;
  OK(isohull_world_edit(world, &crater, NULL));
  commit_and_apply(world, terrain);
  OK(isohull_world_geometry(world, shapes));
  CHECK(count_shapes(&physics) >= (int)view_of(shapes).chain_count);
  isohull_terrain_destroy(terrain);
  isohull_world_destroy(world);
}

void test_terrain(void) {
  follows_buries_and_holds();
  sets_shapes_and_carries_debris();
  refuses_bad_callbacks();
}
