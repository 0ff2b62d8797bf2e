// Finds the point of a span that is farthest from a chord, without visiting all of it. The farthest point of
// any run is as far as a corner of its convex hull. Without this, lines where each split peels off little
// would take quadratic time.
#pragma once

#include <vector>

#include "points/real_predicates.hpp"

namespace isohull::detail {

/// Level 0 is the points. Each run of a higher level is the hull of eight runs below it.
class HullTree {
 public:
  /// The points must outlive the tree.
  explicit HullTree(std::span<const Point> points);

  /// In [begin, end), which must not be empty. The lowest index wins a tie.
  std::size_t farthest(const RealSegment& chord, std::size_t begin, std::size_t end) const;

 private:
  struct Level {
    std::vector<Point> corners;
    /// Where each run's corners start, and where the last one's end.
    std::vector<std::size_t> starts{0};
    std::vector<Enclosure> enclosures;
  };

  std::span<const Point> hull_of(std::size_t level, std::size_t run) const;
  std::strong_ordering search_run(const RealSegment& chord, std::size_t level, std::size_t run,
                                  RealSegment::Remoteness& best) const;

  std::span<const Point> points_;
  std::vector<Level> levels_;  ///< From level 1 up.
};

}  // namespace isohull::detail
