// Between a field's px and a physics world's coordinates, in doubles.
#pragma once

#include "isohull/physics.hpp"

namespace isohull::detail {

inline Point to_physics(Point pixels, double pixels_per_unit, const Placement& placement) {
  const double y = placement.y_axis == YAxis::up ? -pixels.y : pixels.y;
  return {placement.origin.x + pixels.x / pixels_per_unit, placement.origin.y + y / pixels_per_unit};
}

inline Point from_physics(Point place, double pixels_per_unit, const Placement& placement) {
  const double y = (place.y - placement.origin.y) * pixels_per_unit;
  return {(place.x - placement.origin.x) * pixels_per_unit, placement.y_axis == YAxis::up ? -y : y};
}

/// An angle or a spin, either way.
inline double mirrored_turn(double turn, YAxis y_axis) { return y_axis == YAxis::up ? -turn : turn; }

}  // namespace isohull::detail
