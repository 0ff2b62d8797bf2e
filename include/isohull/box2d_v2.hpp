/// @file
/// The back end for Box2D 2.4, with the calls of box2d_calls.hpp. It is a header, so link your own Box2D.
#pragma once

#include "isohull/detail/box2d_v2_types.hpp"
#include "isohull/detail/box2d_v2_watch.hpp"
#include "isohull/lockstep.hpp"

namespace isohull::box2d {
inline namespace v2 {

/// A `b2World` as a `PhysicsBackend`.
class Backend final : public PhysicsBackend, public detail::TypesV2 {
 public:
  /// New shapes and dynamic bodies start from these definitions.
  explicit Backend(b2World& world, const ShapeDef& shape = {}, const BodyDef& body = {})
      : world_(&world), shape_(shape), body_(body) {}
  /// The world that it was made with.
  b2World& world() const { return *world_; }
  /// Those of the definition of shapes.
  ShapeSettings usual_settings() const { return settings_of(shape_); }
  /// That of the definition of bodies.
  BodyPlace usual_place() const { return {to_point(body_.position), body_.angle}; }

  /// Box2D as the engine of a `BasicLockstep`.
  static LockstepEngine lockstep_engine(b2Vec2 gravity) {
    const auto make_world = [gravity] {
      const auto world = std::make_shared<b2World>(gravity);
      auto backend = std::make_shared<Backend>(*world);
      backend->owned_world_ = world;
      return backend;
    };
    return {make_world, 2, settings_of({})};
  }

  double units_per_meter() const override { return length_units(); }
  std::uint64_t world_id() const override {
    return watch_ && watch_->is_world_gone() ? no_handle : reinterpret_cast<std::uintptr_t>(world_);
  }

  BodyHandle create_static(Point position) override {
    b2BodyDef definition;
    definition.position = to_vector(position);
    if (world_->IsLocked()) return no_handle;
    start_watching();
    return handle_of(world_->CreateBody(&definition));
  }

  BodyHandle create_dynamic(const BodyDefinition& given) override {
    if (world_->IsLocked()) return no_handle;
    b2BodyDef definition = body_;
    definition.position = to_vector(given.place.position);
    definition.angle = static_cast<float>(given.place.angle);
    // Changing the type afterwards sums the mass of the fixtures.
    definition.type = b2_staticBody;
    b2Body* body = world_->CreateBody(&definition);
    for (const ShapeDefinition& polygon : given.polygons) add_shape(handle_of(body), polygon);
    body->SetType(b2_dynamicBody);
    if (given.mass) set_mass(handle_of(body), *given.mass);
    body->SetLinearVelocity(definition.linearVelocity);
    body->SetAngularVelocity(definition.angularVelocity);
    body->SetAwake(definition.awake && given.is_awake);
    return handle_of(body);
  }

  void destroy(BodyHandle body) override { world_->DestroyBody(body_of(body)); }

  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    if (shape.kind == ShapeKind::edge) {
      b2EdgeShape edge;
      edge.SetOneSided(to_vector(shape.prev), to_vector(shape.points[0]), to_vector(shape.points[1]),
                       to_vector(shape.next));
      return add_fixture(body, edge, shape.settings);
    }
    points_.clear();
    for (const Meters point : shape.points) points_.push_back(to_vector(point));
    const auto count = static_cast<int32>(points_.size());
    if (shape.kind == ShapeKind::polygon) {
      b2PolygonShape polygon;
      polygon.Set(points_.data(), count);
      return add_fixture(body, polygon, shape.settings);
    }
    b2ChainShape chain;
    if (shape.kind == ShapeKind::loop) {
      chain.CreateLoop(points_.data(), count);
    } else {
      chain.CreateChain(points_.data(), count, to_vector(shape.prev), to_vector(shape.next));
    }
    return add_fixture(body, chain, shape.settings);
  }

  void remove_shape(BodyHandle body, ShapeHandle shape) override {
    body_of(body)->DestroyFixture(fixture_of(shape));
  }
  void set_user_data(BodyHandle, ShapeHandle edge, void* pointer) override {
    store(*fixture_of(edge), pointer);
  }

  BodyState state_of(BodyHandle body) override { return read(body_of(body)); }
  double rotation_of(BodyHandle body) override { return read_angle(body_of(body)); }

  PhysicsBox box_of(BodyHandle handle) override {
    const b2Body& body = *body_of(handle);
    b2AABB all{body.GetWorldCenter(), body.GetWorldCenter()};
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
      if (fixture->IsSensor()) continue;
      b2AABB box{};
      fixture->GetShape()->ComputeAABB(&box, body.GetTransform(), 0);
      all.Combine(box);
    }
    return {to_point(all.lowerBound), to_point(all.upperBound)};
  }

  std::vector<BodyPart> parts_of(BodyHandle handle) override {
    const b2Body& body = *body_of(handle);
    std::vector<BodyPart> parts;
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
      if (fixture->IsSensor() || fixture->GetType() == b2Shape::e_chain) continue;
      b2DistanceProxy core;
      core.Set(fixture->GetShape(), 0);
      const b2Filter& filter = fixture->GetFilterData();
      parts.push_back({{}, core.m_radius, filter.categoryBits, filter.maskBits});
      for (int32 index = 0; index < core.m_count; ++index)
        parts.back().points.push_back(to_point(body.GetWorldPoint(core.m_vertices[index])));
    }
    return parts;
  }

  void set_place(BodyHandle body, const BodyPlace& place) override {
    body_of(body)->SetTransform(to_vector(place.position), static_cast<float>(place.angle));
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    body_of(body)->SetLinearVelocity(to_vector(motion.velocity));
    body_of(body)->SetAngularVelocity(static_cast<float>(motion.spin));
  }
  void set_mass(BodyHandle body, const BodyMass& given) override {
    // Box2D 2.4 takes the inertia about the body's position.
    const auto [mass, centre, inertia] = given;
    const double squared_offset = double{centre.x} * centre.x + double{centre.y} * centre.y;
    const b2MassData data{mass, to_vector(centre), inertia + static_cast<float>(mass * squared_offset)};
    body_of(body)->SetMassData(&data);
  }
  void sleep(BodyHandle body) override { body_of(body)->SetAwake(false); }
  void wake(BodyHandle body) override { body_of(body)->SetAwake(true); }
  void set_enabled(BodyHandle body, bool is_enabled) override { body_of(body)->SetEnabled(is_enabled); }

  std::vector<BodyHandle> bodies_in(const PhysicsBox& box) override {
    struct Collector final : b2QueryCallback {
      bool ReportFixture(b2Fixture* fixture) override {
        bodies.push_back(handle_of(fixture->GetBody()));
        return true;
      }
      std::vector<BodyHandle> bodies;
    } collector;
    world_->QueryAABB(&collector, {to_vector(box.low), to_vector(box.high)});
    return std::move(collector.bodies);
  }

  std::vector<BodyHandle> moving_bodies() override {
    std::vector<BodyHandle> bodies;
    for (const b2Body* body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
      if (body->IsAwake()) add_if_dynamic(bodies, body);
    }
    return bodies;
  }

  std::vector<BodyHandle> bodies_relying_on(BodyHandle body) override {
    std::vector<BodyHandle> bodies;
    for (const b2JointEdge* edge = body_of(body)->GetJointList(); edge != nullptr; edge = edge->next)
      add_if_dynamic(bodies, edge->other);
    for (const b2ContactEdge* edge = body_of(body)->GetContactList(); edge != nullptr; edge = edge->next) {
      const b2Contact& contact = *edge->contact;
      const bool is_sensor = contact.GetFixtureA()->IsSensor() || contact.GetFixtureB()->IsSensor();
      if (contact.IsTouching() && !is_sensor && !edge->other->IsAwake()) add_if_dynamic(bodies, edge->other);
    }
    return bodies;
  }

  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) override {
    start_watching();
    return watch_->generations_of(bodies);
  }

  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle>) override {
    world_->ShiftOrigin(to_vector(new_origin));
    return 0;
  }

 private:
  void start_watching() {
    if (!watch_) watch_ = std::make_shared<detail::WorldWatch>(*world_);
  }

  static void add_if_dynamic(std::vector<BodyHandle>& bodies, const b2Body* body) {
    if (body->GetType() == b2_dynamicBody) bodies.push_back(handle_of(body));
  }

  ShapeHandle add_fixture(BodyHandle body, const b2Shape& shape, const ShapeSettings& settings) const {
    b2FixtureDef fixture = shape_;
    fixture.shape = &shape;
    fixture.friction = settings.friction;
    fixture.restitution = settings.restitution;
    fixture.density = 0;  // Or each fixture would sum the mass of all before it.
    fixture.filter.categoryBits = static_cast<uint16>(settings.category_bits);
    fixture.filter.maskBits = static_cast<uint16>(settings.mask_bits);
    if (settings.user_data != nullptr) store(fixture.userData, settings.user_data);
    b2Fixture* made = body_of(body)->CreateFixture(&fixture);
    made->SetDensity(settings.density);
    return handles_of(made).second;
  }

  b2World* world_;
  std::shared_ptr<b2World> owned_world_;
  std::shared_ptr<detail::WorldWatch> watch_;
  b2FixtureDef shape_;
  b2BodyDef body_;
  std::vector<b2Vec2> points_;
};

}  // namespace v2
}  // namespace isohull::box2d

#include "isohull/box2d_calls.hpp"
