// Turns masks into lists of indices without a branch. Included by vector_kernels.cpp only.
#pragma once

#include "simd/lanes.hpp"

namespace isohull::detail {
namespace {

/// For each value of a byte, the places of its set bits.
struct BitPlaces {
  std::uint8_t places[256][8] = {};
  std::uint8_t counts[256] = {};

  constexpr BitPlaces() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (std::uint8_t bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1) != 0) places[byte][counts[byte]++] = bit;
      }
    }
  }
};
alignas(64) constexpr BitPlaces bit_places;

/// Appends `base` plus the place of each set bit among the lowest `Count`, and returns the list's new end.
template <std::uint32_t Count>
std::uint32_t* append_set_bits(std::uint64_t bits, std::uint32_t base, std::uint32_t* out) {
  for (std::uint32_t first = 0; first < Count; first += 8) {
#if defined(__AVX512BW__)
    if constexpr (Count % int_lanes == 0) {
      if (first % int_lanes != 0) continue;
      const auto mask = static_cast<__mmask16>(bits >> first);
      const Ints all = lane_numbers() + Ints(static_cast<std::int32_t>(base + first));
      store(Ints(_mm512_mask_compress_epi32(all, mask, all)), out);
      out += count_bits(mask);
      continue;
    }
#endif
    const auto byte = static_cast<std::uint8_t>(bits >> first);
    store_sums(bit_places.places[byte], base + first, out);
    out += bit_places.counts[byte];
  }
  return out;
}

/// Appends `base` plus the number of each lane that is true, among the first `count` or all.
inline std::uint32_t* append_lanes(Truths<std::int32_t> truths, std::size_t count, std::uint32_t base,
                                   std::uint32_t* out) {
  return append_set_bits<int_lanes>(lane_bits<std::int32_t>(truths) & low_bits(count), base, out);
}

inline std::uint32_t* list_nonzero(const std::uint8_t* bytes, std::size_t count, std::uint32_t* out) {
  using Bytes = Lanes<std::int8_t>;
  for (std::uint32_t start = 0; start < count; start += Bytes::size) {
    const std::uint64_t zeros = lane_bits<std::int8_t>(load<std::int8_t>(bytes + start) == Bytes(0));
    out = append_set_bits<Bytes::size>(~zeros & low_bits(count - start), start, out);
  }
  return out;
}

}  // namespace
}  // namespace isohull::detail
