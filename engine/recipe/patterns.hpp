// Noise and cells: where each octave lies for a seed, and what values noise can have over an area.
#pragma once

#include "recipe/program.hpp"

namespace isohull::detail::recipe {

/// Both ends are included.
struct Interval {
  std::int32_t low;
  std::int32_t high;
};

/// In px. All four sides are included.
struct Extent {
  int left;
  int top;
  int right;
  int bottom;
};

/// SplitMix64's finaliser.
inline std::uint64_t scrambled(std::uint64_t key) {
  key = (key ^ key >> 30) * 0xbf58476d1ce4e5b9;
  key = (key ^ key >> 27) * 0x94d049bb133111eb;
  return key ^ key >> 31;
}

/// The octave as seen from pixel (x, y).
Octave octave_at(std::uint64_t seed, const Pattern& pattern, int index, int x, int y);

/// Holds every value that the noise has in the area.
Interval noise_bounds(const Kernels& kernels, std::uint64_t seed, const Pattern& pattern, Extent area);

/// Adds an octave at the lattice points from its pixel on.
void add_octave(const Kernels& kernels, const Octave& octave, Lattice lattice, std::int32_t* sums);

}  // namespace isohull::detail::recipe
