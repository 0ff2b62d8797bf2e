// Triangulates rings with holes in n log n time: the monotone sweep of Lee and Preparata (1977) and Garey,
// Johnson, Preparata and Tarjan (1978), in one pass. Each vertex cuts off every ear that it can see behind
// it.
#pragma once

#include <set>
#include <vector>

#include "convex/mesh.hpp"

namespace isohull::detail {

class Sweep {
 public:
  /// The mesh must hold only rings. No triangle is flat, even where boundary vertices are collinear.
  void triangulate(Mesh& mesh);

 private:
  struct Event {
    std::int64_t time;
    std::int32_t x;
    HalfEdge corner;
  };

  /// A stretch of solid on the sweep line, between two boundary edges. Its members may change while it is in
  /// the set, because going on to the next edge never changes the order of regions.
  struct Region {
    mutable Vertex left_start;  ///< The end of the left edge that the sweep has passed.
    mutable Vertex left_end;
    mutable HalfEdge right;
    /// The corner of the latest vertex, which is visible from anywhere on the sweep line in the region.
    mutable HalfEdge latest;
  };

  struct LeftToRight {
    using is_transparent = void;
    bool operator()(const Region& a, const Region& b) const;
    bool operator()(const Region& region, Vertex vertex) const;
  };
  using Regions = std::set<Region, LeftToRight>;

  void part_touching_corners(Event& first, Event& second);
  void pass(HalfEdge corner);
  void split_region(HalfEdge incoming, HalfEdge outgoing);
  HalfEdge clip_forward(HalfEdge corner);
  void clip_backward(HalfEdge corner);
  void set_right(Regions::iterator region, HalfEdge edge);

  Mesh* mesh_ = nullptr;
  Buffer<Event> events_;
  Regions regions_;
  std::vector<Regions::iterator> region_of_;  ///< By boundary edge that the sweep line crosses.
};

}  // namespace isohull::detail
