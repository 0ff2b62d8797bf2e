#include "toy_physics.h"

static ToyBody* body_of(void* user, uint64_t body) { return &((ToyPhysics*)user)->bodies[body]; }

static IsohullPoint end_of(const ToyPhysics* physics, const ToyEdge* edge, int end) {
  const IsohullPoint at = physics->bodies[edge->body].state.position;
  return (IsohullPoint){at.x + edge->ends[end].x, at.y + edge->ends[end].y};
}

static uint64_t create_body(ToyPhysics* physics, IsohullPoint position, int32_t kind) {
  if (physics->body_count + 1 == toy_most_bodies) return 0;
  physics->bodies[++physics->body_count] =
      (ToyBody){.exists = 1, .state = {.position = position, .is_awake = 1, .is_enabled = 1, .kind = kind}};
  return physics->body_count;
}

static uint64_t create_static(void* user, const IsohullPoint* position) {
  return create_body(user, *position, ISOHULL_BODY_FIXED);
}

static uint64_t add_shape(void* user, uint64_t body, const IsohullShapeDefinition* shape) {
  ToyPhysics* physics = user;
  const uint32_t sides = shape->kind == ISOHULL_SHAPE_EDGE ? 1 : shape->count;
  if (physics->edge_count + sides > toy_most_edges) return 0;
  ++physics->shape_count;
  for (uint32_t side = 0; side < sides; ++side) {
    physics->edges[physics->edge_count++] = (ToyEdge){
        body, physics->shape_count, {shape->points[side], shape->points[(side + 1) % shape->count]}};
  }
  return physics->shape_count;
}

static uint64_t create_dynamic(void* user, const IsohullBodyDefinition* definition) {
  const uint64_t body = create_body(user, definition->position, ISOHULL_BODY_DYNAMIC);
  if (body == 0) return 0;
  body_of(user, body)->angle = definition->angle;
  for (uint32_t index = 0; index < definition->polygon_count; ++index)
    add_shape(user, body, &definition->polygons[index]);
  return body;
}

/* A shape of 0 stands for all of the body's. */
static void remove_shape(void* user, uint64_t body, uint64_t shape) {
  ToyPhysics* physics = user;
  size_t kept = 0;
  for (size_t index = 0; index < physics->edge_count; ++index) {
    const ToyEdge edge = physics->edges[index];
    if (edge.body != body || (shape != 0 && edge.shape != shape)) physics->edges[kept++] = edge;
  }
  physics->edge_count = kept;
}

static void destroy(void* user, uint64_t body) {
  remove_shape(user, body, 0);
  body_of(user, body)->exists = 0;
}

static void state_of(void* user, uint64_t body, IsohullBodyState* state) {
  *state = body_of(user, body)->state;
}
static double rotation_of(void* user, uint64_t body) { return body_of(user, body)->angle; }
static uint64_t generation_of(void* user, uint64_t body) {
  return body < toy_most_bodies && body_of(user, body)->exists;
}

static void parts_of(void* user, uint64_t body, IsohullPartList* list) {
  ToyPhysics* physics = user;
  *list = (IsohullPartList){physics->parts, 0};
  for (size_t index = 0; index < physics->edge_count; ++index) {
    if (physics->edges[index].body != body) continue;
    IsohullPoint* points = physics->points[index];
    for (int end = 0; end < 2; ++end) points[end] = end_of(physics, &physics->edges[index], end);
    physics->parts[list->count++] = (IsohullBodyPart){points, 2, 0, 1, UINT64_MAX};
  }
}

static void box_of(void* user, uint64_t body, IsohullPoint* low, IsohullPoint* high) {
  IsohullPartList list;
  parts_of(user, body, &list);
  *low = *high = body_of(user, body)->state.position;
  for (size_t index = 0; index < 2 * list.count; ++index) {
    const IsohullPoint point = list.parts[index / 2].points[index % 2];
    if (point.x < low->x) low->x = point.x;
    if (point.y < low->y) low->y = point.y;
    if (point.x > high->x) high->x = point.x;
    if (point.y > high->y) high->y = point.y;
  }
}

static void set_place(void* user, uint64_t body, const IsohullPoint* position, double angle) {
  body_of(user, body)->state.position = *position;
  body_of(user, body)->angle = angle;
}
static void set_motion(void* user, uint64_t body, const IsohullPoint* velocity, double spin) {
  body_of(user, body)->state.velocity = *velocity;
  body_of(user, body)->state.spin = spin;
}
static void set_mass(void* user, uint64_t body, const IsohullMass* mass) {
  body_of(user, body)->mass = mass->mass;
}
static void set_enabled(void* user, uint64_t body, int32_t is_enabled) {
  body_of(user, body)->state.is_enabled = is_enabled;
}

static int is_moving(const ToyBody* body) {
  return body->exists && body->state.is_enabled && body->state.kind == ISOHULL_BODY_DYNAMIC;
}

static void moving_bodies(void* user, IsohullBodyList* list) {
  ToyPhysics* physics = user;
  *list = (IsohullBodyList){physics->listed, 0};
  for (uint64_t body = 1; body <= physics->body_count; ++body) {
    if (is_moving(&physics->bodies[body])) physics->listed[list->count++] = body;
  }
}

static void bodies_in(void* user, const IsohullPoint* low, const IsohullPoint* high, IsohullBodyList* list) {
  ToyPhysics* physics = user;
  *list = (IsohullBodyList){physics->listed, 0};
  for (uint64_t body = 1; body <= physics->body_count; ++body) {
    if (!physics->bodies[body].exists || !physics->bodies[body].state.is_enabled) continue;
    IsohullPoint least;
    IsohullPoint most;
    box_of(user, body, &least, &most);
    if (least.x <= high->x && least.y <= high->y && most.x >= low->x && most.y >= low->y)
      physics->listed[list->count++] = body;
  }
}

static void shift_origin(void* user, const IsohullPoint* new_origin, const IsohullBodyList* known) {
  (void)known;
  for (uint64_t body = 1; body <= ((ToyPhysics*)user)->body_count; ++body) {
    body_of(user, body)->state.position.x -= new_origin->x;
    body_of(user, body)->state.position.y -= new_origin->y;
  }
}

/* This engine has no sleep, no user data and no joints. */
static void stay_awake(void* user, uint64_t body) { body_of(user, body)->state.is_awake = 1; }
static void set_user_data(void* user, uint64_t body, uint64_t edge, void* user_data) {
  (void)user, (void)body, (void)edge, (void)user_data;
}
static void bodies_relying_on(void* user, uint64_t body, IsohullBodyList* list) {
  (void)user, (void)body;
  list->count = 0;
}

IsohullBackend toy_backend(ToyPhysics* physics) {
  return (IsohullBackend){.size = sizeof(IsohullBackend),
                          .units_per_meter = 1,
                          .user = physics,
                          .create_static = create_static,
                          .create_dynamic = create_dynamic,
                          .add_shape = add_shape,
                          .remove_shape = remove_shape,
                          .destroy = destroy,
                          .set_user_data = set_user_data,
                          .state_of = state_of,
                          .rotation_of = rotation_of,
                          .box_of = box_of,
                          .parts_of = parts_of,
                          .set_place = set_place,
                          .set_motion = set_motion,
                          .set_mass = set_mass,
                          .wake = stay_awake,
                          .sleep = stay_awake,
                          .set_enabled = set_enabled,
                          .generation_of = generation_of,
                          .bodies_in = bodies_in,
                          .moving_bodies = moving_bodies,
                          .bodies_relying_on = bodies_relying_on,
                          .shift_origin = shift_origin};
}

/* How far a point can fall, up to `drop`, before it meets an edge of the ground that faces up. */
static double room_below(const ToyPhysics* physics, IsohullPoint point, double drop) {
  const double skin = 0.01;
  for (size_t index = 0; index < physics->edge_count; ++index) {
    const ToyEdge* edge = &physics->edges[index];
    if (physics->bodies[edge->body].state.kind != ISOHULL_BODY_FIXED) continue;
    const IsohullPoint right = end_of(physics, edge, 0);
    const IsohullPoint left = end_of(physics, edge, 1);
    if (point.x < left.x || point.x >= right.x) continue;
    const double gap = point.y - left.y - (right.y - left.y) * (point.x - left.x) / (right.x - left.x);
    if (gap > -skin && gap < drop) drop = gap;
  }
  return drop;
}

void toy_step(ToyPhysics* physics, double seconds) {
  const double gravity = 10;
  for (uint64_t body = 1; body <= physics->body_count; ++body) {
    if (!is_moving(&physics->bodies[body])) continue;
    IsohullBodyState* state = &physics->bodies[body].state;
    double drop = (gravity * seconds - state->velocity.y) * seconds;
    for (size_t index = 0; index < physics->edge_count; ++index) {
      const ToyEdge* edge = &physics->edges[index];
      if (edge->body == body) drop = room_below(physics, end_of(physics, edge, 0), drop);
    }
    state->position.y -= drop;
    state->velocity.y = -drop / seconds;
  }
}
