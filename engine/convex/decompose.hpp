// Convex decomposition: constrained Delaunay triangles, merged across their longest diagonals first while the
// result stays strictly convex, after Hertel and Mehlhorn (1983). Where the triangles would form a fan of
// slivers, as between the corner of a tile and a crater, a vertex is first added inside the solid to make
// them fatter.
#pragma once

#include <array>
#include <optional>

#include "convex/delaunay.hpp"
#include "convex/pieces.hpp"
#include "convex/sweep.hpp"
#include "geometry/box2d_limits.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

/// Scratch memory for decomposing one solid at a time.
class Decomposer {
 public:
  /// An empty mesh, to be filled with the rings of the solid.
  Mesh& start() {
    mesh_.clear();
    return mesh_;
  }

  const Mesh& mesh() const { return mesh_; }

  /// Appends pieces that cover the solid exactly. With `limits`, it appends only pieces that Box2D accepts:
  /// thin triangles are merged or broken up where possible, and the rest are counted in `dropped`. A piece
  /// has the material of its longest surface edge. Its surface has two materials only if it is a triangle, or
  /// had to take in a thin one.
  void decompose(int max_vertices, const std::optional<Box2dLimits>& limits, TileCoord tile, Pieces& out,
                 DropCount& dropped);

 private:
  struct Candidate {
    std::int64_t squared_length;
    HalfEdge diagonal;
  };

  std::optional<std::int64_t> take_whole(int max_vertices, const Box2dLimits& limits, TileCoord tile,
                                         Pieces& out) const;
  void absorb_thin_triangles(std::size_t max_vertices, const Box2dLimits& limits);
  void find_thin_triangles(const Box2dLimits& limits);
  void merge_the_rest(std::size_t max_vertices, const std::optional<Box2dLimits>& limits);
  void offer(const Mesh& mesh, HalfEdge diagonal);
  void merge_candidates(Mesh& mesh, std::size_t max_vertices, const Box2dLimits* limits);

  Mesh mesh_;
  /// A copy of `mesh_`, in which each thin triangle has been merged with a neighbour if it can be.
  Mesh trial_;
  Sweep sweep_;
  Delaunay delaunay_;
  Buffer<Candidate> candidates_;
  /// The first half-edge of each triangle that Box2D refuses, and the diagonals that are sides of those
  /// triangles. Both lists are sorted.
  Buffer<HalfEdge> thin_;
  Buffer<HalfEdge> urgent_;
};

}  // namespace isohull::detail
