#include <algorithm>
#include <bit>

#include "box2d/simulation.hpp"
#include "isohull/box2d_v2.hpp"

namespace isohull::test {
namespace {

Meters from_box2d(b2Vec2 point) { return {point.x, point.y}; }
b2Vec2 to_box2d(Point point) { return {to_meters(point).x, to_meters(point).y}; }

b2BodyDef dynamic_at(Point position) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = to_box2d(position);
  return definition;
}

/// In 2.4.0 it is a pointer.
template <class UserData>
const void* to_pointer(const UserData& user_data) {
  if constexpr (std::is_pointer_v<UserData>) {
    return user_data;
  } else {
    return std::bit_cast<const void*>(user_data.pointer);
  }
}

/// A polygon, or each edge between its ghosts.
std::vector<std::vector<b2Vec2>> points_of(const b2Shape& shape) {
  if (shape.GetType() == b2Shape::e_polygon) {
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    return {{polygon.m_vertices, polygon.m_vertices + polygon.m_count}};
  }
  std::vector<std::vector<b2Vec2>> edges;
  for (int32 child = 0; child < shape.GetChildCount(); ++child) {
    b2EdgeShape edge;
    if (shape.GetType() == b2Shape::e_chain) {
      static_cast<const b2ChainShape&>(shape).GetChildEdge(&edge, child);
    } else {
      edge = static_cast<const b2EdgeShape&>(shape);
    }
    edges.push_back({edge.m_vertex0, edge.m_vertex1, edge.m_vertex2, edge.m_vertex3});
  }
  return edges;
}

}  // namespace

struct Simulation::World final : b2ContactListener {
  explicit World(float gravity) : world({0, gravity}) { world.SetContactListener(this); }
  ~World() override { world.SetContactListener(nullptr); }

  void BeginContact(b2Contact* contact) override { note(*contact, true); }
  void EndContact(b2Contact* contact) override { note(*contact, false); }

  void note(b2Contact& contact, bool begins) {
    for (const auto& [own, other] : {std::pair(contact.GetFixtureA(), contact.GetFixtureB()),
                                     std::pair(contact.GetFixtureB(), contact.GetFixtureA())}) {
      const auto body = static_cast<std::size_t>(std::ranges::find(bodies, own->GetBody()) - bodies.begin());
      if (body < bodies.size()) touches.push_back({body, begins, live ? live->part_of(other) : std::nullopt});
    }
  }

  void list_shapes(b2Body& body, std::vector<HeldShape>& shapes) const {
    for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
      for (const std::vector<b2Vec2>& points : points_of(*fixture->GetShape())) {
        shapes.push_back({from_box2d(body.GetPosition()),
                          {},
                          fixture->GetFriction(),
                          fixture->GetRestitution(),
                          to_pointer(fixture->GetUserData()),
                          live ? live->part_of(fixture) : std::nullopt,
                          live ? live->tile_of(&body) : std::nullopt});
        for (const b2Vec2 point : points) shapes.back().points.push_back(from_box2d(point));
      }
    }
  }

  std::size_t add(const b2BodyDef& definition, const b2Shape& shape, float friction,
                  bool meets_others = false, float density = 1) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = density;
    fixture.friction = friction;
    fixture.filter.groupIndex = meets_others ? 0 : -1;
    bodies.emplace_back(world.CreateBody(&definition))->CreateFixture(&fixture);
    return bodies.size() - 1;
  }

  b2World world;
  std::optional<box2d::Terrain> live;
  std::vector<b2Body*> bodies;
  std::vector<Touch> touches;
};

Simulation::Simulation(YAxis y_axis)
    : y_axis_(y_axis), world_(std::make_unique<World>(y_axis == YAxis::up ? -10 : 10)) {}
Simulation::~Simulation() = default;

Status Simulation::attach(const Geometry& geometry, Emit list, Point origin, float friction) {
  b2FixtureDef fixture;
  fixture.friction = friction;
  const auto attach_list = list == Emit::chains ? box2d::attach_chains : box2d::attach_polygons;
  return attach_list(world_->world, geometry, {y_axis_, origin}, fixture).status();
}

Status Simulation::attach(const Geometry& geometry, Emit list, const MaterialTable& table) {
  b2FixtureDef fixture;
  fixture.friction = 0.5F;
  const auto attach_list =
      list == Emit::chains ? box2d::attach_chains_with_materials : box2d::attach_polygons_with_materials;
  return attach_list(world_->world, geometry, table, {y_axis_}, fixture).status();
}

Status Simulation::follow(const isohull::World& world, TerrainOptions options) {
  options.placement = {y_axis_};
  Result<box2d::Terrain> terrain = box2d::Terrain::create(world_->world, world, std::move(options));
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
  return *BasicTerrain::create(std::make_shared<box2d::Backend>(world_->world), world,
                               {.placement = {y_axis_}});
}

bool Simulation::rescue(std::size_t body) { return world_->live->rescue(world_->bodies[body]); }
void Simulation::let_go(std::size_t body) { world_->live->let_go(world_->bodies[body]); }
void Simulation::hold_strays() { world_->live->hold_strays(); }
bool Simulation::is_held(std::size_t body) const { return world_->live->is_held(world_->bodies[body]); }

std::vector<std::size_t> Simulation::apply(const Changes& changes) {
  std::vector<std::size_t> numbers;
  for (const auto body : world_->live->apply(changes)) {
    numbers.push_back(
        static_cast<std::size_t>(std::ranges::find(world_->bodies, body) - world_->bodies.begin()));
  }
  return numbers;
}

std::vector<HeldShape> Simulation::terrain() const {
  std::vector<HeldShape> shapes;
  for (b2Body* body = world_->world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (body->GetType() == b2_staticBody && body->IsEnabled()) world_->list_shapes(*body, shapes);
  }
  return shapes;
}

std::vector<HeldShape> Simulation::shapes_of(std::size_t body) const {
  std::vector<HeldShape> shapes;
  world_->list_shapes(*world_->bodies[body], shapes);
  return shapes;
}

std::vector<Touch> Simulation::take_touches() { return std::exchange(world_->touches, {}); }

std::size_t Simulation::add_ball(Point position, float radius) {
  b2CircleShape circle;
  circle.m_radius = radius;
  return world_->add(dynamic_at(position), circle, 0.5F);
}

std::size_t Simulation::add_box(Point position, const BoxOptions& options) {
  b2BodyDef definition = dynamic_at(position);
  if (options.kind == BodyKind::kinematic) definition.type = b2_kinematicBody;
  if (options.kind == BodyKind::fixed) definition.type = b2_staticBody;
  definition.fixedRotation = options.has_fixed_rotation;
  b2PolygonShape box;
  box.SetAsBox(options.half_width, options.half_height);
  const std::size_t body =
      world_->add(definition, box, options.friction, options.meets_other_bodies, options.density);
  b2Filter filter;
  filter.maskBits = 2;
  if (!options.meets_terrain) world_->bodies[body]->GetFixtureList()->SetFilterData(filter);
  return body;
}

Result<std::size_t> Simulation::add_sprite(const Field& sprite, const SpriteOptions& options,
                                           Point position) {
  b2BodyDef definition = dynamic_at(position);
  definition.type = b2_staticBody;
  definition.linearVelocity = {1, 0};
  definition.angularVelocity = 3;
  b2FixtureDef fixture;
  fixture.density = 2;
  const Result<box2d::SpriteBody> made =
      box2d::create_body(world_->world, sprite, options, definition, fixture);
  if (!made) return made.status();
  world_->bodies.push_back(made->body);
  return world_->bodies.size() - 1;
}

Result<std::size_t> Simulation::add_sprite(const Field& sprite, const Field& materials,
                                           const SpriteOptions& options, const MaterialTable& table) {
  b2FixtureDef fixture;
  fixture.density = 2;
  const auto made =
      box2d::create_body_with_materials(world_->world, sprite, materials, options, table, {}, fixture);
  if (!made) return made.status();
  world_->bodies.push_back(made->body);
  return world_->bodies.size() - 1;
}

Result<std::size_t> Simulation::add_debris(const Debris& debris, const MaterialTable& table) {
  b2FixtureDef fixture;
  fixture.friction = 0.6F;
  const Placement& placement = world_->live->placement();
  const auto body =
      table.empty() ? box2d::create_body(world_->world, debris, placement, {}, fixture)
                    : box2d::create_body_with_materials(world_->world, debris, table, placement, {}, fixture);
  if (!body) return body.status();
  world_->bodies.push_back(*body);
  return world_->bodies.size() - 1;
}

void Simulation::update_pose(Debris& debris, std::size_t body) const {
  box2d::update_pose(debris, world_->bodies[body], world_->live->placement());
  box2d::update_motion(debris, world_->bodies[body], world_->live->placement());
}

void Simulation::set_velocity(std::size_t body, Point velocity) {
  world_->bodies[body]->SetLinearVelocity(to_box2d(velocity));
}

void Simulation::move_by(std::size_t body, Point offset) {
  b2Body& moved = *world_->bodies[body];
  moved.SetTransform(moved.GetPosition() + to_box2d(offset), moved.GetAngle());
}

void Simulation::join(std::size_t first, std::size_t second) {
  b2WeldJointDef joint;
  joint.Initialize(world_->bodies[first], world_->bodies[second], world_->bodies[first]->GetPosition());
  world_->world.CreateJoint(&joint);
}

void Simulation::destroy(std::size_t body) {
  world_->world.DestroyBody(std::exchange(world_->bodies[body], nullptr));
}

void Simulation::run(int steps) {
  for (; steps > 0; --steps) world_->world.Step(1.0F / 60, 8, 3);
}

BodyState Simulation::state(std::size_t body) const {
  const b2Body& found = *world_->bodies[body];
  const auto point = [](b2Vec2 vector) { return Point{vector.x, vector.y}; };
  return {point(found.GetPosition()),
          point(found.GetLinearVelocity()),
          point(found.GetLocalCenter()),
          found.GetMass(),
          found.GetInertia() - found.GetMass() * found.GetLocalCenter().LengthSquared(),
          found.GetType() == b2_dynamicBody,
          found.IsAwake()};
}

}  // namespace isohull::test
