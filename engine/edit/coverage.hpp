// How much of each sample a brush covers.
#pragma once

#include <optional>
#include <span>

#include "tiles/layout.hpp"

namespace isohull::detail {

/// Coverage is 127.5 on the brush's edge and changes by 128 a pixel, so that tracing finds the edge again
/// between samples. It is computed with IEEE operations that are exactly rounded, and so is the same
/// everywhere. This fills `out` with it for a row of samples, the first of which has its centre at `first`.
using CoverRow = void (*)(const Brush& brush, Point first, std::span<std::uint8_t> out);

/// All that checks, messages, debris and painting know of one `Brush::Shape`. A shape other than a stamp must
/// lie within the box round its points, grown by the sum of its lengths.
struct ShapeRules {
  const char* name;  ///< For messages.
  std::size_t least_points;
  std::size_t most_points;
  std::size_t lengths;
  CoverRow cover_row;
};

/// Nothing for a number that is no shape.
std::optional<ShapeRules> rules_of(Brush::Shape shape);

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
  const Brush& brush_;
  CoverRow cover_row_;
  Range reach_;
};

/// Rounds the points, and gives them to the brush in place of its own.
Status set_points(Brush& brush, std::span<const Point> points);

/// These check what may have come over a network.
Status validate(const Brush& brush);
Status validate(const Edit& edit);

}  // namespace isohull::detail
