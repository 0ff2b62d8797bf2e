// The public decompose(). Fitting works on whole numbers, so for that the polygon is laid on a fine grid, and
// each vertex of the result is then traded back for the point that it came from.
#include "convex/decompose.hpp"
#include "fit/fitter.hpp"
#include "geometry/failure.hpp"
#include "geometry/sorting.hpp"
#include "isohull/engine.hpp"
#include "isohull/shapes.hpp"
#include "points/exact_pieces.hpp"

namespace isohull::detail {
namespace {

using FreeRing = std::vector<Point>;

constexpr const char* crosses_itself = "the polygon crosses itself";

[[noreturn]] void refuse_polygon(const std::string& problem, Point place) {
  fail(ErrorCode::invalid_argument, problem + " at " + to_text(place));
}

std::vector<Boundary::Walk> walks_of(std::span<const FreeEdge> edges, SolidSide side,
                                     const char* if_misplaced) {
  Boundary boundary = find_boundary(edges, side);
  if (boundary.crossing) refuse_polygon(crosses_itself, *boundary.crossing);
  if (boundary.misplaced) refuse_polygon(if_misplaced, *boundary.misplaced);
  return std::move(boundary.walks);
}

/// Either way round, its edges get the solid on their left.
void append_ring(FreeRing ring, bool is_hole, std::vector<FreeEdge>& all_edges) {
  require(require_finite(ring));
  remove_repeats(ring, true);
  std::vector<FreeEdge> edges;
  append_edges(ring, true, edges);
  std::vector<Boundary::Walk> walks = walks_of(edges, SolidSide::either, crosses_itself);
  if (walks.empty())
    fail(ErrorCode::degenerate, std::string(is_hole ? "a hole" : "the polygon") +
                                    " encloses no area: it needs 3 points that are not collinear");
  for (Boundary::Walk& walk : walks) {
    if (is_hole) std::ranges::reverse(walk.points);
    append_edges(walk.points, true, all_edges);
  }
}

/// In order, and as often as the rings come to each.
FreeRing sorted_points(std::span<const FreeRing> rings) {
  FreeRing points;
  for (const FreeRing& ring : rings) points.insert(points.end(), ring.begin(), ring.end());
  sort_items(points, LeftFirst());
  return points;
}

/// A point in the middle of a side stays only if another ring touches it.
void keep_only_corners(std::vector<FreeRing>& rings) {
  const FreeRing all = sorted_points(rings);
  for (FreeRing& ring : rings) {
    FreeRing corners;
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Point here = ring[index];
      if (orientation(ring[(index + ring.size() - 1) % ring.size()], here, ring[(index + 1) % ring.size()]) !=
              0 ||
          std::upper_bound(all.begin(), all.end(), here, LeftFirst()) -
                  std::lower_bound(all.begin(), all.end(), here, LeftFirst()) >
              1)
        corners.push_back(here);
    }
    ring.swap(corners);
  }
}

std::vector<FreeRing> rings_of_solid(std::span<const Point> outline, std::span<const FreeRing> holes) {
  std::vector<FreeEdge> edges;
  append_ring({outline.begin(), outline.end()}, false, edges);
  for (const FreeRing& hole : holes) {
    if (!hole.empty()) append_ring(hole, true, edges);
  }
  std::vector<FreeRing> rings;
  for (Boundary::Walk& walk :
       walks_of(edges, SolidSide::left, "a hole lies outside the polygon, or inside another hole,"))
    rings.push_back(std::move(walk.points));
  if (rings.empty()) fail(ErrorCode::degenerate, "the polygon encloses no area, because its holes fill it");
  keep_only_corners(rings);
  return rings;
}

/// A place where the rings cross or touch, or else where one is on the wrong side of the others.
std::optional<Point> fault_of(std::span<const std::vector<Vertex>> rings) {
  std::vector<FreeRing> laid;
  std::vector<FreeEdge> edges;
  for (const std::vector<Vertex>& ring : rings) {
    FreeRing& points = laid.emplace_back();
    for (const Vertex vertex : ring) points.push_back({1.0 * vertex.x, 1.0 * vertex.y});
    if (points.size() < 3) return points[0];
    append_edges(points, true, edges);
  }
  const FreeRing all = sorted_points(laid);
  if (const auto twice = std::ranges::adjacent_find(all); twice != all.end()) return *twice;
  const EdgeSweep found = sweep_edges(std::move(edges));
  return found.meeting ? found.meeting : found.misplaced;
}

Outlines lay_on_grid(std::span<const FreeRing> rings, FineGrid& grid) {
  std::vector<std::vector<Vertex>> laid;
  for (const FreeRing& ring : rings) {
    std::vector<Vertex>& vertices = laid.emplace_back();
    for (const Point point : ring) vertices.push_back(grid.add(point));
  }
  if (fault_of(laid)) {
    laid = ExactPieces(rings, grid).rings_apart();
    if (const std::optional<Point> place = fault_of(laid))
      refuse_polygon(
          "the polygon has a spike or a crack that is too fine to be fitted",
          grid.point_of({static_cast<std::int32_t>(place->x), static_cast<std::int32_t>(place->y)}));
  }
  Outlines outlines;
  for (const std::vector<Vertex>& ring : laid) {
    outlines.points.append(ring);
    outlines.points.push_back(ring[0]);
    outlines.end_path();
  }
  return outlines;
}

Decomposition fitted_pieces(Outlines outlines, const FineGrid& grid, double reach,
                            const DecomposeOptions& options) {
  // Box2D gets the points as they are, so its floats are as coarse as their distance from (0, 0) makes them.
  const double extent = grid.steps_in(reach) / units_per_pixel + 1;
  const Box2dLimits limits(grid.steps_in(options.pixels_per_meter) / units_per_pixel,
                           static_cast<int>(extent));
  DropCount dropped;
  Loop in_order;
  Fitter().fit(limits, FineGrid::area(), outlines, dropped, in_order);
  Decomposer decomposer;
  Mesh& mesh = decomposer.start();
  for (const Span ring : outlines.paths) mesh.add_ring(outlines, ring);
  Pieces pieces;
  decomposer.decompose(
      {*find_kernels(Isa::automatic), static_cast<std::uint32_t>(options.max_vertices), limits},
      {pieces, dropped}, in_order);

  Decomposition result{
      {}, {dropped.shapes, grid.length_of(grid.length_of(static_cast<double>(dropped.twice_area) / 2))}};
  const Vertex* vertex = pieces.points.data();
  for (const Pieces::Piece& piece : pieces.pieces) {
    FreeRing& polygon = result.polygons.emplace_back();
    while (polygon.size() < piece.size) polygon.push_back(grid.point_of(*vertex++));
  }
  return result;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Decomposition> decompose(std::span<const Point> outline, std::span<const std::vector<Point>> holes,
                                const DecomposeOptions& options) {
  return guarded([&] {
    require(validate({.max_vertices = options.max_vertices, .pixels_per_meter = options.pixels_per_meter}));
    const std::vector<FreeRing> rings = rings_of_solid(outline, holes);
    if (options.pixels_per_meter == 0) {
      FineGrid grid(outline, 0);
      return Decomposition{ExactPieces(rings, grid).take(static_cast<std::size_t>(options.max_vertices)), {}};
    }
    constexpr double farthest_in_metres = 5000;
    constexpr double least_grid_in_metres = 100;
    const auto [low, high] = bounding_box(outline);
    const double reach = std::max({-low.x, -low.y, high.x, high.y});
    if (reach > farthest_in_metres * options.pixels_per_meter)
      fail(ErrorCode::too_large,
           "the polygon reaches over 5 km from (0, 0) at this scale, where Box2D's floats are too coarse");
    FineGrid grid(outline, least_grid_in_metres * options.pixels_per_meter);
    return fitted_pieces(lay_on_grid(rings, grid), grid, reach, options);
  });
}

}  // namespace isohull
