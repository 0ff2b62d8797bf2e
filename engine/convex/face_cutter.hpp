// Cuts one face into convex pieces: it cuts a corner away that no piece can have, and goes on with both
// parts. Where that ends in a piece that is too thin, the ring round it goes by way of Delaunay
// triangles.
#pragma once

#include "convex/cut_finder.hpp"
#include "convex/sweep.hpp"
#include "convex/triangle_merger.hpp"

namespace isohull::detail {

/// Scratch memory for one face at a time.
class FaceCutter {
 public:
  /// The face has no hole, but may touch itself along diagonals. Returns false, with only some of its pieces
  /// added, if a part that has no good cuts is most of the solid, or is very large and touches itself.
  bool cut(const Mesh& mesh, HalfEdge face, const CutRules& rules, CutResult out);

 private:
  class Run;

  RingStack stack_;
  Buffer<StackedRing> pending_;
  Mesh triangles_;
  Sweep sweep_;
  TriangleMerger merger_;
};

}  // namespace isohull::detail
