// How much of each sample a brush covers.
#pragma once

#include <span>

#include "tiles/layout.hpp"

namespace isohull::detail {

/// Coverage is 127.5 on the brush's edge and changes by 128 a pixel, so that tracing finds the edge again
/// between samples. It is computed with IEEE operations that are exactly rounded, and so is the same
/// everywhere.
class Coverage {
 public:
  /// The brush must be valid, and outlive this.
  explicit Coverage(const Brush& brush);

  /// Coverage is 0 outside these samples.
  Range reach() const { return reach_; }
  /// False only if coverage is 0 in all of `area`.
  bool may_touch(Range area) const;
  /// Fills `out` for the samples from (x, y) on.
  void row(std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) const;

 private:
  void circle_row(Point first, std::span<std::uint8_t> out) const;
  void capsule_row(Point first, std::span<std::uint8_t> out) const;
  void polygon_row(Point first, std::span<std::uint8_t> out) const;
  void stamp_row(std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) const;

  const Brush& brush_;
  Range reach_;
};

inline constexpr std::size_t most_brush_points = 4096;

/// These check what may have come over a network.
Status validate(const Brush& brush);
Status validate(const Edit& edit);

}  // namespace isohull::detail
