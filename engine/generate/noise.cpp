#include "generate/noise.hpp"

#include "geometry/digest.hpp"

namespace isohull::detail {

Noise::Noise(std::uint64_t seed, int layer, int width, int height, int octaves) : octave_count_(octaves) {
  for (int octave = 0; octave < octaves; ++octave) {
    const std::array names{layer, octave};
    const std::int64_t cells = std::int64_t{1} << (20 + octave);
    octaves_.at(static_cast<std::size_t>(octave)) = {digest(seed, std::as_bytes(std::span(names))),
                                                     cells / width, cells / height};
  }
}

LatticeRow Noise::row(const Kernels& kernels, int x, int y, std::size_t count) const {
  constexpr std::int64_t fraction = (1 << 20) - 1;
  LatticeRow sums{};
  for (int index = 0; index < octave_count_; ++index) {
    const Octave& octave = octaves_[static_cast<std::size_t>(index)];
    // Each octave's cells start somewhere else, because noise is 0 at every corner.
    const std::int64_t across = x * octave.x_step + static_cast<std::int64_t>(octave.key >> 32);
    const std::int64_t down = y * octave.y_step + static_cast<std::int64_t>(octave.key & 0xffffffff);
    const auto key_of = [&](std::int64_t cell_row) {
      const std::uint64_t key = (octave.key + static_cast<std::uint64_t>(cell_row)) * 0x9e3779b97f4a7c15;
      return static_cast<std::uint32_t>((key ^ key >> 32) * 0xbf58476d1ce4e5b9 >> 32);
    };
    kernels.add_noise({.first_cell = static_cast<std::uint32_t>(across >> 20),
                       .start = static_cast<std::int32_t>(across & fraction),
                       .step = static_cast<std::int32_t>(lattice_step * octave.x_step),
                       .y = static_cast<std::int32_t>((down & fraction) >> 8),
                       .upper_key = key_of(down >> 20),
                       .lower_key = key_of((down >> 20) + 1),
                       .shift = index},
                      count, sums.data());
  }
  return sums;
}

}  // namespace isohull::detail
