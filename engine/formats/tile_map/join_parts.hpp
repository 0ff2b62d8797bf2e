#pragma once

#include "geometry/geometry_builder.hpp"

namespace isohull::detail {

/// Joins the bakes of separate rectangles into what one bake of them all would give, in the same order.
class PartJoiner {
 public:
  /// `options` are as `Geometry::options` gives them, and say whether the contours are kept.
  PartJoiner(Rect area, const Options& options) : gathered_(area, options) {}

  /// Copies a whole bake, with contours, of a rectangle that no shape of another part reaches into.
  void add(const Geometry& part, Rect place);
  /// Call it once.
  Geometry finish();

 private:
  GeometryBuilder gathered_;
  std::size_t contour_count_ = 0;
  /// For each gathered shape, the index of the gathered contour that it goes with.
  std::vector<std::size_t> polygon_contours_;
  std::vector<std::size_t> chain_contours_;
  std::vector<std::size_t> triangle_contours_;
};

}  // namespace isohull::detail
