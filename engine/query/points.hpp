// Arithmetic on free points. It takes only operations that round the same way on every machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "isohull/field.hpp"
#include "isohull/point.hpp"

namespace isohull::detail {

/// The pixel that holds a coordinate, or one far outside every world.
inline std::int64_t pixel_of(double coordinate) {
  constexpr double far_outside = 4.0 * max_field_side;
  return static_cast<std::int64_t>(std::floor(std::clamp(coordinate, -far_outside, far_outside)));
}

inline bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(double factor, Point point) { return {factor * point.x, factor * point.y}; }

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double squared_length(Point vector) { return dot(vector, vector); }
inline double length_of(Point vector) { return std::sqrt(squared_length(vector)); }

inline Point unit(Point vector) {
  const double length = length_of(vector);
  return {vector.x / length, vector.y / length};
}

}  // namespace isohull::detail
