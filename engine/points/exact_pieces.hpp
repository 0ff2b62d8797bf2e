// Triangles and convex pieces of any finite doubles. Exact predicates decide what is allowed, and the points
// on a grid only what is better.
#pragma once

#include "convex/mesh.hpp"
#include "points/boundary.hpp"
#include "points/fine_grid.hpp"

namespace isohull::detail {

class ExactPieces {
 public:
  /// The walks are those of a `Boundary`, and lie on the grid, which must outlive this.
  ExactPieces(std::span<const std::vector<Point>> walks, FineGrid& grid);

  /// Merges the triangles as `TriangleMerger` does. Call it once.
  std::vector<std::vector<Point>> take(std::size_t max_vertices);

  /// The rings on the grid, for stages that cannot take rings that touch. They leave out what is only a few
  /// steps thick, and each corner is moved a few steps into the solid. Unless it is a sharp tip, the grid
  /// still gives its own point for it.
  std::vector<std::vector<Vertex>> rings_apart();

 private:
  /// A vertex of the mesh stands for a point: its x is the point's index.
  Point point_of(Vertex vertex) const { return points_[static_cast<std::size_t>(vertex.x)]; }
  Vertex on_grid(Vertex vertex) const { return laid_[static_cast<std::size_t>(vertex.x)]; }
  int side_of(Vertex a, Vertex b, Vertex c) const {
    return orientation(point_of(a), point_of(b), point_of(c));
  }

  void triangulate();
  void flip_to_delaunay();
  std::vector<Point> face(HalfEdge first) const;
  bool can_open_corner(HalfEdge diagonal) const;
  bool is_in_thick_triangle(HalfEdge edge) const;

  FineGrid& grid_;
  /// In the order of the sweep, without repeats.
  std::vector<Point> points_;
  std::vector<Vertex> laid_;
  Mesh mesh_;
};

}  // namespace isohull::detail
