// Vector kernels for the generator. scalar_kernels.cpp has the same arithmetic one value at a time. Included
// by vector_kernels.cpp only.
#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace isohull::detail {
namespace {

using Ints = Lanes<std::int32_t>;
using Hashes = Lanes<std::uint32_t>;

inline Ints corner_slope(Hashes key, Ints x, Ints y) {
  key = (key ^ (key >> 15)) * Hashes(NoiseRow::mixer);
  key = (key ^ (key >> 13)) * Hashes(NoiseRow::column_key);
  const auto hash = same_bits<Ints>(key);
  return ((hash >> 24) * x + ((hash << 8) >> 24) * y) >> 5;
}

inline Ints faded(Ints from, Ints to, Ints place) {
  const Ints share = (((place * place) >> 12) * (Ints(3 << 12) - place - place)) >> 12;
  return from + (((to - from) * share) >> 12);
}

inline void add_noise(const NoiseRow& given, std::size_t count, std::int32_t* sums) {
  const NoiseRow row = given;
  constexpr std::int32_t lane_indices[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Ints place = Ints(row.start) + load<std::int32_t>(lane_indices) * Ints(row.step);
  const Ints y(row.y);
  const Ints one(1 << 12);
  for (std::size_t i = 0; i < count; i += Ints::size) {
    const Hashes left =
        (same_bits<Hashes>(place >> 20) + Hashes(row.first_cell)) * Hashes(NoiseRow::column_key);
    const Hashes right = left + Hashes(NoiseRow::column_key);
    const Ints x = (place >> 8) & Ints(4095);
    const Ints upper = faded(corner_slope(left + Hashes(row.upper_key), x, y),
                             corner_slope(right + Hashes(row.upper_key), x - one, y), x);
    const Ints lower = faded(corner_slope(left + Hashes(row.lower_key), x, y - one),
                             corner_slope(right + Hashes(row.lower_key), x - one, y - one), x);
    (load<std::int32_t>(sums + i) + (faded(upper, lower, y) >> row.shift)).store_unaligned(sums + i);
    place += Ints(row.step * static_cast<std::int32_t>(Ints::size));
  }
}

/// A lane holds the four samples of one lattice cell.
inline void upsample(const std::int32_t* upper, const std::int32_t* lower, int row, std::size_t cells,
                     std::int32_t* samples) {
  for (std::size_t i = 0; i < cells; i += Ints::size) {
    const auto column = [&](std::size_t at) {
      return load<std::int32_t>(upper + at) * Ints(4 - row) + load<std::int32_t>(lower + at) * Ints(row);
    };
    const Ints left = column(i);
    const Ints step = column(i + 1) - left;
    const auto sample = [](Ints value) {
      return same_bits<Hashes>(xsimd::min(xsimd::max((value >> 4) + Ints(128), Ints(0)), Ints(255)));
    };
    const Ints first = left + left + left + left;
    const Hashes bytes = sample(first) | sample(first + step) << 8 | sample(first + step + step) << 16 |
                         sample(first + step + step + step) << 24;
    same_bits<Ints>(bytes).store_unaligned(samples + i);
  }
}

}  // namespace
}  // namespace isohull::detail
