// Finds a place where edges between any finite doubles meet, exactly and in n log n time: the sweep of Shamos
// and Hoey (1976).
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "points/real_predicates.hpp"

namespace isohull::detail {

struct LeftFirst {
  bool operator()(Point a, Point b) const { return std::pair(a.x, a.y) < std::pair(b.x, b.y); }
};

using PointSet = std::set<Point, LeftFirst>;

/// Its ends differ.
struct FreeEdge {
  Point from;
  Point to;
};

struct SweptEdge {
  Point left;
  Point right;
  bool runs_right;

  int side_of(Point point) const {
    return point == left || point == right ? 0 : orientation(left, right, point);
  }
  bool passes_through(Point point) const {
    return LeftFirst()(left, point) && LeftFirst()(point, right) && side_of(point) == 0;
  }
};

/// For edges on the sweep line that have not crossed. Those that overlap, or of which one starts on the
/// other, are equivalent.
struct LowerFirst {
  using is_transparent = void;

  bool operator()(const SweptEdge* edge, Point point) const { return edge->side_of(point) > 0; }
  bool operator()(const SweptEdge* a, const SweptEdge* b) const {
    if (a->left == b->left) return a->side_of(b->right) > 0;
    return LeftFirst()(a->left, b->left) ? a->side_of(b->left) > 0 : b->side_of(a->left) < 0;
  }
};

/// Where each passes from one side of the other to its other side. It is rounded.
std::optional<Point> crossing_of(const SweptEdge& a, const SweptEdge& b);

struct EdgeSweep {
  /// Where two edges meet other than at an end of both. Edges that are the same count as one. It is rounded.
  std::optional<Point> meeting;
  /// Without a meeting, and for rings that do not touch: the leftmost point of one that is not solid on its
  /// left and empty on its right, such as a hole outside all solid.
  std::optional<Point> misplaced;
};

EdgeSweep sweep_edges(std::vector<FreeEdge> edges);

/// Removes points that equal the one before, and the end of a ring that repeats its start.
void remove_repeats(std::vector<Point>& points, bool is_closed);
/// The line must have no repeats.
void append_edges(std::span<const Point> line, bool is_closed, std::vector<FreeEdge>& edges);

/// For messages.
std::string to_text(Point point);

}  // namespace isohull::detail
