#include "convex/triangles.hpp"

namespace isohull::detail {
namespace {

constexpr std::uint32_t unnumbered = UINT32_MAX;

}  // namespace

void Triangulator::triangulate(OutlineStyle style, TileCoord tile, Vertex origin, TriangleSet& out) {
  const HalfEdge boundary_end = mesh_.half_edge_count();
  if (boundary_end == 0) return;
  sweep_.triangulate(mesh_);
  delaunay_.flip_all(mesh_);
  if (style == OutlineStyle::blocky) {
    delaunay_.break_up_fans_on_steps(mesh_);
  } else {
    delaunay_.break_up_fans(mesh_);
  }

  const HalfEdge count = mesh_.half_edge_count();
  numbers_.assign(count, unnumbered);
  std::uint32_t point_count = 0;
  const auto number = [&](HalfEdge corner) {
    out.add_point(mesh_.origin(corner), origin);
    number_corners_at(corner, point_count++);
  };
  for (HalfEdge edge = 0; edge < boundary_end; edge += 2) number(edge);
  for (HalfEdge edge = boundary_end; edge < count; ++edge) {
    if (numbers_[edge] == unnumbered) number(edge);
  }

  // Each triangle is listed by the least of its half-edges.
  std::uint32_t* const first = out.indices.room(count + 3);
  std::uint32_t* index = first;
  for (HalfEdge edge = 0; edge < count; edge = mesh_.following(edge)) {
    assert(mesh_.is_in_triangle(edge));
    index[0] = numbers_[edge];
    index[1] = numbers_[mesh_.next(edge)];
    index[2] = numbers_[mesh_.prev(edge)];
    index += edge < std::min(mesh_.next(edge), mesh_.prev(edge)) ? 3 : 0;
  }
  out.indices.end_at(index);
  out.entries.push_back({point_count, static_cast<std::uint32_t>(index - first), tile});
}

/// Goes round the vertex until it is back, or has reached the boundary.
void Triangulator::number_corners_at(HalfEdge corner, std::uint32_t number) {
  while (numbers_[corner] == unnumbered) {
    numbers_[corner] = number;
    if (!mesh_.is_diagonal(mesh_.prev(corner))) return;
    corner = twin(mesh_.prev(corner));
  }
}

}  // namespace isohull::detail
