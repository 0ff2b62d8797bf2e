// The public decompose(). The stages of a bake work on whole numbers, so the polygon is laid on a fine grid,
// and each vertex of the result is then traded back for the point that it came from.
#include <unordered_map>

#include "convex/decompose.hpp"
#include "fit/fitter.hpp"
#include "geometry/failure.hpp"
#include "isohull/engine.hpp"
#include "isohull/shapes.hpp"
#include "points/crossings.hpp"
#include "points/real_predicates.hpp"

namespace isohull::detail {
namespace {

using FreeRing = std::vector<Point>;

[[noreturn]] void refuse_polygon(const std::string& problem, Point place) {
  fail(ErrorCode::invalid_argument, problem + " at " + to_text(place));
}

/// A place where the rings cross or touch, or else where one is on the wrong side of the others.
EdgeSweep sweep_rings(std::span<const FreeRing> rings) {
  std::vector<FreeEdge> edges;
  FreeRing points;
  for (const FreeRing& ring : rings) {
    append_edges(ring, true, edges);
    points.insert(points.end(), ring.begin(), ring.end());
  }
  std::ranges::sort(points, LeftFirst());
  if (const auto twice = std::ranges::adjacent_find(points); twice != points.end())
    return {*twice, std::nullopt};
  return sweep_edges(std::move(edges));
}

/// The ring without repeats or points along its sides, and with the solid on its left. A point where it
/// doubles back stays, for the sweep to find.
FreeRing corners_of(FreeRing ring, bool is_hole) {
  require(require_finite(ring));
  remove_repeats(ring, true);
  FreeRing corners;
  bool has_turn = false;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Point before = ring[(index + ring.size() - 1) % ring.size()];
    const Point after = ring[(index + 1) % ring.size()];
    const bool turns = orientation(before, ring[index], after) != 0;
    has_turn |= turns;
    if (turns || LeftFirst()(before, ring[index]) != LeftFirst()(ring[index], after))
      corners.push_back(ring[index]);
  }
  if (!has_turn)
    fail(ErrorCode::degenerate, std::string(is_hole ? "a hole" : "the polygon") +
                                    " encloses no area: it needs 3 points that are not collinear");
  std::rotate(corners.begin(), std::ranges::min_element(corners, LeftFirst()), corners.end());
  if ((orientation(corners.back(), corners[0], corners[1]) < 0) != is_hole)
    std::reverse(corners.begin() + 1, corners.end());
  return corners;
}

/// Lays points on a grid whose step is a power of two.
class FineGrid {
 public:
  /// The grid also has room for `least_size`.
  FineGrid(std::span<const Point> outline, double least_size) : box_(bounding_box(outline)) {
    // Halved first, so that nothing overflows.
    const double half_size = std::max({box_.high.x / 2 - box_.low.x / 2, box_.high.y / 2 - box_.low.y / 2,
                                       least_size / 2, std::numeric_limits<double>::min()});
    exponent_ = bits - 2 - std::ilogb(half_size);
  }

  double steps_in(double length) const { return std::ldexp(length, exponent_); }
  double length_of(double steps) const { return std::ldexp(steps, -exponent_); }
  /// It reaches past the points on every side.
  static Box area() { return {{0, 0}, {2 * border + (1 << bits), 2 * border + (1 << bits)}}; }

  /// Of points that fall on one vertex, the first stands for all.
  Vertex add(Point point) {
    const auto along = [&](double value, double low) {
      return border + static_cast<std::int32_t>(std::lround(2 * steps_in(value / 2 - low / 2)));
    };
    const Vertex vertex{along(point.x, box_.low.x), along(point.y, box_.low.y)};
    points_.emplace(scan_key(vertex), point);
    return vertex;
  }

  Point point_of(Vertex vertex) const {
    if (const auto own = points_.find(scan_key(vertex)); own != points_.end()) return own->second;
    return {box_.low.x + length_of(vertex.x - border), box_.low.y + length_of(vertex.y - border)};
  }

 private:
  static constexpr int bits = 29;
  static constexpr std::int32_t border = 1 << 24;

  BoxOf<Point> box_;
  int exponent_ = 0;
  std::unordered_map<std::uint64_t, Point> points_;
};

constexpr const char* too_fine = "the polygon comes too close to itself, for its size,";

Outlines lay_on_grid(std::span<const FreeRing> rings, FineGrid& grid) {
  std::vector<FreeRing> laid;
  Outlines outlines;
  for (const FreeRing& ring : rings) {
    FreeRing& vertices = laid.emplace_back();
    for (const Point point : ring) {
      const Vertex vertex = grid.add(point);
      vertices.push_back({1.0 * vertex.x, 1.0 * vertex.y});
    }
    remove_repeats(vertices, true);
    if (vertices.size() < 3) refuse_polygon(too_fine, ring[0]);
    for (const Point vertex : vertices)
      outlines.points.push_back({static_cast<std::int32_t>(vertex.x), static_cast<std::int32_t>(vertex.y)});
    outlines.points.push_back(outlines.points[outlines.points.size() - vertices.size()]);
    outlines.end_path();
  }
  const EdgeSweep found = sweep_rings(laid);
  if (const std::optional<Point> place = found.meeting ? found.meeting : found.misplaced)
    refuse_polygon(too_fine,
                   grid.point_of({static_cast<std::int32_t>(place->x), static_cast<std::int32_t>(place->y)}));
  return outlines;
}

/// If so, the corner is also convex among the points that were rounded to these.
bool is_clearly_convex(Vertex before, Vertex corner, Vertex after) {
  constexpr double rounding = 4;
  return static_cast<double>(turn(before, corner, after)) >
         rounding * (distance(before, corner) + distance(corner, after));
}

/// Merges the triangles of the grid as `TriangleMerger` does, but judges corners by the points themselves.
class ExactPieces {
 public:
  ExactPieces(const Outlines& outlines, const FineGrid& grid) : grid_(grid) {
    for (const Span ring : outlines.paths) mesh_.add_ring(outlines, ring);
    Sweep().triangulate(mesh_);
    Delaunay().flip_all(mesh_);
    while (flip_flat_triangles()) continue;
  }

  std::vector<FreeRing> take(std::size_t max_vertices) {
    std::vector<HalfEdge> diagonals;
    for (HalfEdge edge = 0; edge < mesh_.half_edge_count(); edge += 2) {
      if (mesh_.is_diagonal(edge)) diagonals.push_back(edge);
    }
    std::ranges::stable_sort(diagonals, std::greater(), [&](HalfEdge edge) {
      return squared_distance(mesh_.origin(edge), mesh_.target(edge));
    });
    for (const HalfEdge edge : diagonals) {
      if (can_open_corner(edge) && can_open_corner(twin(edge)) &&
          face(edge).size() + face(twin(edge)).size() - 2 <= max_vertices)
        mesh_.remove(edge);
    }
    std::vector<FreeRing> pieces;
    for (HalfEdge edge = 0; edge < mesh_.half_edge_count(); ++edge) {
      if (!mesh_.has_face(edge)) continue;
      FreeRing piece = face(edge);
      if (orientation(piece.back(), piece[0], piece[1]) <= 0) refuse_polygon(too_fine, piece[0]);
      if (std::ranges::min_element(piece, {}, [](Point point) { return std::pair(point.y, point.x); }) ==
          piece.begin())
        pieces.push_back(std::move(piece));
    }
    return pieces;
  }

 private:
  enum class Quality { without_area, flat, good };

  Quality quality_of(Vertex a, Vertex b, Vertex c) const {
    if (is_clearly_convex(a, b, c) || is_clearly_convex(b, c, a) || is_clearly_convex(c, a, b))
      return Quality::good;
    return orientation(grid_.point_of(a), grid_.point_of(b), grid_.point_of(c)) > 0 ? Quality::flat
                                                                                    : Quality::without_area;
  }

  /// Rounding can open a corner that is straight or hollow among the points themselves. Each flip here turns
  /// such a triangle and its neighbour into two better ones. Returns whether there was any.
  bool flip_flat_triangles() {
    bool has_flipped = false;
    for (HalfEdge edge = 0; edge < mesh_.half_edge_count(); ++edge) {
      if (!mesh_.is_diagonal(edge)) continue;
      const Vertex from = mesh_.origin(edge);
      const Vertex to = mesh_.target(edge);
      const Vertex own_apex = mesh_.apex(edge);
      const Vertex other_apex = mesh_.apex(twin(edge));
      const Quality now = quality_of(from, to, own_apex);
      if (now == Quality::good ||
          std::min(quality_of(own_apex, from, other_apex), quality_of(other_apex, to, own_apex)) <= now)
        continue;
      mesh_.flip(edge);
      has_flipped = true;
    }
    return has_flipped;
  }

  FreeRing face(HalfEdge first) const {
    FreeRing points{grid_.point_of(mesh_.origin(first))};
    for (HalfEdge edge = mesh_.next(first); edge != first; edge = mesh_.next(edge))
      points.push_back(grid_.point_of(mesh_.origin(edge)));
    return points;
  }

  /// A corner that is convex by less than the grid's rounding is taken for straight.
  bool can_open_corner(HalfEdge diagonal) const {
    return is_clearly_convex(mesh_.origin(mesh_.prev(diagonal)), mesh_.origin(diagonal),
                             mesh_.target(mesh_.next(twin(diagonal))));
  }

  const FineGrid& grid_;
  Mesh mesh_;
};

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
    std::vector<FreeRing> rings{corners_of({outline.begin(), outline.end()}, false)};
    for (const FreeRing& hole : holes) rings.push_back(corners_of(hole, true));
    const EdgeSweep found = sweep_rings(rings);
    if (found.meeting) refuse_polygon("the polygon crosses or touches itself", *found.meeting);
    if (found.misplaced)
      refuse_polygon("a hole lies outside the polygon, or inside another hole,", *found.misplaced);

    if (options.pixels_per_meter == 0) {
      FineGrid grid(rings[0], 0);
      const Outlines outlines = lay_on_grid(rings, grid);
      return Decomposition{ExactPieces(outlines, grid).take(static_cast<std::size_t>(options.max_vertices)),
                           {}};
    }
    constexpr double farthest_in_metres = 5000;
    constexpr double least_grid_in_metres = 100;
    const auto [low, high] = bounding_box<Point>(rings[0]);
    const double reach = std::max({-low.x, -low.y, high.x, high.y});
    if (reach > farthest_in_metres * options.pixels_per_meter)
      fail(ErrorCode::too_large,
           "the polygon reaches over 5 km from (0, 0) at this scale, where Box2D's floats are too coarse");
    FineGrid grid(rings[0], least_grid_in_metres * options.pixels_per_meter);
    return fitted_pieces(lay_on_grid(rings, grid), grid, reach, options);
  });
}

}  // namespace isohull
