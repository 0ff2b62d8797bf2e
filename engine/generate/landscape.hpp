// The built-in generator: ground, hills, caves and islands. World files that store only their changes rely on
// these samples, so another landscape needs another name in noise_generator.cpp.
#pragma once

#include "generate/noise.hpp"
#include "isohull/generator.hpp"

namespace isohull::detail {

class Landscape {
 public:
  /// The options must be in range.
  Landscape(const Kernels& kernels, const NoiseOptions& options);

  void fill(Rect area, std::span<std::uint8_t> samples) const;

 private:
  /// `block` is at most `block_cells` a side, counted from the lattice point at or before its corner.
  void fill_block(Rect block, std::uint8_t* samples, std::ptrdiff_t stride) const;
  /// Depths below the surface of the solid, in 64ths of a pixel. `surface` is the hills' y in the same unit.
  LatticeRow depths(int x, int y, std::size_t count, const LatticeRow& surface) const;
  void dig_caves(int x, int y, std::size_t count, LatticeRow& depth) const;
  void add_islands(int x, int y, std::size_t count, const LatticeRow& surface, LatticeRow& depth) const;

  const Kernels* kernels_;
  NoiseOptions options_;
  Noise hills_;
  Noise crags_;
  Noise tunnels_;
  Noise caverns_;
  Noise islands_;
};

}  // namespace isohull::detail
