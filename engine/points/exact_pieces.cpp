#include "points/exact_pieces.hpp"

#include <bit>

#include "convex/delaunay.hpp"
#include "convex/sweep_line.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// In steps of the grid.
constexpr double parting_distance = 8;

struct IndexedPlane {
  int turn(Vertex a, Vertex b, Vertex c) const { return orientation(points[a.x], points[b.x], points[c.x]); }
  static bool is_earlier(Vertex a, Vertex b) { return a.x < b.x; }

  const Point* points;
};

/// If so, the corner is also convex among the points that were rounded to these.
bool is_clearly_convex(Vertex before, Vertex corner, Vertex after) {
  constexpr double rounding = 4;
  return static_cast<double>(turn(before, corner, after)) >
         rounding * (distance(before, corner) + distance(corner, after));
}

/// Along the line that halves the corner's wedge of solid.
Vertex moved_into_solid(Vertex before, Vertex corner, Vertex after) {
  constexpr double least_clearance = 1e-6;
  const auto direction = [](Vertex from, Vertex to) {
    return Point{(to.x - from.x) / distance(from, to), (to.y - from.y) / distance(from, to)};
  };
  const Point in = direction(before, corner);
  const Point out = direction(corner, after);
  // The sum of the normals vanishes at a sharp corner, and the difference of the directions at a flat one.
  const double sign = turn(before, corner, after) > 0 ? 1 : -1;
  const Point way{sign * (out.x - in.x) - in.y - out.y, sign * (out.y - in.y) + in.x + out.x};
  // A sharp tip goes far enough to be as clear of its two sides as a flat corner is.
  const double cosine = in.x * out.x + in.y * out.y;
  const double clearance = sign > 0 ? std::max(std::sqrt(std::abs(1 + cosine) / 2), least_clearance) : 1;
  const double scale = parting_distance / clearance / std::sqrt(way.x * way.x + way.y * way.y);
  return corner + Vertex{static_cast<std::int32_t>(std::lround(way.x * scale)),
                         static_cast<std::int32_t>(std::lround(way.y * scale))};
}

}  // namespace

ExactPieces::ExactPieces(std::span<const std::vector<Point>> walks, FineGrid& grid) : grid_(grid) {
  for (const std::vector<Point>& walk : walks) points_.insert(points_.end(), walk.begin(), walk.end());
  sort_stably(points_, is_earlier_on_slant);
  remove_repeats(points_, false);
  for (const Point point : points_) laid_.push_back(grid.add(point));
  for (const std::vector<Point>& walk : walks) {
    for (const Point point : walk) {
      const auto index = std::ranges::lower_bound(points_, point, is_earlier_on_slant) - points_.begin();
      mesh_.add_vertex({static_cast<std::int32_t>(index), 0}, EdgeKind::surface);
    }
    mesh_.close_ring();
  }
  triangulate();
  flip_to_delaunay();
}

/// Of the corners at one point, those that the sweep comes to along an edge go first, so that their regions
/// have moved on before a new one is placed among them. A hollow corner surrounds all others, so it is next.
void ExactPieces::triangulate() {
  enum class Turn { reached, hollow, convex };
  std::vector<std::tuple<std::int32_t, Turn, HalfEdge>> events;
  for (HalfEdge edge = 0; edge < mesh_.boundary_end(); edge += 2) {
    const auto [before, here, after] = mesh_.corner(edge);
    Turn when = Turn::reached;
    if (std::min(before.x, after.x) > here.x)
      when = side_of(before, here, after) > 0 ? Turn::convex : Turn::hollow;
    events.emplace_back(here.x, when, edge);
  }
  sort_items(events);
  SweepLine<IndexedPlane> line({points_.data()});
  line.start(mesh_);
  for (const auto& [index, when, corner] : events) line.pass(corner);
}

/// As `Delaunay::flip_all`, it stops after n log n flips.
void ExactPieces::flip_to_delaunay() {
  const std::uint64_t size = mesh_.half_edge_count();
  std::uint64_t flips_left = 2 * size * static_cast<std::uint64_t>(std::bit_width(size));
  std::vector<HalfEdge> pending;
  for (HalfEdge edge = mesh_.boundary_end(); edge < size; edge += 2) pending.push_back(edge);
  while (!pending.empty() && flips_left > 0) {
    const HalfEdge edge = pending.back();
    pending.pop_back();
    if (!mesh_.is_diagonal(edge)) continue;
    const Vertex from = mesh_.origin(edge);
    const Vertex to = mesh_.target(edge);
    const Vertex own = mesh_.apex(edge);
    const Vertex other = mesh_.apex(twin(edge));
    if (!is_in_circle(on_grid(from), on_grid(to), on_grid(own), on_grid(other)) ||
        side_of(own, from, other) <= 0 || side_of(other, to, own) <= 0)
      continue;
    for (const HalfEdge half : {edge, twin(edge)})
      pending.insert(pending.end(), {mesh_.next(half), mesh_.prev(half)});
    mesh_.flip(edge);
    --flips_left;
  }
}

std::vector<std::vector<Point>> ExactPieces::take(std::size_t max_vertices) {
  std::vector<HalfEdge> diagonals;
  for (HalfEdge edge = mesh_.boundary_end(); edge < mesh_.half_edge_count(); edge += 2)
    diagonals.push_back(edge);
  sort_stably(diagonals, std::greater(), [&](HalfEdge edge) {
    return squared_distance(on_grid(mesh_.origin(edge)), on_grid(mesh_.target(edge)));
  });
  for (const HalfEdge edge : diagonals) {
    if (can_open_corner(edge) && can_open_corner(twin(edge)) &&
        face(edge).size() + face(twin(edge)).size() - 2 <= max_vertices)
      mesh_.remove(edge);
  }
  std::vector<std::vector<Point>> pieces;
  for (HalfEdge edge = 0; edge < mesh_.half_edge_count(); ++edge) {
    if (!mesh_.has_face(edge)) continue;
    std::vector<Point> piece = face(edge);
    assert(orientation(piece.back(), piece[0], piece[1]) > 0);
    if (std::ranges::min_element(piece, {}, [](Point point) { return std::pair(point.y, point.x); }) ==
        piece.begin())
      pieces.push_back(std::move(piece));
  }
  return pieces;
}

std::vector<Point> ExactPieces::face(HalfEdge first) const {
  std::vector<Point> points{point_of(mesh_.origin(first))};
  for (HalfEdge edge = mesh_.next(first); edge != first; edge = mesh_.next(edge))
    points.push_back(point_of(mesh_.origin(edge)));
  return points;
}

/// A corner that is convex by less than the grid's rounding is taken for straight.
bool ExactPieces::can_open_corner(HalfEdge diagonal) const {
  return is_clearly_convex(on_grid(mesh_.origin(mesh_.prev(diagonal))), on_grid(mesh_.origin(diagonal)),
                           on_grid(mesh_.target(mesh_.next(twin(diagonal)))));
}

bool ExactPieces::is_in_thick_triangle(HalfEdge edge) const {
  constexpr double least_height = 4 * parting_distance;
  if (!mesh_.has_face(edge)) return false;
  const Vertex a = on_grid(mesh_.origin(edge));
  const Vertex b = on_grid(mesh_.target(edge));
  const Vertex c = on_grid(mesh_.apex(edge));
  return static_cast<double>(turn(a, b, c)) >
         least_height * std::max({distance(a, b), distance(b, c), distance(c, a)});
}

std::vector<std::vector<Vertex>> ExactPieces::rings_apart() {
  std::vector<std::vector<Vertex>> rings;
  std::vector<bool> is_visited(mesh_.half_edge_count());
  for (HalfEdge first = 0; first < mesh_.half_edge_count(); ++first) {
    if (is_visited[first] || !is_in_thick_triangle(first) || is_in_thick_triangle(twin(first))) continue;
    std::vector<Vertex>& ring = rings.emplace_back();
    for (HalfEdge edge = first; !is_visited[edge];) {
      is_visited[edge] = true;
      const Vertex before = on_grid(mesh_.origin(edge));
      edge = mesh_.next(edge);
      while (is_in_thick_triangle(twin(edge))) edge = mesh_.next(twin(edge));
      ring.push_back(moved_into_solid(before, on_grid(mesh_.origin(edge)), on_grid(mesh_.target(edge))));
      if (distance(ring.back(), on_grid(mesh_.origin(edge))) <= 2 * parting_distance)
        grid_.let_stand_for(ring.back(), point_of(mesh_.origin(edge)));
    }
  }
  return rings;
}

}  // namespace isohull::detail
