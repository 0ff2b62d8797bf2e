// Convex pieces from constrained Delaunay triangles, merged across their longest diagonals first while the
// result stays strictly convex, after Hertel and Mehlhorn (1983). Where the triangles would form a fan of
// slivers, a vertex is first added inside the solid to make them fatter. It is slower than cutting directly,
// but takes any solid, and loses least where the solid is nearly too thin for Box2D.
#pragma once

#include "convex/cut_rules.hpp"
#include "convex/delaunay.hpp"

namespace isohull::detail {

/// The surface edges of a face, if the mesh has materials.
LongestEdge surface_of(const Mesh& mesh, HalfEdge face);

/// Whether many edges of the rings are too short for any piece, as those of a fine staircase are.
bool is_too_fine(const Mesh& mesh, const CutRules& rules);

/// Scratch memory for one mesh at a time.
class TriangleMerger {
 public:
  /// Appends the pieces of a mesh of triangles. With limits, thin triangles are merged or broken up where
  /// possible, and the rest are counted as dropped.
  void merge(Mesh& mesh, const CutRules& rules, CutResult out);

 private:
  struct Candidate {
    std::int64_t squared_length;
    HalfEdge diagonal;
  };

  void absorb_thin_triangles(Mesh& mesh, const CutRules& rules, const Box2dLimits& limits);
  void find_thin_triangles(const Mesh& mesh, const Kernels& kernels, const Box2dLimits& limits);
  void follow_changes(const Mesh& mesh, const Kernels& kernels, const Box2dLimits& limits);
  void keep_only_thin(const Mesh& mesh, const Kernels& kernels, const Box2dLimits& limits);
  void put_in_order(Buffer<HalfEdge>& edges, const Mesh& mesh, const Kernels& kernels);
  void merge_the_rest(Mesh& mesh, std::size_t max_vertices, const std::optional<Box2dLimits>& limits);
  void offer(const Mesh& mesh, HalfEdge diagonal);
  void merge_candidates(Mesh& mesh, std::size_t max_vertices, const Box2dLimits* limits);

  /// A copy of the mesh, in which each thin triangle has been merged with a neighbour if it can be.
  Mesh trial_;
  Delaunay delaunay_;
  Buffer<Candidate> candidates_;
  /// The first half-edge of each triangle that Box2D refuses, and the diagonals that are sides of those
  /// triangles. Both lists are sorted.
  Buffer<HalfEdge> thin_;
  Buffer<HalfEdge> urgent_;
  /// Those of `thin_` that the latest trial could not merge.
  Buffer<HalfEdge> unabsorbed_;
  Buffer<std::uint8_t> is_listed_;  ///< By half-edge.
};

}  // namespace isohull::detail
