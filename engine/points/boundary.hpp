// The boundary of a solid whose rings may touch, share edges or run back along themselves. One sweep splits
// edges at the points that lie on them, cancels those that run both ways, and links up the rest. It is exact,
// and takes n log n time.
#pragma once

#include "points/crossings.hpp"

namespace isohull::detail {

struct Boundary {
  /// A ring with the solid on its left. Where rings touch, each corner goes round one wedge of solid, so a
  /// ring may come to a point twice, but only from outside.
  struct Walk {
    std::vector<Point> points;
    /// Parts of the solid that meet only at points have different numbers, from 0 and with no gaps.
    std::size_t part = 0;
  };

  /// Each starts at its leftmost point, and they are in that order. Empty if there is a fault.
  std::vector<Walk> walks;
  /// Where two edges cross. It is rounded.
  std::optional<Point> crossing;
  /// Where the edges wind twice round some ground, or the wrong way.
  std::optional<Point> misplaced;
};

enum class SolidSide { left, either };

/// The edges must form closed rings.
Boundary find_boundary(std::span<const FreeEdge> edges, SolidSide side);

}  // namespace isohull::detail
