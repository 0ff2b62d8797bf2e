// Lanes that each hold an x and a y in 16 bits, so that one instruction gives exact dot products.
//
// They serve short chords, which have few points, so they are never more than eight.
#pragma once

#include "simd/lanes.hpp"

namespace isohull::detail {
namespace {

#if defined(__AVX2__)
using PairArch = xsimd::avx2;
#else
using PairArch = Arch;
#endif

/// A pair in each lane, or a whole number that belongs to that pair.
using Pairs = xsimd::batch<std::int32_t, PairArch>;
using PairTruths = xsimd::batch_bool<std::int32_t, PairArch>;
constexpr auto pair_lanes = static_cast<std::uint32_t>(Pairs::size);

/// Offsets beyond this are clamped.
constexpr std::int64_t pair_limit = 32767;

/// Which of the loaded points each lane holds.
#if defined(__AVX2__)
alignas(32) constexpr std::int32_t pair_order[] = {0, 1, 4, 5, 2, 3, 6, 7};
#else
alignas(16) constexpr std::int32_t pair_order[] = {0, 1, 2, 3};
#endif

/// Each argument holds whole vertices, as they lie in memory.
inline Pairs clamped_to_pairs(Pairs first, Pairs second) {
#if defined(__AVX2__)
  return _mm256_packs_epi32(first, second);
#elif defined(__SSE2__)
  return _mm_packs_epi32(first, second);
#else
  return vreinterpretq_s32_s16(vcombine_s16(vqmovn_s32(first), vqmovn_s32(second)));
#endif
}

inline Pairs dot_products(Pairs a, Pairs b) {
#if defined(__AVX2__)
  return _mm256_madd_epi16(a, b);
#elif defined(__SSE2__)
  return _mm_madd_epi16(a, b);
#else
  const int16x8_t first = vreinterpretq_s16_s32(a);
  const int16x8_t second = vreinterpretq_s16_s32(b);
  return vpaddq_s32(vmull_s16(vget_low_s16(first), vget_low_s16(second)), vmull_high_s16(first, second));
#endif
}

/// Turns (x, y) into (y, -x).
inline Pairs perpendicular(Pairs pairs) {
  const auto bits = same_bits<xsimd::batch<std::uint32_t, PairArch>>(pairs);
  return same_bits<Pairs>((bits >> 16) - (bits << 16));
}

/// Compares without signs, so that negative numbers are the largest.
inline Pairs unsigned_max(Pairs a, Pairs b) {
  using Unsigned = xsimd::batch<std::uint32_t, PairArch>;
  return same_bits<Pairs>(xsimd::max(same_bits<Unsigned>(a), same_bits<Unsigned>(b)));
}

/// The largest lane, in every lane.
inline Pairs spread_largest(Pairs lanes) {
#if defined(__AVX2__)
  lanes = xsimd::max(lanes, Pairs(_mm256_permute2x128_si256(lanes, lanes, 1)));
  lanes = xsimd::max(lanes, Pairs(_mm256_shuffle_epi32(lanes, _MM_SHUFFLE(1, 0, 3, 2))));
  return xsimd::max(lanes, Pairs(_mm256_shuffle_epi32(lanes, _MM_SHUFFLE(2, 3, 0, 1))));
#elif defined(__SSE2__)
  lanes = xsimd::max(lanes, Pairs(_mm_shuffle_epi32(lanes, _MM_SHUFFLE(1, 0, 3, 2))));
  return xsimd::max(lanes, Pairs(_mm_shuffle_epi32(lanes, _MM_SHUFFLE(2, 3, 0, 1))));
#else
  return Pairs(vmaxvq_s32(lanes));
#endif
}

inline std::int32_t first_lane(Pairs lanes) {
#if defined(__AVX2__)
  return _mm_cvtsi128_si32(_mm256_castsi256_si128(lanes));
#elif defined(__SSE2__)
  return _mm_cvtsi128_si32(lanes);
#else
  return vgetq_lane_s32(lanes, 0);
#endif
}

/// One bit a lane, the first lane lowest.
inline std::uint64_t pair_bits(PairTruths truths) {
#if defined(__AVX2__)
  return static_cast<unsigned>(_mm256_movemask_ps(same_bits<__m256>(truths)));
#else
  return lane_bits<std::int32_t>(truths);
#endif
}

/// Loads vertices as pairs of offsets from an origin.
class PairLoader {
 public:
  explicit PairLoader(const Vertex& origin) : origin_(repeated(origin)) {}

  Pairs operator()(const Vertex* points) const {
    return clamped_to_pairs(Pairs::load_unaligned(&points->x) - origin_,
                            Pairs::load_unaligned(&points[pair_lanes / 2].x) - origin_);
  }
  Pairs in_every_lane(const Vertex& point) const {
    const Pairs offset = repeated(point) - origin_;
    return clamped_to_pairs(offset, offset);
  }

 private:
  static Pairs repeated(const Vertex& point) {
    const auto lanes =
        same_bits<Pairs>(xsimd::batch<std::uint64_t, PairArch>(same_bits<std::uint64_t>(point)));
#if defined(__clang__) && defined(__AVX512F__)
    // Clang 16 crashes on the difference of two broadcasts, so this hides that it is one.
    __m256i hidden = lanes;
    asm("" : "+v"(hidden));
    return hidden;
#else
    return lanes;
#endif
  }

  Pairs origin_;
};

}  // namespace
}  // namespace isohull::detail
