// Making the fixtures of Box2D 2.4.
#pragma once

#include <box2d/box2d.h>

#ifdef B2_IS_NULL
#error "This is Box2D 3: include isohull/box2d_v3.hpp in place of box2d_v2.hpp."
#endif

#include <type_traits>
#include <vector>

#include "isohull/detail/chain_edges.hpp"
#include "isohull/terrain_options.hpp"

namespace isohull::box2d {
inline namespace v2 {
namespace detail {

using isohull::detail::EdgeShape;

#ifdef b2_lengthUnitsPerMeter
inline constexpr float length_units = b2_lengthUnitsPerMeter;
#else
inline constexpr float length_units = 1;  // 2.4.0 has no such setting.
#endif

inline double pixels_per_unit(const Geometry& geometry) {
  return geometry.options().pixels_per_meter / length_units;
}

inline b2Vec2 to_box2d(Meters point) { return {point.x, point.y}; }
inline Meters from_box2d(b2Vec2 point) { return {point.x, point.y}; }

/// Shapes come in true metres.
inline b2Vec2 to_units(Meters point) { return {point.x * length_units, point.y * length_units}; }

inline std::vector<b2Vec2> to_units(const std::vector<Meters>& points) {
  std::vector<b2Vec2> converted;
  converted.reserve(points.size());
  for (const Meters point : points) converted.push_back(to_units(point));
  return converted;
}

inline b2Fixture* add_fixture(b2Body& body, const std::vector<Meters>& points, b2FixtureDef fixture) {
  b2PolygonShape polygon;
  polygon.Set(to_units(points).data(), static_cast<int32>(points.size()));
  fixture.shape = &polygon;
  return body.CreateFixture(&fixture);
}

inline b2Fixture* add_fixture(b2Body& body, const ChainShape& source, b2FixtureDef fixture) {
  const std::vector<b2Vec2> points = to_units(source.points);
  const auto count = static_cast<int32>(points.size());
  b2ChainShape chain;
  if (source.loop) {
    chain.CreateLoop(points.data(), count);
  } else {
    chain.CreateChain(points.data(), count, to_units(source.prev), to_units(source.next));
  }
  fixture.shape = &chain;
  return body.CreateFixture(&fixture);
}

inline b2Fixture* add_fixture(b2Body& body, const EdgeShape& points, b2FixtureDef fixture) {
  b2EdgeShape edge;
  edge.SetOneSided(to_units(points[0]), to_units(points[1]), to_units(points[2]), to_units(points[3]));
  fixture.shape = &edge;
  return body.CreateFixture(&fixture);
}

/// A fixture has one friction, so this calls `add(chain, material)` for each run of one material.
template <class Add>
void for_each_run(const ChainShape& chain, const Add& add) {
  if (chain.materials.empty()) return add(chain, std::uint8_t{0});
  for (const ChainShape& run : split_by_material(chain)) add(run, run.materials.front());
}

/// In 2.4.0 it is a pointer. Later it is a struct, which a game may replace with one that has no room for
/// ours.
template <class UserData>
void set_user_data(UserData& user_data, void* pointer) {
  if constexpr (std::is_pointer_v<UserData>) {
    user_data = pointer;
  } else if constexpr (requires { user_data.pointer; }) {
    user_data.pointer = reinterpret_cast<std::uintptr_t>(pointer);
  }
}

inline b2FixtureDef definition_of(const Surface& surface) {
  b2FixtureDef fixture;
  fixture.friction = surface.friction;
  fixture.restitution = surface.restitution;
  set_user_data(fixture.userData, surface.user_data);
  fixture.filter.categoryBits = static_cast<uint16>(surface.category_bits);
  fixture.filter.maskBits = static_cast<uint16>(surface.mask_bits);
  return fixture;
}

inline b2FixtureDef definition_of(std::uint8_t material, const MaterialTable& table, b2FixtureDef fixture) {
  const auto listed = table.find(material);
  if (listed == table.end()) return fixture;
  fixture.friction = listed->second.friction;
  fixture.restitution = listed->second.restitution;
  if (listed->second.user_data != nullptr) set_user_data(fixture.userData, listed->second.user_data);
  return fixture;
}

inline void add_fixtures(b2Body& body, const BodyShapes& shapes, const MaterialTable& table,
                         const b2FixtureDef& fixture) {
  for (std::size_t index = 0; index < shapes.polygons.size(); ++index) {
    const bool has_material = !shapes.polygon_materials.empty();
    add_fixture(body, shapes.polygons[index],
                has_material ? definition_of(shapes.polygon_materials[index], table, fixture) : fixture);
  }
  for (const ChainShape& chain : shapes.chains) {
    if (table.empty()) {
      add_fixture(body, chain, fixture);
      continue;
    }
    for_each_run(chain, [&](const ChainShape& run, std::uint8_t material) {
      add_fixture(body, run, definition_of(material, table, fixture));
    });
  }
}

/// A game's own struct may have no room for it. In 2.4.0 it has a setter.
template <class Fixture>
void replace_user_data(Fixture& fixture, void* pointer) {
  if constexpr (requires { fixture.SetUserData(pointer); }) {
    fixture.SetUserData(pointer);
  } else {
    set_user_data(fixture.GetUserData(), pointer);
  }
}

}  // namespace detail
}  // namespace v2
}  // namespace isohull::box2d
