// Header-only adapter for Box2D 3.x. For 2.4, box2d_v2.hpp has the same calls.
#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "isohull/physics.hpp"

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

inline void add_polygons(b2BodyId body, const BodyShapes& shapes, const b2ShapeDef& definition) {
  for (const std::vector<Meters>& source : shapes.polygons) {
    b2Vec2 points[max_polygon_vertices];
    int count = 0;
    for (const Meters point : source) points[count++] = to_box2d(point);
    const b2Hull hull = b2ComputeHull(points, count);
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, &definition, &polygon);
  }
}

inline void add_chains(b2BodyId body, const BodyShapes& shapes, b2ChainDef definition) {
  std::vector<b2Vec2> points;
  for (const ChainShape& chain : shapes.chains) {
    points.clear();
    if (!chain.loop) points.push_back(to_box2d(chain.prev));  // An open chain's end points are its ghosts.
    for (const Meters point : chain.points) points.push_back(to_box2d(point));
    if (!chain.loop) points.push_back(to_box2d(chain.next));
    definition.points = points.data();
    definition.count = static_cast<int>(points.size());
    definition.isLoop = chain.loop;
    b2CreateChain(body, &definition);
  }
}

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
    b2BodyDef definition = b2DefaultBodyDef();
    definition.position = to_box2d(shapes.position);
    if (!b2Body_IsValid(bodies.emplace_back(b2CreateBody(world, &definition)))) return unusable_world();
    add_shapes(bodies.back(), shapes);
  }
  return bodies;
}

}  // namespace detail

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
                                      b2BodyDef definition = b2DefaultBodyDef(),
                                      const b2ShapeDef& shape = b2DefaultShapeDef()) {
  if (!b2World_IsValid(world)) return detail::unusable_world();
  const Result<BodyShapes> shapes = bake_sprite(sprite, options);
  if (!shapes) return shapes.status();
  definition.type = b2_dynamicBody;
  const b2BodyId body = b2CreateBody(world, &definition);
  if (!b2Body_IsValid(body)) return detail::unusable_world();
  detail::add_polygons(body, *shapes, shape);
  // Adding shapes moves the centre of mass, which shifts the velocity of a body that spins.
  b2Body_SetLinearVelocity(body, definition.linearVelocity);
  return SpriteBody{body, shapes->pivot, shapes->dropped};
}

}  // namespace v3
}  // namespace isohull::box2d
