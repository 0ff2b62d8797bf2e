// Convex decomposition, in three steps:
//
//   part     a large solid gets some diagonals that leave small faces (partition.hpp)
//   bridge   any hole that is left gets a diagonal (bridges.hpp)
//   cut      each face is cut into pieces, on any thread (face_cutter.hpp)
//
// A solid goes by way of Delaunay triangles instead if those would take more than n log n time, or if much of
// its outline is too fine for Box2D.
#pragma once

#include "convex/bridges.hpp"
#include "convex/face_cutter.hpp"
#include "convex/partition.hpp"
#include "convex/sweep.hpp"
#include "geometry/pool.hpp"

namespace isohull::detail {

/// Scratch memory for decomposing one solid at a time.
class Decomposer {
 public:
  /// An empty mesh, to be filled with the rings of the solid. They must not touch.
  Mesh& start() {
    mesh_.clear();
    return mesh_;
  }

  const Mesh& mesh() const { return mesh_; }

  /// Appends pieces that cover the solid exactly. With limits, it appends only pieces that Box2D accepts, and
  /// counts what is too thin for any. A piece has the material of its longest surface edge. Its surface has
  /// two materials only if it is a triangle, or had to take in a thin one.
  void decompose(const CutRules& rules, CutResult out, Loop& loop);

 private:
  static constexpr std::size_t vertices_per_share = 1024;

  /// Some faces, which one job cuts.
  struct Share {
    Buffer<HalfEdge> faces;
    Pieces pieces;
    DropCount dropped;
    bool is_cut = false;
  };

  bool take_whole(const CutRules& rules, const Box2dLimits& limits, CutResult out) const;
  bool cut_faces(const CutRules& rules, CutResult out, Loop& loop);
  template <class Visit>
  bool all_faces(const Visit& visit);
  bool share_faces(const CutRules& rules, CutResult out, Loop& loop);

  Mesh mesh_;
  SolidRings rings_;
  Partition partition_;
  Bridges bridges_;
  Buffer<std::uint8_t> is_visited_;  ///< By half-edge.
  std::vector<Share> shares_;
  FaceCutter cutter_;
  Pool<FaceCutter> shared_cutters_;
  Sweep sweep_;
  TriangleMerger merger_;
};

}  // namespace isohull::detail
