// How sample values decide where the outline runs.
#pragma once

#include <algorithm>
#include <cmath>

#include "isohull/field.hpp"
#include "isohull/point.hpp"

namespace isohull::detail {

/// Halfway between the least and the greatest sample.
constexpr double default_level(SampleType type) {
  if (type == SampleType::uint8) return UINT8_MAX / 2.0;
  return type == SampleType::uint16 ? UINT16_MAX / 2.0 : 0;
}

inline double default_level(const Field& field) {
  return field.level().value_or(default_level(field.type()));
}

/// Samples greater than `level` are solid, or with `invert`, samples less than it.
struct SolidRule {
  double level;
  bool invert;

  bool is_solid(double sample) const { return invert ? sample < level : sample > level; }

  /// Whether the solid corners of a saddle join. Floats must be summed along each diagonal first, so that all
  /// code rounds alike.
  bool joins_saddle(double sum_of_corners) const {
    return invert ? sum_of_corners <= 4 * level : sum_of_corners >= 4 * level;
  }

  /// Where the outline crosses an edge, in 256ths of a pixel from the left or upper sample `start`.
  int crossing_offset(double start, double end) const {
    const double rise = end - start;
    if (!std::isfinite(rise)) return units_per_pixel / 2;
    const double rounded_up = units_per_pixel * (level - start) / rise + 0.5;
    return std::clamp(static_cast<int>(rounded_up), 1, units_per_pixel - 1);
  }
};

}  // namespace isohull::detail
