// The pocket of a chord is the area between it and the traced points that it replaces.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/buffer.hpp"
#include "simd/kernels.hpp"

namespace isohull::detail {

/// Scratch memory for testing vertices against one pocket.
class PocketTest {
 public:
  /// Whether any suspect lies in the pocket, by the even-odd rule, or on the chord. No suspect may be a point
  /// of `traced` or lie on its edges. Reorders `suspects`.
  bool holds_any(std::span<const Vertex> traced, std::span<Suspect> suspects);

 private:
  template <std::int32_t Vertex::*Axis>
  bool sweep(std::span<const Vertex> traced, std::span<Suspect> suspects);

  Buffer<bool> inside_;
};

}  // namespace isohull::detail
