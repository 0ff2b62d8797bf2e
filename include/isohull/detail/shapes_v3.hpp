// Making the shapes of Box2D 3.
#pragma once

#include "isohull/detail/box2d_v3_versions.hpp"
#include "isohull/detail/chain_edges.hpp"
#include "isohull/terrain_options.hpp"

namespace isohull::box2d {
inline namespace v3 {
namespace detail {

using isohull::detail::EdgeShape;

/// Calls one of Box2D's functions that fill an array for a body or a chain.
template <class Owner, class Element>
std::vector<Element> list_of(Owner owner, int (*capacity)(Owner), int (*fill)(Owner, Element*, int)) {
  std::vector<Element> list(static_cast<std::size_t>(capacity(owner)));
  list.resize(static_cast<std::size_t>(fill(owner, list.data(), static_cast<int>(list.size()))));
  return list;
}

inline double pixels_per_unit(const Geometry& geometry) {
  return geometry.options().pixels_per_meter / b2GetLengthUnitsPerMeter();
}

inline b2Vec2 to_box2d(Meters point) { return {point.x, point.y}; }
inline Position to_position(Meters point) { return {point.x, point.y}; }

template <class Vector>
Meters from_box2d(Vector point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Shapes come in true metres.
inline b2Vec2 to_units(Meters point) { return b2MulSV(b2GetLengthUnitsPerMeter(), to_box2d(point)); }

inline b2ShapeId add_shape(b2BodyId body, const std::vector<Meters>& source, const b2ShapeDef& definition) {
  b2Vec2 points[max_polygon_vertices];
  int count = 0;
  for (const Meters point : source) points[count++] = to_units(point);
  const b2Hull hull = b2ComputeHull(points, count);
  const b2Polygon polygon = b2MakePolygon(&hull, 0);
  return b2CreatePolygonShape(body, &definition, &polygon);
}

inline b2ChainId add_shape(b2BodyId body, const ChainShape& chain, b2ChainDef definition) {
  std::vector<b2Vec2> points;
  points.reserve(chain.points.size() + 2);
  if (!chain.loop) points.push_back(to_units(chain.prev));  // An open chain's end points are its ghosts.
  for (const Meters point : chain.points) points.push_back(to_units(point));
  if (!chain.loop) points.push_back(to_units(chain.next));
  definition.points = points.data();
  definition.count = static_cast<int>(points.size());
  definition.isLoop = chain.loop;
  return b2CreateChain(body, &definition);
}

/// What a shape's definition can say of a chain. The result points into `shape`.
inline b2ChainDef chain_like(const b2ShapeDef& shape, b2ChainDef chain = b2DefaultChainDef()) {
  chain.materials = &shape.material;
  chain.materialCount = 1;
  chain.userData = shape.userData;
  chain.filter = shape.filter;
  chain.enableSensorEvents = shape.enableSensorEvents;
  return chain;
}

/// Box2D 3.1 makes and destroys only whole chains, so an edge is a chain of its own.
inline b2ChainId add_shape(b2BodyId body, const EdgeShape& edge, const b2ShapeDef& shape) {
  const std::array points{to_units(edge[0]), to_units(edge[1]), to_units(edge[2]), to_units(edge[3])};
  b2ChainDef definition = chain_like(shape);
  definition.points = points.data();
  definition.count = static_cast<int>(points.size());
  return b2CreateChain(body, &definition);
}

inline std::vector<b2ShapeId> segments_of(b2ChainId chain) {
  return list_of(chain, b2Chain_GetSegmentCount, b2Chain_GetSegments);
}

/// One chain with a material for each segment. `describe(material)` gives a b2ShapeDef.
template <class Describe>
b2ChainId add_chain_of_materials(b2BodyId body, const ChainShape& chain, const b2ChainDef& usual,
                                 const Describe& describe) {
  std::vector<b2ShapeDef> shapes;
  shapes.reserve(chain.materials.size());
  for (const std::uint8_t material : chain.materials) shapes.push_back(describe(material));
  // Box2D takes one for each point, ghosts too, and a segment has that of the point at which it starts.
  std::vector<b2SurfaceMaterial> materials(chain.points.size() + (chain.loop ? 0 : 2),
                                           shapes.front().material);
  std::ranges::transform(shapes, materials.begin() + (chain.loop ? 0 : 1), &b2ShapeDef::material);
  b2ChainDef definition = chain_like(shapes.front(), usual);
  definition.materials = materials.data();
  definition.materialCount = static_cast<int>(materials.size());
  const b2ChainId made = add_shape(body, chain, definition);

  const std::vector<b2ShapeId> segments = segments_of(made);
  for (std::size_t edge = 0; edge < segments.size(); ++edge) {
    if (chain.materials[edge] == chain.materials.front()) continue;
    b2Shape_SetUserData(segments[edge], shapes[edge].userData);
    b2Shape_SetFilter(segments[edge], shapes[edge].filter);
    b2Shape_EnableSensorEvents(segments[edge], shapes[edge].enableSensorEvents);
  }
  return made;
}

inline b2ShapeDef definition_of(const Surface& surface, std::uint8_t material) {
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.material.friction = surface.friction;
  shape.material.restitution = surface.restitution;
  shape.material.userMaterialId = material;
  shape.userData = surface.user_data;
  shape.filter.categoryBits = surface.category_bits;
  shape.filter.maskBits = surface.mask_bits;
  shape.enableSensorEvents = surface.is_seen_by_sensors;
  return shape;
}

inline b2ShapeDef definition_of(std::uint8_t material, const MaterialTable& table, b2ShapeDef shape) {
  shape.material.userMaterialId = material;
  const auto listed = table.find(material);
  if (listed == table.end()) return shape;
  shape.material.friction = listed->second.friction;
  shape.material.restitution = listed->second.restitution;
  if (listed->second.user_data != nullptr) shape.userData = listed->second.user_data;
  return shape;
}

inline void add_shapes(b2BodyId body, const BodyShapes& shapes, const MaterialTable& table,
                       const b2ShapeDef& shape) {
  const bool has_materials = !table.empty() && !shapes.polygon_materials.empty();
  for (std::size_t index = 0; index < shapes.polygons.size(); ++index) {
    add_shape(body, shapes.polygons[index],
              has_materials ? definition_of(shapes.polygon_materials[index], table, shape) : shape);
  }
}

inline void add_shapes(b2BodyId body, const BodyShapes& shapes, const MaterialTable& table,
                       const b2ChainDef& usual) {
  b2ShapeDef segment = b2DefaultShapeDef();
  segment.material = *usual.materials;
  segment.userData = usual.userData;
  segment.filter = usual.filter;
  segment.enableSensorEvents = usual.enableSensorEvents;
  const auto describe = [&](std::uint8_t material) { return definition_of(material, table, segment); };
  for (const ChainShape& chain : shapes.chains) {
    if (table.empty()) {
      add_shape(body, chain, usual);
    } else {
      add_chain_of_materials(body, chain, usual, describe);
    }
  }
}

}  // namespace detail
}  // namespace v3
}  // namespace isohull::box2d
