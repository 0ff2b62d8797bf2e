// The hull of a simple ring. A long ring takes Quickhull (Eddy 1977), with vector kernels. The vertices of
// the hull come in the ring's order, so the search beyond a chord scans only the points between its ends. A
// short ring takes Melkman's deque (1987), which is quicker there.
#pragma once

#include <span>

#include "simd/kernels.hpp"

namespace isohull::detail {

/// Scratch memory for hulls.
class RingHull {
 public:
  /// Appends the hull of a simple ring with positive area, as `convex_hull` would
  /// order it. `ring` may lie in `out`.
  void append(const Kernels& kernels, std::span<const Vertex> ring, Buffer<Vertex>& out);
  /// The same for a ring that may touch itself.
  void append_by_scans(const Kernels& kernels, std::span<const Vertex> ring, Buffer<Vertex>& out);

 private:
  Buffer<Vertex> rotated_;
  Buffer<std::uint32_t> ends_;
};

}  // namespace isohull::detail
