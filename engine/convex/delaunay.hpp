// Makes triangles fat: Lawson's flips (1977), and new vertices as in Chew (1993).
#pragma once

#include "convex/mesh.hpp"

namespace isohull::detail {

/// Whether `d` is strictly inside the circle through the positive triangle `a`, `b`, `c`.
bool is_in_circle(Vertex a, Vertex b, Vertex c, Vertex d);

/// Scratch memory for improving a triangulation.
class Delaunay {
 public:
  /// Flips diagonals until the triangulation is constrained Delaunay. The worst inputs need a quadratic
  /// number of flips, so this stops after n log n; the triangles are valid at any point.
  void flip_all(Mesh& mesh);

  /// Tries to break up a thin triangle, with a vertex at the centre of its circumcircle or on
  /// the boundary edge that is in the way. Makes no edge much shorter than `spacing`. A boundary edge may
  /// move into the solid by a rounding. Returns whether it added a vertex.
  bool break_up(Mesh& mesh, HalfEdge triangle, double spacing);

  /// Adds inner vertices that break up fans of slivers. The boundary stays as it is.
  void break_up_fans(Mesh& mesh);
  /// The same for a blocky outline. There the short side of a sliver is not a boundary edge, but a diagonal
  /// that cuts across a step.
  void break_up_fans_on_steps(Mesh& mesh);

  /// Appends at least one half-edge of each triangle that has changed since the last call, or since
  /// `flip_all`.
  void take_changes(const Mesh& mesh, Buffer<HalfEdge>& out);

 private:
  bool add_hub(Mesh& mesh, HalfEdge rim);
  bool split_boundary(Mesh& mesh, HalfEdge edge, double spacing);
  void forget_changes(const Mesh& mesh);
  void flip_around_new_vertex(Mesh& mesh);
  void flip_pending(Mesh& mesh, Buffer<HalfEdge>* flipped);

  Buffer<HalfEdge> pending_;
  std::uint64_t flips_left_ = 0;
  /// What has changed: the diagonals that were flipped for new vertices, and all half-edges from this one on.
  Buffer<HalfEdge> flipped_;
  HalfEdge first_new_edge_ = 0;
};

}  // namespace isohull::detail
