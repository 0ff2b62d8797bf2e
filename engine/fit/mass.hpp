#pragma once

#include <span>

#include "isohull/point.hpp"

namespace isohull::detail {

/// In px, at unit density.
struct Mass {
  Point centroid;
  double area = 0;
  double inertia = 0;  ///< About the centroid.
};

/// Of a square one pixel wide, about its centre.
inline constexpr double inertia_of_square = 1.0 / 6;

/// The mass of all the polygons together. There must be at least one, and each must be convex, with positive
/// area.
Mass mass_of(std::span<const std::span<const Vertex>> polygons);

}  // namespace isohull::detail
