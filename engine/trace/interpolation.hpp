// Where between two samples the outline crosses.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "geometry/buffer.hpp"
#include "isohull/point.hpp"

namespace isohull {

/// In 256ths of a pixel from the left or upper sample `start`, from 1 to 255.
inline int crossing_offset(double level, double start, double end) {
  const double rise = end - start;
  if (!std::isfinite(rise)) return units_per_pixel / 2;
  const double rounded_up = units_per_pixel * (level - start) / rise + 0.5;
  return std::min(std::max(static_cast<int>(rounded_up), 1), units_per_pixel - 1);
}

/// Remembers `crossing_offset` for pairs of 8-bit samples, which spares the walk a division at every step.
/// Entries are filled in when first needed, so that a single small bake does not pay for all 65,536.
class OffsetTable {
 public:
  static constexpr std::uint8_t unknown = 0;

  /// Indexed by `256 * start + end`.
  std::uint8_t* entries_for(double level) {
    if (entries_.empty() || level != level_) entries_.assign(256 * 256, unknown);
    level_ = level;
    return entries_.data();
  }

 private:
  Buffer<std::uint8_t> entries_;
  double level_ = 0;
};

}  // namespace isohull
