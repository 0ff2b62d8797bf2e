/// @file
/// The back end for Box2D 3.1 and later, with the calls of box2d_calls.hpp. It is a header, so link your own
/// Box2D.
#pragma once

#include <algorithm>
#include <set>

#include "isohull/detail/box2d_v3_types.hpp"
#include "isohull/lockstep.hpp"

namespace isohull::box2d {
inline namespace v3 {

/// A Box2D world as a `PhysicsBackend`.
class Backend final : public PhysicsBackend, public detail::TypesV3 {
 public:
  /// New shapes and dynamic bodies start from these definitions.
  explicit Backend(b2WorldId world, const ShapeDef& shape = usual_shape(), const BodyDef& body = usual_body())
      : world_(world), shape_(shape), body_(body) {}
  /// The world that it was made with.
  b2WorldId world() const { return world_; }
  /// Those of the definition of shapes.
  ShapeSettings usual_settings() const { return settings_of(shape_); }
  /// That of the definition of bodies.
  BodyPlace usual_place() const { return {to_point(body_.position), to_angle(body_.rotation)}; }

  /// Box2D as the engine of a `BasicLockstep`.
  static LockstepEngine lockstep_engine(const b2WorldDef& definition) {
    const auto make_world = [definition]() -> std::shared_ptr<Backend> {
      const b2WorldId world = b2CreateWorld(&definition);
      if (!b2World_IsValid(world)) return nullptr;
      auto backend = std::make_shared<Backend>(world);
      backend->owned_world_.reset(&backend->world_, [](const b2WorldId* owned) { b2DestroyWorld(*owned); });
      return backend;
    };
    return {make_world, 3, settings_of(usual_shape())};
  }

  double units_per_meter() const override { return length_units(); }
  std::uint64_t world_id() const override { return b2World_IsValid(world_) ? number_of(world_) : no_handle; }

  BodyHandle create_static(Point position) override {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.position = to<Position>(position);
    return b2World_IsValid(world_) ? handle_of(b2CreateBody(world_, &definition)) : no_handle;
  }

  BodyHandle create_dynamic(const BodyDefinition& given) override {
    b2BodyDef definition = body_;
    definition.type = b2_dynamicBody;
    definition.position = to<Position>(given.place.position);
    definition.rotation = to<b2Rot>(direction_of(given.place.angle));
    definition.isAwake = definition.isAwake && given.is_awake;
    const b2BodyId body = b2World_IsValid(world_) ? b2CreateBody(world_, &definition) : b2_nullBodyId;
    if (B2_IS_NULL(body)) return no_handle;
    for (const ShapeDefinition& polygon : given.polygons) add_shape(handle_of(body), polygon);
    b2Body_ApplyMassFromShapes(body);
    if (given.mass) replace_mass(body, *given.mass);
    // Adding shapes moves the centre of mass, which shifts the velocity of a body that spins.
    b2Body_SetLinearVelocity(body, definition.linearVelocity);
    return handle_of(body);
  }

  void destroy(BodyHandle body) override { b2DestroyBody(body_of(body)); }

  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    const b2ShapeDef definition = definition_of(shape, shape_);
    const bool has_ghosts = shape.kind == ShapeKind::chain || shape.kind == ShapeKind::edge;
    points_.clear();
    if (has_ghosts) points_.push_back(to<b2Vec2>(shape.prev));
    for (const Meters point : shape.points) points_.push_back(to<b2Vec2>(point));
    if (has_ghosts) points_.push_back(to<b2Vec2>(shape.next));
    if (shape.kind == ShapeKind::polygon) {
      const b2Hull hull = b2ComputeHull(points_.data(), static_cast<int>(points_.size()));
      const b2Polygon polygon = b2MakePolygon(&hull, 0);
      return b2StoreShapeId(b2CreatePolygonShape(body_of(body), &definition, &polygon));
    }
    // Box2D 3.1 makes and destroys only whole chains, so an edge is a chain too.
    b2ChainDef chain = copy_common(definition, b2DefaultChainDef());
    chain.materials = &definition.material;
    chain.points = points_.data();
    chain.count = static_cast<int>(points_.size());
    chain.isLoop = !has_ghosts;
    b2ShapeId first{};
    b2Chain_GetSegments(b2CreateChain(body_of(body), &chain), &first, 1);
    return b2StoreShapeId(first);
  }

  void remove_shape(BodyHandle, ShapeHandle shape) override {
    const b2ChainId chain = b2Shape_GetParentChain(b2LoadShapeId(shape));
    if (B2_IS_NULL(chain)) return b2DestroyShape(b2LoadShapeId(shape), false);
    b2DestroyChain(chain);
  }
  void set_user_data(BodyHandle, ShapeHandle edge, void* pointer) override {
    b2Shape_SetUserData(b2LoadShapeId(edge), pointer);
  }

  BodyState state_of(BodyHandle body) override { return read(body_of(body)); }
  double rotation_of(BodyHandle body) override { return read_angle(body_of(body)); }

  PhysicsBox box_of(BodyHandle body) override {
    std::optional<b2AABB> all;
    for (const b2ShapeId shape : list_of(body, b2Body_GetShapeCount, b2Body_GetShapes)) {
      if (!b2Shape_IsSensor(shape))
        all = b2AABB_Union(all.value_or(b2Shape_GetAABB(shape)), b2Shape_GetAABB(shape));
    }
    const b2AABB box = all ? *all : b2Body_ComputeAABB(body_of(body));
    return {to_point(box.lowerBound), to_point(box.upperBound)};
  }

  std::vector<BodyPart> parts_of(BodyHandle body) override {
    std::vector<BodyPart> parts;
    for (const b2ShapeId shape : list_of(body, b2Body_GetShapeCount, b2Body_GetShapes)) {
      const b2ShapeProxy core = core_of(shape);
      if (b2Shape_IsSensor(shape) || core.count == 0) continue;
      const b2Filter filter = b2Shape_GetFilter(shape);
      parts.push_back({{}, core.radius, filter.categoryBits, filter.maskBits});
      for (int index = 0; index < core.count; ++index)
        parts.back().points.push_back(to_point(b2Body_GetWorldPoint(body_of(body), core.points[index])));
    }
    return parts;
  }

  void set_place(BodyHandle body, const BodyPlace& place) override {
    b2Body_SetTransform(body_of(body), to<Position>(place.position), to<b2Rot>(direction_of(place.angle)));
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    b2Body_SetLinearVelocity(body_of(body), to<b2Vec2>(motion.velocity));
    b2Body_SetAngularVelocity(body_of(body), static_cast<float>(motion.spin));
  }
  void set_mass(BodyHandle handle, const BodyMass& mass) override {
    const b2BodyId body = body_of(handle);
    const b2Vec2 velocity = b2Body_GetLocalPointVelocity(body, to<b2Vec2>(mass.centre));
    b2Body_ApplyMassFromShapes(body);  // Nothing else measures the body for sleep and for fast collisions.
    replace_mass(body, mass);
    b2Body_SetLinearVelocity(body, velocity);
  }
  void sleep(BodyHandle body) override { b2Body_SetAwake(body_of(body), false); }
  void wake(BodyHandle body) override { b2Body_SetAwake(body_of(body), true); }
  void set_enabled(BodyHandle body, bool is_enabled) override {
    if (is_enabled) return b2Body_Enable(body_of(body));
    b2Body_Disable(body_of(body));
  }

  std::vector<BodyHandle> bodies_in(const PhysicsBox& box) override {
    return bodies_at(world_, {to<b2Vec2>(box.low), to<b2Vec2>(box.high)});
  }
  std::vector<BodyHandle> moving_bodies() override { return only_dynamic(moved_bodies()); }

  std::vector<BodyHandle> bodies_relying_on(BodyHandle body) override {
    std::vector<BodyHandle> bodies = jointed_to(body);
    for (const b2ContactData& contact : list_of(body, b2Body_GetContactCapacity, b2Body_GetContactData)) {
      for (const b2BodyId other : {b2Shape_GetBody(contact.shapeIdA), b2Shape_GetBody(contact.shapeIdB)}) {
        if (!b2Body_IsAwake(other)) bodies.push_back(handle_of(other));
      }
    }
    return only_dynamic(std::move(bodies));
  }

  /// An id has its generation in it.
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) override {
    std::vector<std::uint64_t> generations;
    generations.reserve(bodies.size());
    for (const BodyHandle body : bodies) generations.push_back(exists(body) ? 1 : 0);
    return generations;
  }

  /// Box2D has no list of bodies, so this takes those that a query, the last step or a joint shows.
  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle> known) override {
    constexpr float everywhere = 1e30F;
    std::vector<BodyHandle> bodies =
        bodies_at(world_, {{-everywhere, -everywhere}, {everywhere, everywhere}});
    std::ranges::copy(moved_bodies(), std::back_inserter(bodies));
    std::ranges::copy(known, std::back_inserter(bodies));
    std::set<BodyHandle> shifted;
    for (std::size_t next = 0; next < bodies.size(); ++next) {
      if (!exists(bodies[next]) || !shifted.insert(bodies[next]).second) continue;
      const auto [position, rotation] = b2Body_GetTransform(body_of(bodies[next]));
      const Point moved{position.x - new_origin.x, position.y - new_origin.y};
      b2Body_SetTransform(body_of(bodies[next]), to<Position>(moved), rotation);
      std::ranges::copy(jointed_to(bodies[next]), std::back_inserter(bodies));
    }
    return static_cast<std::size_t>(b2World_GetCounters(world_).bodyCount) - shifted.size();
  }

 private:
  static void replace_mass(b2BodyId body, const BodyMass& mass) {
    const bool can_turn = b2Body_GetRotationalInertia(body) > 0;
    b2Body_SetMassData(body, {mass.mass, to<b2Vec2>(mass.centre), can_turn ? mass.inertia : 0});
  }

  std::vector<BodyHandle> moved_bodies() const {
    const b2BodyEvents events = b2World_GetBodyEvents(world_);
    std::vector<BodyHandle> bodies;
    for (const b2BodyMoveEvent& event :
         std::span(events.moveEvents, static_cast<std::size_t>(events.moveCount))) {
      if (b2Body_IsValid(event.bodyId)) bodies.push_back(handle_of(event.bodyId));
    }
    return bodies;
  }

  static std::vector<BodyHandle> jointed_to(BodyHandle body) {
    std::vector<BodyHandle> bodies;
    for (const b2JointId joint : list_of(body, b2Body_GetJointCount, b2Body_GetJoints))
      bodies.insert(bodies.end(), {handle_of(b2Joint_GetBodyA(joint)), handle_of(b2Joint_GetBodyB(joint))});
    return bodies;
  }

  static std::vector<BodyHandle> only_dynamic(std::vector<BodyHandle> bodies) {
    std::erase_if(bodies, [](BodyHandle body) { return b2Body_GetType(body_of(body)) != b2_dynamicBody; });
    return bodies;
  }

  bool exists(BodyHandle body) const { return b2World_IsValid(world_) && b2Body_IsValid(body_of(body)); }

  b2WorldId world_;
  b2ShapeDef shape_;
  b2BodyDef body_;
  std::vector<b2Vec2> points_;
  std::shared_ptr<const b2WorldId> owned_world_;
};

}  // namespace v3
}  // namespace isohull::box2d

#include "isohull/box2d_calls.hpp"
