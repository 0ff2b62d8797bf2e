// Simplifying and wrapping free points. These take any finite doubles and decide exactly.
#pragma once

#include <span>
#include <vector>

#include "isohull/point.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// Ramer-Douglas-Peucker: a subset of `points` that leaves none further than `epsilon` from its chord.
/// An open line keeps both ends. A closed ring is first split at the point farthest from its first, and
/// comes back unchanged if it would fall below 3 points. Unlike a bake, this does not guard topology.
Result<std::vector<Point>> simplify(std::span<const Point> points, bool closed, double epsilon = 1);

/// The hull with positive area, from the rightmost point (smallest y on a tie), without collinear points.
/// Points on one line give its two ends, and equal points give one.
Result<std::vector<Point>> convex_hull(std::span<const Point> points);

struct PolygonOptions {
  /// A point closer than this to an earlier kept point is ignored, in metres. Half of Box2D's linear slop.
  double weld_distance = 0.0025;
  /// At least 3.
  int max_vertices = 8;
};

struct ConvexPolygon {
  std::vector<Point> points;   ///< Ordered as `convex_hull` orders them.
  std::vector<Point> normals;  ///< Unit and outward; `normals[i]` belongs to the edge from point i.
  Point centroid;
  double area = 0;
};

/// Welds and wraps points given in metres, then drops the vertices that lose least area until the limit is
/// met. Points that enclose no area give `ErrorCode::degenerate`.
Result<ConvexPolygon> make_polygon(std::span<const Point> points, const PolygonOptions& options = {});

}  // namespace isohull
