// Conversions of the structs of isohull/c/physics.h.
#pragma once

#include "capi/boundary.hpp"

namespace isohull::detail::capi {

inline YAxis to_axis(std::int32_t y_up) { return y_up != 0 ? YAxis::up : YAxis::down; }
inline Meters to_cpp_meters(IsohullMeters meters) { return {meters.x, meters.y}; }
inline IsohullMeters from_meters(Meters meters) { return {meters.x, meters.y}; }
inline IsohullMass from_mass(const BodyMass& mass) {
  return {mass.mass, from_meters(mass.centre), mass.inertia};
}

inline Placement to_placement(const IsohullPlacement* placement) {
  if (placement == nullptr) return {};
  const IsohullPlacement in = read_struct(placement, "placement");
  return {to_axis(in.y_up), to_point(in.origin)};
}

inline Emit to_terrain_lists(std::uint32_t lists) {
  constexpr std::uint32_t allowed = ISOHULL_POLYGONS | ISOHULL_CHAINS;
  if ((lists & ~allowed) != 0)
    fail(ErrorCode::invalid_argument, "terrain is made of chains, polygons or both");
  return static_cast<Emit>(lists);
}

inline MaterialTable to_table(const IsohullMaterial* table, std::size_t count) {
  static_assert(unbreakable == ISOHULL_UNBREAKABLE);
  MaterialTable out;
  for (const IsohullMaterial& in : given(table, count, "table")) {
    MaterialProperties properties{in.friction, in.restitution, in.density};
    if (in.strength != 0) properties.strength = in.strength;
    if (!out.emplace(to_material(in.material, "a material"), properties).second)
      fail(ErrorCode::invalid_argument, "material " + std::to_string(in.material) + " is listed twice");
  }
  return out;
}

}  // namespace isohull::detail::capi
