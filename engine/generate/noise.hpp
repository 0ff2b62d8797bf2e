// Fractal gradient noise (Perlin, "An image synthesizer", 1985) on a lattice of every fourth pixel.
#pragma once

#include <array>
#include <cstdint>

#include "simd/kernels.hpp"

namespace isohull::detail {

class Noise {
 public:
  /// Each octave has half the size and half the strength of the one before. `layer` tells apart the noises of
  /// one seed.
  Noise(std::uint64_t seed, int layer, int width, int height, int octaves);

  /// Three times the standard deviation. Values stay under four times this.
  static constexpr int usual_peak = 10'000;
  /// About how much the value changes across `width`, where it crosses 0.
  static constexpr int usual_slope = 14'000;

  /// Writes its values at the lattice points from pixel (x, y) on.
  void fill(const Kernels& kernels, int x, int y, Lattice lattice, std::int32_t* values) const;

 private:
  struct Layer {
    std::uint64_t key;
    std::int32_t per_x;  ///< As in `Octave`.
    std::int32_t per_y;
  };

  std::array<Layer, 12> octaves_{};
  int octave_count_;
};

}  // namespace isohull::detail
