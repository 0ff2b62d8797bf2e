#include "convex/decompose.hpp"

namespace isohull::detail {
namespace {

/// The vertices of one face, or of two that may be merged.
class Face {
 public:
  /// Adds the origins of the half-edges from `first` up to, but not including, `end`.
  void add(const Mesh& mesh, HalfEdge first, HalfEdge end) {
    HalfEdge edge = first;
    do {
      points_[size_++] = mesh.origin(edge);
      edge = mesh.next(edge);
    } while (edge != end);
  }
  std::span<const Vertex> points() const { return {points_.data(), size_}; }

 private:
  std::array<Vertex, 2 * max_polygon_vertices> points_;
  std::size_t size_ = 0;
};

/// Whether the edge's face is a triangle that Box2D refuses.
bool is_thin(const Mesh& mesh, HalfEdge edge, const Box2dLimits& limits) {
  return !limits.accepts_triangle(mesh.origin(edge), mesh.target(edge), mesh.apex(edge)) &&
         mesh.next(mesh.next(edge)) == mesh.prev(edge);
}

/// True for one half-edge of each convex face: the one that leaves its smallest (y, x) vertex.
bool starts_face(const Mesh& mesh, HalfEdge edge) {
  if (!mesh.has_face(edge)) return false;
  return scan_key(mesh.origin(edge)) <
         std::min(scan_key(mesh.target(edge)), scan_key(mesh.origin(mesh.prev(edge))));
}

/// Whether the corner at the diagonal's origin stays strictly convex without it.
bool can_open_corner(const Mesh& mesh, HalfEdge diagonal) {
  return turn(mesh.origin(mesh.prev(diagonal)), mesh.origin(diagonal),
              mesh.target(mesh.next(twin(diagonal)))) > 0;
}

std::int64_t twice_boundary_area(const Mesh& mesh) {
  std::uint64_t sum = 0;
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge += 2) {
    sum += static_cast<std::uint64_t>(cross(mesh.origin(edge), mesh.target(edge)));
  }
  return static_cast<std::int64_t>(sum);
}

}  // namespace

void Decomposer::decompose(int max_vertices, const std::optional<Box2dLimits>& limits, TileCoord tile,
                           Pieces& out, DropCount& dropped) {
  std::int64_t uncovered = twice_boundary_area(mesh_);
  sweep_.triangulate(mesh_);
  delaunay_.flip_all(mesh_);
  const auto most = static_cast<std::size_t>(max_vertices);
  if (limits) {
    merge_for_box2d(most, *limits);
  } else {
    merge(mesh_, most, nullptr);
  }

  const Mesh& mesh = limits ? merged_ : mesh_;
  for (HalfEdge first = 0; first < mesh.half_edge_count(); ++first) {
    if (!starts_face(mesh, first)) continue;
    if (limits && is_thin(mesh, first, *limits)) {
      ++dropped.shapes;
      continue;
    }
    Face face;
    face.add(mesh, first, first);
    Pieces::Piece piece{{}, tile, 0};
    for (HalfEdge edge = first; piece.size < face.points().size(); edge = mesh.next(edge)) {
      piece.edges[piece.size++] = mesh.kind(edge);
    }
    out.pieces.push_back(piece);
    out.points.append(face.points());
    uncovered -= twice_area(face.points());
  }
  assert(limits ? uncovered >= 0 : uncovered == 0);
  dropped.twice_area += uncovered;
}

void Decomposer::merge(Mesh& mesh, std::size_t max_vertices, const Box2dLimits* limits) {
  const auto stays_convex = [&](HalfEdge edge) {
    return can_open_corner(mesh, edge) && can_open_corner(mesh, twin(edge));
  };
  candidates_.clear();
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge += 2) {
    if (!mesh.is_diagonal(edge) || !stays_convex(edge)) continue;
    // A thin triangle is lost unless a neighbour takes it in, so it chooses while they all have room.
    const bool is_urgent =
        limits != nullptr && (is_thin(mesh, edge, *limits) || is_thin(mesh, twin(edge), *limits));
    const std::int64_t length = squared_distance(mesh.origin(edge), mesh.origin(twin(edge)));
    candidates_.push_back({length + (is_urgent ? std::int64_t{1} << 62 : 0), edge});
  }
  std::sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
    return a.priority != b.priority ? a.priority > b.priority : a.diagonal < b.diagonal;
  });

  for (const Candidate& candidate : candidates_) {
    const HalfEdge edge = candidate.diagonal;
    if (!stays_convex(edge)) continue;
    Face both;
    both.add(mesh, mesh.next(edge), edge);
    both.add(mesh, mesh.next(twin(edge)), twin(edge));
    if (both.points().size() > max_vertices) continue;
    if (limits == nullptr || limits->accepts(both.points())) mesh.remove(edge);
  }
}

/// Leaves the result in `merged_`. Thin triangles come in fans, along a long edge that faces many vertices,
/// and dropping a whole fan would open a wide gap. So those that merging does not absorb are broken up, until
/// all that is left of them is a few centimetres across.
void Decomposer::merge_for_box2d(std::size_t max_vertices, const Box2dLimits& limits) {
  constexpr int most_rounds = 32;  // Each can halve an edge.
  for (int round = 1;; ++round) {
    merged_.copy_from(mesh_);
    merge(merged_, max_vertices, &limits);
    if (round == most_rounds) return;
    bool has_changed = false;
    for (HalfEdge edge = 0; edge < merged_.half_edge_count(); ++edge) {
      if (starts_face(merged_, edge) && is_thin(merged_, edge, limits) && is_thin(mesh_, edge, limits)) {
        has_changed |= delaunay_.break_up(mesh_, edge, limits.shortest_gap() + 2);
      }
    }
    if (!has_changed) return;
  }
}

}  // namespace isohull::detail
