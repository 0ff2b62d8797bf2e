// Joins holes to the rings round them. The leftmost vertex of a hole always sees a vertex further left, so a
// bridge from each leaves no face with a hole. Each looks at the whole mesh, so there must be few.
#pragma once

#include "convex/cut_rules.hpp"
#include "convex/solid_rings.hpp"

namespace isohull::detail {

/// Scratch memory for one solid at a time.
class Bridges {
 public:
  /// Bridges each loose group of rings. Returns false if that takes too long.
  bool add(Mesh& mesh, SolidRings& rings, const CutRules& rules);

 private:
  struct Candidate {
    double cost;
    HalfEdge corner;
  };

  bool add_bridge(Mesh& mesh, HalfEdge hole, double clearance);

  /// By group, the corner that is furthest left.
  Buffer<HalfEdge> leftmost_;
  Buffer<Candidate> candidates_;
  std::int64_t looks_left_ = 0;
};

}  // namespace isohull::detail
