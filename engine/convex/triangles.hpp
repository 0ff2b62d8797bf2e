// Triangles for drawing: constrained Delaunay, with a few inner vertices where those would form a fan of
// slivers. No vertex is added to an outline or a seam, so neighbouring tiles fit without knowing each other.
#pragma once

#include "convex/delaunay.hpp"
#include "convex/sweep.hpp"
#include "geometry/triangle_set.hpp"

namespace isohull::detail {

/// Scratch memory for triangulating one solid at a time.
class Triangulator {
 public:
  /// An empty mesh, to be filled with the rings of the solid.
  Mesh& start() {
    mesh_.clear();
    return mesh_;
  }

  /// Appends one entry, unless the mesh is empty. Its first points are those of the rings, in order.
  void triangulate(OutlineStyle style, TileCoord tile, Vertex origin, TriangleSet& out);

 private:
  void number_corners_at(HalfEdge corner, std::uint32_t number);

  Mesh mesh_;
  Sweep sweep_;
  Delaunay delaunay_;
  /// By half-edge: the number of its origin.
  Buffer<std::uint32_t> numbers_;
};

}  // namespace isohull::detail
