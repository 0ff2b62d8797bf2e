// Header-only adapter for Box2D 2.4. For 3.x, box2d_v3.hpp has the same calls.
#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "isohull/physics.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v2 {

struct SpriteBody {
  b2Body* body = nullptr;
  /// The place in the sprite, in px, that is at the body's position: draw it about this point.
  Point pivot;
  Dropped dropped;
};

namespace detail {

inline b2Vec2 to_box2d(Meters point) { return {point.x, point.y}; }

inline std::vector<b2Vec2> to_box2d(const std::vector<Meters>& points) {
  std::vector<b2Vec2> converted;
  converted.reserve(points.size());
  for (const Meters point : points) converted.push_back(to_box2d(point));
  return converted;
}

inline Status locked() { return {ErrorCode::invalid_argument, "the Box2D world is in the middle of a step"}; }

inline b2Fixture* add_fixture(b2Body& body, const std::vector<Meters>& points, b2FixtureDef fixture) {
  b2PolygonShape polygon;
  polygon.Set(to_box2d(points).data(), static_cast<int32>(points.size()));
  fixture.shape = &polygon;
  return body.CreateFixture(&fixture);
}

inline b2Fixture* add_fixture(b2Body& body, const ChainShape& source, b2FixtureDef fixture) {
  const std::vector<b2Vec2> points = to_box2d(source.points);
  const auto count = static_cast<int32>(points.size());
  b2ChainShape chain;
  if (source.loop) {
    chain.CreateLoop(points.data(), count);
  } else {
    chain.CreateChain(points.data(), count, to_box2d(source.prev), to_box2d(source.next));
  }
  fixture.shape = &chain;
  return body.CreateFixture(&fixture);
}

inline void add_fixtures(b2Body& body, const BodyShapes& shapes, const b2FixtureDef& fixture) {
  for (const std::vector<Meters>& polygon : shapes.polygons) add_fixture(body, polygon, fixture);
  for (const ChainShape& chain : shapes.chains) add_fixture(body, chain, fixture);
}

/// What BasicTerrain needs of Box2D.
class Physics {
 public:
  using Body = b2Body*;
  using Shape = b2Fixture*;

  Physics(b2World& world) : world_(&world) {}

  Body create_static(Meters position) const {
    b2BodyDef definition;
    definition.position = to_box2d(position);
    return world_->CreateBody(&definition);
  }
  void destroy(Body body) const { world_->DestroyBody(body); }
  void place(Body body, Meters position) const { body->SetTransform(to_box2d(position), 0); }
  void remove(Body body, Shape shape) const { body->DestroyFixture(shape); }
  void shift_origin(Meters new_origin) const { world_->ShiftOrigin(to_box2d(new_origin)); }
  Meters centre_of(Body body) const { return {body->GetWorldCenter().x, body->GetWorldCenter().y}; }
  static bool are_same(Body a, Body b) { return a == b; }

  template <class Points>
  Shape add(Body body, const Points& points, const Surface& surface) const {
    b2FixtureDef fixture;
    fixture.friction = surface.friction;
    fixture.restitution = surface.restitution;
    fixture.userData.pointer = reinterpret_cast<std::uintptr_t>(surface.user_data);
    fixture.filter.categoryBits = static_cast<uint16>(surface.category_bits);
    fixture.filter.maskBits = static_cast<uint16>(surface.mask_bits);
    return add_fixture(*body, points, fixture);
  }

  bool has_dynamic_body(Meters low, Meters high) const {
    struct Finder final : b2QueryCallback {
      bool ReportFixture(b2Fixture* fixture) override {
        is_found = fixture->GetBody()->GetType() == b2_dynamicBody;
        return !is_found;
      }
      bool is_found = false;
    } finder;
    world_->QueryAABB(&finder, {to_box2d(low), to_box2d(high)});
    return finder.is_found;
  }

  std::vector<Body> wake_dynamic_bodies(Meters low, Meters high) const {
    struct Collector final : b2QueryCallback {
      bool ReportFixture(b2Fixture* fixture) override {
        if (fixture->GetBody()->GetType() == b2_dynamicBody)
          bodies.emplace_back(fixture->GetBody())->SetAwake(true);
        return true;
      }
      std::vector<Body> bodies;
    } collector;
    world_->QueryAABB(&collector, {to_box2d(low), to_box2d(high)});
    return std::move(collector.bodies);
  }

 private:
  b2World* world_;
};

inline Result<std::vector<b2Body*>> attach(b2World& world, const Geometry& geometry, Emit list,
                                           const Placement& placement, const b2FixtureDef& fixture) {
  if (world.IsLocked()) return locked();
  const Result<std::vector<BodyShapes>> terrain = to_terrain(geometry, list, placement);
  if (!terrain) return terrain.status();
  std::vector<b2Body*> bodies;
  for (const BodyShapes& shapes : *terrain) {
    add_fixtures(*bodies.emplace_back(Physics(world).create_static(shapes.position)), shapes, fixture);
  }
  return bodies;
}

inline b2FixtureDef with_unit_density() {
  b2FixtureDef fixture;
  fixture.density = 1;
  return fixture;
}

inline Result<b2Body*> create_dynamic(b2World& world, const Result<BodyShapes>& shapes, b2BodyDef definition,
                                      const b2FixtureDef& fixture) {
  if (world.IsLocked()) return locked();
  if (!shapes) return shapes.status();
  // Each fixture of a dynamic body sums the mass of all before it, and shifts its velocity with its centre.
  definition.type = b2_staticBody;
  b2Body* body = world.CreateBody(&definition);
  add_fixtures(*body, *shapes, fixture);
  body->SetType(b2_dynamicBody);
  body->SetLinearVelocity(definition.linearVelocity);
  body->SetAngularVelocity(definition.angularVelocity);
  body->SetAwake(definition.awake);
  return body;
}

}  // namespace detail

/// Keeps Box2D in step with a World: `Terrain::create(box2d_world, world, options)`.
using Terrain = BasicTerrain<detail::Physics>;

/// Creates static bodies for the geometry's chains, as `to_terrain` lays them out. `fixture.shape` is
/// ignored.
inline Result<std::vector<b2Body*>> attach_chains(b2World& world, const Geometry& geometry,
                                                  const Placement& placement = {},
                                                  const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::chains, placement, fixture);
}

/// The same for its polygons.
inline Result<std::vector<b2Body*>> attach_polygons(b2World& world, const Geometry& geometry,
                                                    const Placement& placement = {},
                                                    const b2FixtureDef& fixture = {}) {
  return detail::attach(world, geometry, Emit::polygons, placement, fixture);
}

/// Bakes a sprite into a dynamic body whose centroid is at `definition.position`. `definition.type` is
/// ignored.
inline Result<SpriteBody> create_body(b2World& world, const Field& sprite, const SpriteOptions& options,
                                      const b2BodyDef& definition = {},
                                      const b2FixtureDef& fixture = detail::with_unit_density()) {
  const Result<BodyShapes> shapes = bake_sprite(sprite, options);
  const Result<b2Body*> body = detail::create_dynamic(world, shapes, definition, fixture);
  if (!body) return body.status();
  return SpriteBody{*body, shapes->pivot, shapes->dropped};
}

/// Makes debris a dynamic body at its pose, which overrides the definition's. Pass `terrain.placement()`.
/// Debris without polygons gives `ErrorCode::degenerate`.
inline Result<b2Body*> create_body(b2World& world, const Debris& debris, const Placement& placement,
                                   b2BodyDef definition = {},
                                   const b2FixtureDef& fixture = detail::with_unit_density()) {
  const double scale = debris.geometry().options().pixels_per_meter;
  definition.position = detail::to_box2d(to_meters(debris.pose.position, scale, placement));
  definition.angle =
      static_cast<float>(placement.y_axis == YAxis::up ? -debris.pose.angle : debris.pose.angle);
  return detail::create_dynamic(world, to_body(debris.geometry(), BodyOutline::pieces, placement.y_axis),
                                definition, fixture);
}

/// Sets the pose of debris from the body that was made of it.
inline void update_pose(Debris& debris, const b2Body* body, const Placement& placement) {
  const double scale = debris.geometry().options().pixels_per_meter;
  debris.pose = {to_pixels({body->GetPosition().x, body->GetPosition().y}, scale, placement),
                 placement.y_axis == YAxis::up ? -body->GetAngle() : body->GetAngle()};
}

}  // namespace v2
}  // namespace isohull::box2d
