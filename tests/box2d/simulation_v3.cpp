#include <algorithm>
#include <set>

#include "box2d/simulation.hpp"
#include "isohull/box2d_v3.hpp"

namespace isohull::test {
namespace {

Meters from_box2d(auto point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

/// The static bodies that have shapes. It is a template because the query changed after 3.1.
std::set<std::uint64_t> static_bodies_of(auto world) {
  constexpr float far = 1e30F;
  const b2AABB all{{-far, -far}, {far, far}};
  const b2QueryFilter any{~std::uint64_t{0}, ~std::uint64_t{0}};
  std::set<std::uint64_t> bodies;
  const auto collect = [](b2ShapeId shape, void* found) {
    const b2BodyId body = b2Shape_GetBody(shape);
    if (b2Body_GetType(body) == b2_staticBody)
      static_cast<std::set<std::uint64_t>*>(found)->insert(b2StoreBodyId(body));
    return true;
  };
  if constexpr (requires { b2World_OverlapAABB(world, all, any, collect, &bodies); }) {
    b2World_OverlapAABB(world, all, any, collect, &bodies);
  } else {
    b2World_OverlapAABB(world, {}, all, any, collect, &bodies);
  }
  return bodies;
}

// Box2D changed these two after 3.1.

template <class BodyDefinition>
void fix_rotation(BodyDefinition& definition, bool is_fixed) {
  if constexpr (requires { definition.fixedRotation; }) {
    definition.fixedRotation = is_fixed;
  } else {
    definition.motionLocks.angularZ = is_fixed;
  }
}

template <class JointDefinition>
void set_bodies(JointDefinition& definition, b2BodyId first, b2BodyId second) {
  if constexpr (requires { definition.base; }) {
    set_bodies(definition.base, first, second);
  } else {
    definition.bodyIdA = first;
    definition.bodyIdB = second;
  }
}

b2BodyDef dynamic_at(Point position) {
  b2BodyDef definition = b2DefaultBodyDef();
  definition.type = b2_dynamicBody;
  definition.position = {to_meters(position).x, to_meters(position).y};
  return definition;
}

b2ShapeDef with_friction(float friction) {
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.material.friction = friction;
  shape.enableContactEvents = true;
  return shape;
}

std::vector<b2Vec2> points_of(b2ShapeId shape) {
  if (b2Shape_GetType(shape) == b2_polygonShape) {
    const b2Polygon polygon = b2Shape_GetPolygon(shape);
    return {polygon.vertices, polygon.vertices + polygon.count};
  }
  const b2ChainSegment edge = b2Shape_GetChainSegment(shape);
  return {edge.ghost1, edge.segment.point1, edge.segment.point2, edge.ghost2};
}

}  // namespace

struct Simulation::World {
  template <class Event>
  void note(const Event& event, bool begins) {
    for (const auto& [own, other] :
         {std::pair(event.shapeIdA, event.shapeIdB), std::pair(event.shapeIdB, event.shapeIdA)}) {
      if (!b2Shape_IsValid(own)) continue;
      const auto found = std::ranges::find(bodies, b2StoreBodyId(b2Shape_GetBody(own)), b2StoreBodyId);
      const auto body = static_cast<std::size_t>(found - bodies.begin());
      if (body < bodies.size()) touches.push_back({body, begins, live ? live->part_of(other) : std::nullopt});
    }
  }

  void list_shapes(b2BodyId body, std::vector<HeldShape>& shapes) const {
    std::vector<b2ShapeId> all(static_cast<std::size_t>(b2Body_GetShapeCount(body)));
    b2Body_GetShapes(body, all.data(), static_cast<int>(all.size()));
    for (const b2ShapeId shape : all) {
      shapes.push_back({from_box2d(b2Body_GetPosition(body)),
                        {},
                        b2Shape_GetFriction(shape),
                        b2Shape_GetRestitution(shape),
                        b2Shape_GetUserData(shape),
                        live ? live->part_of(shape) : std::nullopt,
                        live ? live->tile_of(body) : std::nullopt});
      for (const b2Vec2 point : points_of(shape)) shapes.back().points.push_back(from_box2d(point));
    }
  }

  b2WorldId id{};
  std::optional<box2d::Terrain> live;
  std::vector<b2BodyId> bodies;
  std::vector<Touch> touches;
};

Simulation::Simulation(YAxis y_axis) : y_axis_(y_axis), world_(std::make_unique<World>()) {
  b2WorldDef definition = b2DefaultWorldDef();
  definition.gravity = {0, y_axis == YAxis::up ? -10.0F : 10.0F};
  world_->id = b2CreateWorld(&definition);
}

Simulation::~Simulation() {
  world_->live.reset();
  b2DestroyWorld(world_->id);
}

Status Simulation::attach(const Geometry& geometry, Emit list, Point origin, float friction) {
  const b2ShapeDef shape = with_friction(friction);
  b2ChainDef chain = b2DefaultChainDef();
  chain.materials = &shape.material;
  const Result<std::vector<b2BodyId>> bodies =
      list == Emit::chains ? box2d::attach_chains(world_->id, geometry, {y_axis_, origin}, chain)
                           : box2d::attach_polygons(world_->id, geometry, {y_axis_, origin}, shape);
  return bodies.status();
}

Status Simulation::attach(const Geometry& geometry, Emit list, const MaterialTable& table) {
  const b2ShapeDef shape = with_friction(0.5F);
  b2ChainDef chain = b2DefaultChainDef();
  chain.materials = &shape.material;
  const Result<std::vector<b2BodyId>> bodies =
      list == Emit::chains
          ? box2d::attach_chains_with_materials(world_->id, geometry, table, {y_axis_}, chain)
          : box2d::attach_polygons_with_materials(world_->id, geometry, table, {y_axis_}, shape);
  return bodies.status();
}

Status Simulation::follow(const isohull::World& world, TerrainOptions options) {
  options.placement = {y_axis_};
  Result<box2d::Terrain> terrain = box2d::Terrain::create(world_->id, world, std::move(options));
  if (!terrain) return terrain.status();
  world_->live.emplace(*std::move(terrain));
  return {};
}

void Simulation::set_active_regions(std::span<const Rect> regions) {
  world_->live->set_active_regions(regions);
}
void Simulation::set_active_region(Rect region) { world_->live->set_active_region(region); }
void Simulation::shift_origin(Meters new_origin) { world_->live->shift_origin(new_origin); }

BasicTerrain& Simulation::driven() { return *world_->live; }
BodyHandle Simulation::handle_of(std::size_t body) const {
  return box2d::Backend::handle_of(world_->bodies[body]);
}
BasicTerrain Simulation::another_terrain(const isohull::World& world) {
  return *BasicTerrain::create(std::make_shared<box2d::Backend>(world_->id), world, {.placement = {y_axis_}});
}

bool Simulation::rescue(std::size_t body) { return world_->live->rescue(world_->bodies[body]); }
void Simulation::let_go(std::size_t body) { world_->live->let_go(world_->bodies[body]); }
void Simulation::hold_strays() { world_->live->hold_strays(); }
bool Simulation::is_held(std::size_t body) const { return world_->live->is_held(world_->bodies[body]); }

std::vector<std::size_t> Simulation::apply(const Changes& changes) {
  std::vector<std::size_t> numbers;
  for (const auto body : world_->live->apply(changes)) {
    numbers.push_back(static_cast<std::size_t>(
        std::ranges::find(world_->bodies, b2StoreBodyId(body), b2StoreBodyId) - world_->bodies.begin()));
  }
  return numbers;
}

std::vector<HeldShape> Simulation::terrain() const {
  std::vector<HeldShape> shapes;
  for (const std::uint64_t body : static_bodies_of(world_->id))
    world_->list_shapes(b2LoadBodyId(body), shapes);
  return shapes;
}

std::vector<HeldShape> Simulation::shapes_of(std::size_t body) const {
  std::vector<HeldShape> shapes;
  world_->list_shapes(world_->bodies[body], shapes);
  return shapes;
}

std::vector<Touch> Simulation::take_touches() { return std::exchange(world_->touches, {}); }

std::size_t Simulation::add_ball(Point position, float radius) {
  const b2BodyDef definition = dynamic_at(position);
  b2ShapeDef shape = with_friction(0.5F);
  shape.filter.groupIndex = -1;
  const b2Circle circle{{0, 0}, radius};
  b2CreateCircleShape(world_->bodies.emplace_back(b2CreateBody(world_->id, &definition)), &shape, &circle);
  return world_->bodies.size() - 1;
}

std::size_t Simulation::add_box(Point position, const BoxOptions& options) {
  b2BodyDef definition = dynamic_at(position);
  if (options.kind == BodyKind::kinematic) definition.type = b2_kinematicBody;
  if (options.kind == BodyKind::fixed) definition.type = b2_staticBody;
  fix_rotation(definition, options.has_fixed_rotation);
  b2ShapeDef shape = with_friction(options.friction);
  shape.density = options.density;
  shape.filter.groupIndex = options.meets_other_bodies ? 0 : -1;
  if (!options.meets_terrain) shape.filter.maskBits = 2;
  const b2Polygon box = b2MakeBox(options.half_width, options.half_height);
  b2CreatePolygonShape(world_->bodies.emplace_back(b2CreateBody(world_->id, &definition)), &shape, &box);
  return world_->bodies.size() - 1;
}

Result<std::size_t> Simulation::add_sprite(const Field& sprite, const SpriteOptions& options,
                                           Point position) {
  b2BodyDef definition = dynamic_at(position);
  definition.type = b2_staticBody;
  definition.linearVelocity = {1, 0};
  definition.angularVelocity = 3;
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.density = 2;
  const Result<box2d::SpriteBody> made = box2d::create_body(world_->id, sprite, options, definition, shape);
  if (!made) return made.status();
  world_->bodies.push_back(made->body);
  return world_->bodies.size() - 1;
}

Result<std::size_t> Simulation::add_sprite(const Field& sprite, const Field& materials,
                                           const SpriteOptions& options, const MaterialTable& table) {
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.density = 2;
  const auto made = box2d::create_body_with_materials(world_->id, sprite, materials, options, table,
                                                      b2DefaultBodyDef(), shape);
  if (!made) return made.status();
  world_->bodies.push_back(made->body);
  return world_->bodies.size() - 1;
}

Result<std::size_t> Simulation::add_debris(const Debris& debris, const MaterialTable& table) {
  b2ShapeDef shape = with_friction(0.6F);
  shape.density = 0;
  shape.updateBodyMass = false;
  const Placement& placement = world_->live->placement();
  const auto body = table.empty()
                        ? box2d::create_body(world_->id, debris, placement, b2DefaultBodyDef(), shape)
                        : box2d::create_body_with_materials(world_->id, debris, table, placement,
                                                            b2DefaultBodyDef(), shape);
  if (!body) return body.status();
  world_->bodies.push_back(*body);
  return world_->bodies.size() - 1;
}

void Simulation::update_pose(Debris& debris, std::size_t body) const {
  box2d::update_pose(debris, world_->bodies[body], world_->live->placement());
  box2d::update_motion(debris, world_->bodies[body], world_->live->placement());
}

void Simulation::set_velocity(std::size_t body, Point velocity) {
  b2Body_SetLinearVelocity(world_->bodies[body], {to_meters(velocity).x, to_meters(velocity).y});
}

void Simulation::move_by(std::size_t body, Point offset) {
  const auto [position, rotation] = b2Body_GetTransform(world_->bodies[body]);
  const Meters move = to_meters(offset);
  b2Body_SetTransform(world_->bodies[body], {position.x + move.x, position.y + move.y}, rotation);
}

void Simulation::join(std::size_t first, std::size_t second) {
  b2DistanceJointDef joint = b2DefaultDistanceJointDef();
  set_bodies(joint, world_->bodies[first], world_->bodies[second]);
  const Point from = state(first).position;
  const Point to = state(second).position;
  joint.length = static_cast<float>(std::hypot(to.x - from.x, to.y - from.y));
  b2CreateDistanceJoint(world_->id, &joint);
}

void Simulation::destroy(std::size_t body) {
  b2DestroyBody(std::exchange(world_->bodies[body], b2_nullBodyId));
}

void Simulation::run(int steps) {
  for (; steps > 0; --steps) {
    b2World_Step(world_->id, 1.0F / 60, 4);
    const b2ContactEvents events = b2World_GetContactEvents(world_->id);
    for (int event = 0; event < events.endCount; ++event) world_->note(events.endEvents[event], false);
    for (int event = 0; event < events.beginCount; ++event) world_->note(events.beginEvents[event], true);
  }
}

BodyState Simulation::state(std::size_t body) const {
  const b2BodyId id = world_->bodies[body];
  const auto point = [](auto vector) { return Point{vector.x, vector.y}; };
  return {point(b2Body_GetPosition(id)),
          point(b2Body_GetLinearVelocity(id)),
          point(b2Body_GetMassData(id).center),
          b2Body_GetMass(id),
          b2Body_GetRotationalInertia(id),
          b2Body_GetType(id) == b2_dynamicBody,
          b2Body_IsAwake(id)};
}

}  // namespace isohull::test
