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
  struct Block;

  /// Each works on depths below the surface of the solid, in the units of `depth_per_pixel`. They leave out
  /// the rows whose samples they cannot change.
  void add_crags(Block& block) const;
  void dig_caves(Block& block) const;
  void add_islands(Block& block) const;
  void fill_part(Rect part, std::uint8_t* samples, std::ptrdiff_t stride) const;

  const Kernels* kernels_;
  NoiseOptions options_;
  Noise hills_;
  Noise crags_;
  Noise tunnels_;
  Noise caverns_;
  Noise islands_;
};

}  // namespace isohull::detail
