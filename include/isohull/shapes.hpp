/// @file
/// Simplifying, wrapping and decomposing free points. These take any finite doubles and decide exactly.
/// Distances are in the points' own units, unless a call says otherwise. A point that is not finite, or an
/// option outside its range, gives `ErrorCode::invalid_argument`. Any number of threads may call them at
/// once.
#pragma once

#include <span>
#include <vector>

#include "isohull/geometry.hpp"
#include "isohull/point.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// Ramer-Douglas-Peucker: a subset of `points` that leaves none further than `epsilon` from its chord.
/// An open line keeps both ends. A closed ring is first split at the point farthest from its first, and
/// comes back unchanged if it would fall below 3 points. Unlike a bake, this does not guard topology.
Result<std::vector<Point>> simplify(std::span<const Point> points, bool closed, double epsilon = 1);

/// An open line or a closed ring, for `simplify_lines`.
struct FreeLine {
  std::vector<Point> points;
  bool closed = false;
};

/// The settings of `simplify_lines`.
struct SimplifyOptions {
  /// How far a line may move. At least 0.
  double epsilon = 1;
  /// No line comes to cross or touch itself or another, or to pass to the other side of one. Points that
  /// lines share are kept. Lines that already meet anywhere else give `ErrorCode::invalid_argument`, with the
  /// place.
  bool keep_topology = false;
  /// A ring may drop its first point like any other. The result is the same wherever the ring starts, and
  /// itself starts at its smallest (y, x) point.
  bool any_start = false;
};

/// `simplify` for lines that belong together, such as a polygon and its holes.
Result<std::vector<FreeLine>> simplify_lines(std::span<const FreeLine> lines,
                                             const SimplifyOptions& options = {});

/// The hull with positive area, from the rightmost point (smallest y on a tie), without collinear points.
/// Points on one line give its two ends, and equal points give one.
Result<std::vector<Point>> convex_hull(std::span<const Point> points);

/// The settings of `make_polygon`.
struct PolygonOptions {
  /// A point closer than this to an earlier kept point is ignored, in metres. Half of Box2D's linear slop.
  double weld_distance = 0.0025;
  /// At least 3.
  int max_vertices = 8;
};

/// What `make_polygon` gives, in metres.
struct ConvexPolygon {
  std::vector<Point> points;   ///< Ordered as `convex_hull` orders them.
  std::vector<Point> normals;  ///< Unit and outward; `normals[i]` belongs to the edge from point i.
  Point centroid;
  double area = 0;
};

/// Welds and wraps points given in metres, then drops the vertices that lose least area until the limit is
/// met. Points that enclose no area give `ErrorCode::degenerate`. A point that is too large for Box2D's
/// floats gives `ErrorCode::too_large`.
Result<ConvexPolygon> make_polygon(std::span<const Point> points, const PolygonOptions& options = {});

/// The settings of `decompose`.
struct DecomposeOptions {
  /// 3 to 8.
  int max_vertices = max_polygon_vertices;
  /// Fits the pieces to Box2D's tolerances, with this many of the points' units in a metre. That may move and
  /// add vertices. 0 leaves them exact.
  double pixels_per_meter = 0;
};

/// What `decompose` gives.
struct Decomposition {
  /// Strictly convex, with positive area. Unless they are fitted, they have only the polygon's own points.
  std::vector<std::vector<Point>> polygons;
  /// What fitting left out.
  Dropped dropped;
};

/// Cuts a polygon into convex pieces that cover it. Its rings may have either winding, may repeat their first
/// point, and may touch or run along themselves and one another. Rings that cross, and a hole that is not in
/// the solid, give `ErrorCode::invalid_argument`, with the place. A ring without area gives
/// `ErrorCode::degenerate`. With a scale, a polygon that reaches over 5 km from (0, 0) gives
/// `ErrorCode::too_large`.
Result<Decomposition> decompose(std::span<const Point> outline,
                                std::span<const std::vector<Point>> holes = {},
                                const DecomposeOptions& options = {});

}  // namespace isohull
