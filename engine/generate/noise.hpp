// Fractal gradient noise (Perlin, "An image synthesizer", 1985) on a lattice of every fourth pixel.
#pragma once

#include <array>
#include <cstdint>

#include "simd/kernels.hpp"

namespace isohull::detail {

inline constexpr int lattice_step = 4;
/// Samples are made in blocks of this many lattice cells a side.
inline constexpr std::size_t block_cells = 32;

/// A value for each lattice point of one row of a block, and room for the kernels to work in whole registers.
using LatticeRow = std::array<std::int32_t, block_cells + 16>;

class Noise {
 public:
  /// Each octave has half the size and half the strength of the one before. `layer` tells apart the noises of
  /// one seed.
  Noise(std::uint64_t seed, int layer, int width, int height, int octaves);

  /// Three times the standard deviation. Values stay under four times this.
  static constexpr int usual_peak = 10'000;
  /// About how much the value changes across `width`, where it crosses 0.
  static constexpr int usual_slope = 14'000;

  /// The first `count` lattice points from pixel (x, y) on.
  LatticeRow row(const Kernels& kernels, int x, int y, std::size_t count) const;

 private:
  struct Octave {
    std::uint64_t key;
    std::int64_t x_step;  ///< Cells a px, with 20 bits of fraction.
    std::int64_t y_step;
  };

  std::array<Octave, 12> octaves_{};
  int octave_count_;
};

}  // namespace isohull::detail
