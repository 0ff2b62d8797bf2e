// How much of each sample a brush covers.
#pragma once

#include <optional>
#include <span>

#include "tiles/layout.hpp"

namespace isohull::detail {

/// Room for the coverage of a rectangle of samples.
struct CoverBlock {
  std::span<std::uint8_t> row(std::size_t y) const { return {values + y * stride, width}; }

  Point first;  ///< The centre of its first sample.
  std::size_t width;
  std::size_t height;
  std::uint8_t* values;
  std::size_t stride;
};

/// Coverage is 127.5 on the brush's edge and changes by 128 a pixel, so that tracing finds the edge again
/// between samples. It is computed with IEEE operations that are exactly rounded, and so is the same
/// everywhere. This fills in a block that starts as all 0.
using Cover = void (*)(const Brush& brush, const CoverBlock& block);

/// All that checks, messages, debris and painting know of one `Brush::Shape`. A shape other than a stamp must
/// lie within the box round its points, grown by the sum of its lengths.
struct ShapeRules {
  const char* name;  ///< For messages.
  std::size_t least_points;
  std::size_t most_points;
  std::size_t lengths;
  /// It allocates nothing, so that a tile can be painted in place.
  Cover cover;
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
  /// Fills in the rows of `area`, which start `stride` apart and must be all 0.
  void fill(Range area, std::uint8_t* values, std::size_t stride) const;

 private:
  const Brush& brush_;
  ShapeRules rules_;
  Range reach_;
};

/// Rounds the points, and gives them to the brush in place of its own.
Status set_points(Brush& brush, std::span<const Point> points);

/// These check what may have come over a network.
Status validate(const Brush& brush);
Status validate(const Edit& edit);

}  // namespace isohull::detail
