// Finds where edges must be cut so that they meet only at their ends, for snap rounding (Hobby 1999). It is
// all in whole numbers.
#pragma once

#include <functional>

#include "formats/tile_map/solid_edges.hpp"
#include "geometry/edge_tree.hpp"

namespace isohull::detail {

/// Segments, or points as segments of no length, for searching.
class SegmentTree {
 public:
  explicit SegmentTree(const SolidEdges& segments);

  /// Calls `visit(index)` for each whose box the edge passes within a unit of.
  void for_each_near(const SolidEdge& edge, const std::function<void(std::size_t)>& visit) const;

 private:
  EdgeTree tree_;
};

/// Whether there are more than `limit` pairs in which one edge passes through the other's box.
bool has_more_near_pairs(const SolidEdges& edges, std::uint64_t limit);

/// The edges' ends, and their crossings rounded down, each once and as a segment of no length.
SolidEdges ends_and_crossings(const SolidEdges& edges);

}  // namespace isohull::detail
