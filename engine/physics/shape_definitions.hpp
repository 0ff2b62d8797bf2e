// From shapes in metres to the definitions that a back end takes.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "isohull/physics_backend.hpp"

namespace isohull::detail {

inline Meters in_units(Meters point, float units_per_meter) {
  return {point.x * units_per_meter, point.y * units_per_meter};
}

inline void scale_to_units(std::span<Meters> points, float units_per_meter) {
  for (Meters& point : points) point = in_units(point, units_per_meter);
}

/// What the density of a piece of debris with this area in square metres is multiplied by. A soft contact, as
/// in Box2D 3, is only as stiff as its lighter body is heavy, and a chain lets go of a shape whose middle has
/// been pressed behind it. So a chip needs more mass the thinner it is. From 20 cm across, this is 1.
inline float chip_weighting(double area) {
  constexpr double least_true_side = 0.2;
  const double shortfall = std::max(least_true_side / std::sqrt(area), 1.0);
  return static_cast<float>(shortfall * shortfall * shortfall);
}

/// `settings` with what the table says of the material.
inline ShapeSettings with_material(ShapeSettings settings, std::uint8_t material,
                                   const MaterialTable& table) {
  const auto listed = table.find(material);
  if (listed == table.end()) return settings;
  settings.friction = listed->second.friction;
  settings.restitution = listed->second.restitution;
  if (listed->second.user_data != nullptr) settings.user_data = listed->second.user_data;
  return settings;
}

/// Calls `add(definition)` for each run of one material. The definition has the run's material, or 0 if the
/// chain has none, and its settings are still to be filled in.
template <class Add>
void for_each_run(ChainShape chain, float units_per_meter, const Add& add) {
  const auto add_run = [&](ChainShape& run) {
    scale_to_units(run.points, units_per_meter);
    add(ShapeDefinition{.kind = run.loop ? ShapeKind::loop : ShapeKind::chain,
                        .points = run.points,
                        .prev = in_units(run.prev, units_per_meter),
                        .next = in_units(run.next, units_per_meter),
                        .material = run.materials.empty() ? std::uint8_t{0} : run.materials.front()});
  };
  if (std::ranges::adjacent_find(chain.materials, std::not_equal_to()) == chain.materials.end())
    return add_run(chain);
  for (ChainShape& run : split_by_material(chain)) add_run(run);
}

}  // namespace isohull::detail
