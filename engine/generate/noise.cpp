#include "generate/noise.hpp"

#include "geometry/digest.hpp"
#include "simd/noise_rows.hpp"

namespace isohull::detail {

Noise::Noise(std::uint64_t seed, int layer, int width, int height, int octaves) : octave_count_(octaves) {
  for (int octave = 0; octave < octaves; ++octave) {
    const std::array names{layer, octave};
    const std::int64_t cells = std::int64_t{noise_cell} << octave;
    octaves_.at(static_cast<std::size_t>(octave)) = {digest(seed, std::as_bytes(std::span(names))),
                                                     static_cast<std::int32_t>(cells / width),
                                                     static_cast<std::int32_t>(cells / height)};
  }
}

void Noise::fill(const Kernels& kernels, int x, int y, Lattice lattice, std::int32_t* values) const {
  std::fill_n(values, lattice.rows * lattice.stride, 0);
  for (int index = 0; index < octave_count_; ++index) {
    const Layer& own = octaves_[static_cast<std::size_t>(index)];
    // Each octave's cells start somewhere else, because noise is 0 at every corner.
    const std::int64_t across = std::int64_t{x} * own.per_x + static_cast<std::int64_t>(own.key >> 32);
    const std::int64_t down = std::int64_t{y} * own.per_y + static_cast<std::int64_t>(own.key & 0xffffffff);
    const auto key_of = [&](std::uint32_t row) {
      const std::uint64_t key =
          (own.key + static_cast<std::uint64_t>((down >> noise_cell_bits) + row)) * 0x9e3779b97f4a7c15;
      return static_cast<std::uint32_t>((key ^ key >> 32) * 0xbf58476d1ce4e5b9 >> 32);
    };
    const Octave octave{.column = static_cast<std::uint32_t>(across >> noise_cell_bits),
                        .x = static_cast<std::int32_t>(across & (noise_cell - 1)),
                        .y = static_cast<std::int32_t>(down & (noise_cell - 1)),
                        .per_x = own.per_x,
                        .per_y = own.per_y,
                        .weight = fixed_one >> index};
    add_noise_rows(kernels, octave, lattice, key_of, values);
  }
}

}  // namespace isohull::detail
