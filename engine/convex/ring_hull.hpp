// Quickhull (Eddy 1977) for a simple ring. Its hull vertices come in ring order, so the search beyond a hull
// chord only has to scan the stretch of ring between the chord's ends.
#pragma once

#include <span>

#include "simd/kernels.hpp"

namespace isohull {

/// Scratch memory for hulls.
class RingHull {
 public:
  /// Appends the hull of a simple ring with positive area, as `convex_hull` would order it. `ring` may lie
  /// in `out`.
  void append(const Kernels& kernels, std::span<const Vertex> ring, Buffer<Vertex>& out);

 private:
  Buffer<Vertex> rotated_;
  Buffer<std::uint32_t> ends_;
};

}  // namespace isohull
