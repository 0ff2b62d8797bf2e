// Header-only adapter for Box2D 3.1 and later. For 2.4, box2d_v2.hpp has the same calls.
#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "isohull/physics.hpp"
#include "isohull/terrain.hpp"

namespace isohull::box2d {
inline namespace v3 {

struct SpriteBody {
  b2BodyId body{};
  /// The place in the sprite, in px, that is at the body's position: draw it about this point.
  Point pivot;
  Dropped dropped;
};

namespace detail {

inline b2Vec2 to_box2d(Meters point) { return {point.x, point.y}; }

inline b2ShapeId add_shape(b2BodyId body, const std::vector<Meters>& source, const b2ShapeDef& definition) {
  b2Vec2 points[max_polygon_vertices];
  int count = 0;
  for (const Meters point : source) points[count++] = to_box2d(point);
  const b2Hull hull = b2ComputeHull(points, count);
  const b2Polygon polygon = b2MakePolygon(&hull, 0);
  return b2CreatePolygonShape(body, &definition, &polygon);
}

inline b2ChainId add_shape(b2BodyId body, const ChainShape& chain, b2ChainDef definition) {
  std::vector<b2Vec2> points;
  if (!chain.loop) points.push_back(to_box2d(chain.prev));  // An open chain's end points are its ghosts.
  for (const Meters point : chain.points) points.push_back(to_box2d(point));
  if (!chain.loop) points.push_back(to_box2d(chain.next));
  definition.points = points.data();
  definition.count = static_cast<int>(points.size());
  definition.isLoop = chain.loop;
  return b2CreateChain(body, &definition);
}

inline void add_polygons(b2BodyId body, const BodyShapes& shapes, const b2ShapeDef& definition) {
  for (const std::vector<Meters>& polygon : shapes.polygons) add_shape(body, polygon, definition);
}

inline void add_chains(b2BodyId body, const BodyShapes& shapes, const b2ChainDef& definition) {
  for (const ChainShape& chain : shapes.chains) add_shape(body, chain, definition);
}

/// What BasicTerrain needs of Box2D.
class Physics {
 public:
  using Body = b2BodyId;
  /// One of the two is null.
  struct Shape {
    b2ShapeId polygon;
    b2ChainId chain;
  };

  Physics(b2WorldId world) : world_(world) {}

  Body create_static(Meters position) const {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.position = to_box2d(position);
    return b2CreateBody(world_, &definition);
  }
  void destroy(Body body) const { b2DestroyBody(body); }
  void place(Body body, Meters position) const {
    b2Body_SetTransform(body, to_box2d(position), b2Rot_identity);
  }
  void remove(Body, Shape shape) const {
    if (B2_IS_NULL(shape.chain)) {
      b2DestroyShape(shape.polygon, false);
    } else {
      b2DestroyChain(shape.chain);
    }
  }
  Meters centre_of(Body body) const {
    return {b2Body_GetWorldCenterOfMass(body).x, b2Body_GetWorldCenterOfMass(body).y};
  }
  static bool are_same(Body a, Body b) { return B2_ID_EQUALS(a, b); }

  Shape add(Body body, const std::vector<Meters>& polygon, const Surface& surface) const {
    b2ShapeDef definition = b2DefaultShapeDef();
    describe(surface, definition, definition.material);
    return {add_shape(body, polygon, definition), b2_nullChainId};
  }

  Shape add(Body body, const ChainShape& chain, const Surface& surface) const {
    b2ChainDef definition = b2DefaultChainDef();
    b2SurfaceMaterial material = *definition.materials;
    definition.materials = &material;
    describe(surface, definition, material);
    return {b2_nullShapeId, add_shape(body, chain, definition)};
  }

  bool has_dynamic_body(Meters low, Meters high) const {
    return std::ranges::any_of(bodies_in({to_box2d(low), to_box2d(high)}),
                               [](Body body) { return b2Body_GetType(body) == b2_dynamicBody; });
  }

  std::vector<Body> wake_dynamic_bodies(Meters low, Meters high) const {
    std::vector<Body> bodies = bodies_in({to_box2d(low), to_box2d(high)});
    std::erase_if(bodies, [](Body body) { return b2Body_GetType(body) != b2_dynamicBody; });
    for (const Body body : bodies) b2Body_SetAwake(body, true);
    return bodies;
  }

  /// Box2D 3 has no call for this and no list of bodies, so one that is disabled or has no shape is missed.
  void shift_origin(Meters new_origin) const {
    constexpr float everywhere = 1e30F;
    std::vector<Body> bodies = bodies_in({{-everywhere, -everywhere}, {everywhere, everywhere}});
    std::ranges::sort(bodies, {}, &b2BodyId::index1);
    bodies.erase(std::unique(bodies.begin(), bodies.end(), are_same), bodies.end());
    for (const Body body : bodies) {
      b2Body_SetTransform(body, b2Sub(b2Body_GetPosition(body), to_box2d(new_origin)),
                          b2Body_GetRotation(body));
    }
  }

 private:
  template <class Definition>
  static void describe(const Surface& surface, Definition& definition, b2SurfaceMaterial& material) {
    material.friction = surface.friction;
    material.restitution = surface.restitution;
    definition.userData = surface.user_data;
    definition.filter.categoryBits = surface.category_bits;
    definition.filter.maskBits = surface.mask_bits;
  }

  std::vector<Body> bodies_in(b2AABB box) const {
    std::vector<Body> bodies;
    const auto collect = [](b2ShapeId shape, void* list) {
      static_cast<std::vector<Body>*>(list)->push_back(b2Shape_GetBody(shape));
      return true;
    };
    b2World_OverlapAABB(world_, box, {~std::uint64_t{0}, ~std::uint64_t{0}}, collect, &bodies);
    return bodies;
  }

  b2WorldId world_;
};

inline Status unusable_world() {
  return {ErrorCode::invalid_argument, "the Box2D world does not exist, or is in the middle of a step"};
}

template <class AddShapes>
Result<std::vector<b2BodyId>> attach(b2WorldId world, const Geometry& geometry, Emit list,
                                     const Placement& placement, const AddShapes& add_shapes) {
  if (!b2World_IsValid(world)) return unusable_world();
  const Result<std::vector<BodyShapes>> terrain = to_terrain(geometry, list, placement);
  if (!terrain) return terrain.status();
  std::vector<b2BodyId> bodies;
  for (const BodyShapes& shapes : *terrain) {
    if (!b2Body_IsValid(bodies.emplace_back(Physics(world).create_static(shapes.position))))
      return unusable_world();
    add_shapes(bodies.back(), shapes);
  }
  return bodies;
}

inline Result<b2BodyId> create_dynamic(b2WorldId world, const Result<BodyShapes>& shapes,
                                       b2BodyDef definition, const b2ShapeDef& shape) {
  if (!b2World_IsValid(world)) return unusable_world();
  if (!shapes) return shapes.status();
  definition.type = b2_dynamicBody;
  const b2BodyId body = b2CreateBody(world, &definition);
  if (!b2Body_IsValid(body)) return unusable_world();
  add_polygons(body, *shapes, shape);
  // Adding shapes moves the centre of mass, which shifts the velocity of a body that spins.
  b2Body_SetLinearVelocity(body, definition.linearVelocity);
  return body;
}

}  // namespace detail

/// Keeps Box2D in step with a World: `Terrain::create(box2d_world, world, options)`.
using Terrain = BasicTerrain<detail::Physics>;

/// Creates static bodies for the geometry's chains, as `to_terrain` lays them out. The definition's points
/// and `isLoop` are ignored, and it must have one material.
inline Result<std::vector<b2BodyId>> attach_chains(b2WorldId world, const Geometry& geometry,
                                                   const Placement& placement = {},
                                                   const b2ChainDef& chain = b2DefaultChainDef()) {
  return detail::attach(
      world, geometry, Emit::chains, placement,
      [&](b2BodyId body, const BodyShapes& shapes) { detail::add_chains(body, shapes, chain); });
}

/// The same for its polygons.
inline Result<std::vector<b2BodyId>> attach_polygons(b2WorldId world, const Geometry& geometry,
                                                     const Placement& placement = {},
                                                     const b2ShapeDef& shape = b2DefaultShapeDef()) {
  return detail::attach(
      world, geometry, Emit::polygons, placement,
      [&](b2BodyId body, const BodyShapes& shapes) { detail::add_polygons(body, shapes, shape); });
}

/// Bakes a sprite into a dynamic body whose centroid is at `definition.position`. `definition.type` is
/// ignored.
inline Result<SpriteBody> create_body(b2WorldId world, const Field& sprite, const SpriteOptions& options,
                                      const b2BodyDef& definition = b2DefaultBodyDef(),
                                      const b2ShapeDef& shape = b2DefaultShapeDef()) {
  const Result<BodyShapes> shapes = bake_sprite(sprite, options);
  const Result<b2BodyId> body = detail::create_dynamic(world, shapes, definition, shape);
  if (!body) return body.status();
  return SpriteBody{*body, shapes->pivot, shapes->dropped};
}

/// Makes debris a dynamic body at its pose, which overrides the definition's. Pass `terrain.placement()`.
/// Debris without polygons gives `ErrorCode::degenerate`.
inline Result<b2BodyId> create_body(b2WorldId world, const Debris& debris, const Placement& placement,
                                    b2BodyDef definition = b2DefaultBodyDef(),
                                    const b2ShapeDef& shape = b2DefaultShapeDef()) {
  const double scale = debris.geometry().options().pixels_per_meter;
  definition.position = detail::to_box2d(to_meters(debris.pose.position, scale, placement));
  // Box2D's own conversions between angles and rotations are approximate.
  const Point axis = direction_of(placement.y_axis == YAxis::up ? -debris.pose.angle : debris.pose.angle);
  definition.rotation = {static_cast<float>(axis.x), static_cast<float>(axis.y)};
  return detail::create_dynamic(world, to_body(debris.geometry(), BodyOutline::pieces, placement.y_axis),
                                definition, shape);
}

/// Sets the pose of debris from the body that was made of it.
inline void update_pose(Debris& debris, b2BodyId body, const Placement& placement) {
  const double scale = debris.geometry().options().pixels_per_meter;
  const b2Transform place = b2Body_GetTransform(body);
  debris.pose = {to_pixels({place.p.x, place.p.y}, scale, placement),
                 angle_of({place.q.c, placement.y_axis == YAxis::up ? -place.q.s : place.q.s})};
}

}  // namespace v3
}  // namespace isohull::box2d
