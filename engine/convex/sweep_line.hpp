// Triangulates rings with holes in n log n time: the monotone sweep of Lee and Preparata (1977) and Garey,
// Johnson, Preparata and Tarjan (1978), in one pass. Each vertex cuts off every ear that it can see behind
// it.
#pragma once

#include <set>
#include <vector>

#include "convex/mesh.hpp"

namespace isohull::detail {

/// The way that a sweep goes. Level rows of vertices are common, and a level line would join them by fans
/// that take a quadratic number of flips to undo.
inline constexpr Vertex sweep_slant{610, 987};

/// `Plane` says what the mesh's vertices mean: the sign of their `turn`, and which `is_earlier` in the sweep.
template <class Plane>
class SweepLine {
 public:
  explicit SweepLine(Plane plane = {}) : plane_(plane), regions_(LeftToRight{plane}) {}

  /// The mesh must hold only rings.
  void start(Mesh& mesh) {
    mesh_ = &mesh;
    regions_.clear();
    region_of_.resize(mesh.half_edge_count() / 2);
  }
  /// Moves the line past one corner. Call it for each, from the earliest.
  void pass(HalfEdge corner);

 private:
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

    bool operator()(const Region& region, Vertex vertex) const {
      return plane.turn(region.left_end, region.left_start, vertex) > 0;
    }
    bool operator()(const Region& a, const Region& b) const {
      if (plane.is_earlier(b.left_start, a.left_start)) return !(*this)(b, a.left_start);
      return (*this)(a, a.left_start == b.left_start ? b.left_end : b.left_start);
    }

    Plane plane;
  };
  using Regions = std::set<Region, LeftToRight>;
  using Place = typename Regions::iterator;

  void split_region(HalfEdge incoming, HalfEdge outgoing);
  HalfEdge clip_forward(HalfEdge corner);
  void clip_backward(HalfEdge corner);
  void set_right(Place region, HalfEdge edge);

  Plane plane_;
  Mesh* mesh_ = nullptr;
  Regions regions_;
  std::vector<Place> region_of_;  ///< By boundary edge that the sweep line crosses.
};

template <class Plane>
void SweepLine<Plane>::set_right(Place region, HalfEdge edge) {
  region->right = edge;
  region_of_[edge / 2] = region;
}

/// Diagonals join only vertices that have been passed, so this one still has just the corner of its ring.
template <class Plane>
void SweepLine<Plane>::pass(HalfEdge corner) {
  const HalfEdge incoming = mesh_->prev(corner);
  const Vertex before = mesh_->origin(incoming);
  const Vertex here = mesh_->origin(corner);
  const Vertex after = mesh_->target(corner);
  const bool ends_right_edge = plane_.is_earlier(before, here);
  const bool ends_left_edge = plane_.is_earlier(after, here);
  const bool is_convex = plane_.turn(before, here, after) > 0;

  if (ends_right_edge && ends_left_edge) {
    const auto left = region_of_[incoming / 2];
    const auto right = region_of_[corner / 2];
    if (!is_convex) {  // Two regions merge.
      clip_backward(corner);
      set_right(left, right->right);
    }
    left->latest = clip_forward(corner);
    regions_.erase(right);
  } else if (ends_right_edge) {
    const auto region = region_of_[incoming / 2];
    clip_backward(corner);
    region->latest = corner;
    set_right(region, corner);
  } else if (ends_left_edge) {
    const auto region = region_of_[incoming / 2] = region_of_[corner / 2];
    region->left_start = here;
    region->left_end = before;
    region->latest = clip_forward(corner);
  } else if (is_convex) {
    const auto region = region_of_[incoming / 2] = regions_.insert({here, before, corner, corner}).first;
    set_right(region, corner);
  } else {
    split_region(incoming, corner);
  }
}

template <class Plane>
void SweepLine<Plane>::split_region(HalfEdge incoming, HalfEdge outgoing) {
  const Vertex here = mesh_->origin(outgoing);
  const auto beyond = regions_.lower_bound(here);
  const auto left = std::prev(beyond);
  const HalfEdge bridge = mesh_->connect(outgoing, left->latest);
  const auto right = regions_.insert(beyond, {here, mesh_->origin(incoming), 0, clip_forward(bridge)});
  region_of_[incoming / 2] = right;
  set_right(right, left->right);
  clip_backward(outgoing);
  left->latest = outgoing;
  set_right(left, outgoing);
}

/// Cuts off the ears that follow a corner, and returns what is left of the corner.
template <class Plane>
HalfEdge SweepLine<Plane>::clip_forward(HalfEdge corner) {
  const Vertex here = mesh_->origin(corner);
  while (true) {
    const HalfEdge ear = mesh_->next(corner);
    const HalfEdge far = mesh_->next(ear);
    if (mesh_->next(far) == corner || !plane_.is_earlier(mesh_->origin(far), here) ||
        plane_.turn(here, mesh_->origin(ear), mesh_->origin(far)) <= 0) {
      return corner;
    }
    corner = mesh_->connect(corner, far);
  }
}

template <class Plane>
void SweepLine<Plane>::clip_backward(HalfEdge corner) {
  const Vertex here = mesh_->origin(corner);
  while (true) {
    const HalfEdge ear = mesh_->prev(corner);
    const HalfEdge far = mesh_->prev(ear);
    if (!plane_.is_earlier(mesh_->origin(far), here) ||
        plane_.turn(mesh_->origin(far), mesh_->origin(ear), here) <= 0)
      return;
    mesh_->connect(far, corner);
  }
}

}  // namespace isohull::detail
