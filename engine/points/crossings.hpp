// Finds a place where edges between any finite doubles meet, exactly and in n log n time: the sweep of Shamos
// and Hoey (1976).
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "isohull/point.hpp"

namespace isohull::detail {

struct LeftFirst {
  bool operator()(Point a, Point b) const { return std::pair(a.x, a.y) < std::pair(b.x, b.y); }
};

/// Its ends differ.
struct FreeEdge {
  Point from;
  Point to;
};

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
