// Brings finished contours down to `max_points` vertices each.
//
//   choose    each ring's best vertices, as if it were alone
//   untangle  adds vertices back until no ring touches, crosses or leaves another
//   thin      takes others out of the rings that are now over, wherever that keeps the topology
#pragma once

#include "bake/contours.hpp"
#include "fit/linked_outlines.hpp"
#include "simplify/best_vertices.hpp"
#include "simplify/untangle.hpp"

namespace isohull::detail {

/// Keeps its memory from one bake to the next.
class PointBudget {
 public:
  /// Changes `out.contours`, and counts the rings that stay over. New points go to `blocks`.
  void run(const Request& request, Loop& loop, const ContourBlocks& blocks, GeometryStorage& out);

 private:
  void choose(std::span<const Contour> contours, Loop& loop);
  void untangle(const Request& request, Loop& loop);
  void thin_all(Loop& loop);
  bool thin(std::size_t path);
  void store(std::size_t path, const Contour& contour);

  std::uint32_t most_ = 0;
  Pool<VertexChooser> choosers_;
  Draft draft_;
  ChordBatch chords_;
  Simplifier simplifier_;
  Untangler untangler_;
  Buffer<std::uint32_t> indices_;
  Outlines untangled_;
  LinkedOutlines nodes_;
  /// A ring for each contour that was over the budget.
  Outlines reduced_;
  RingHull hull_;
};

}  // namespace isohull::detail
