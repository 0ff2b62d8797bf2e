// Names the instruction set that a kernel file is being built for, and adds what xsimd 8.1 lacks or spells
// differently from later versions. Everything here has internal linkage: see vector_kernels.cpp.
#pragma once

#include <cstdint>
#include <cstring>
#include <xsimd/xsimd.hpp>

#include "isohull/engine.hpp"

namespace isohull {
namespace {

#if defined(__AVX512BW__)
using Arch = xsimd::avx512bw;
constexpr Isa compiled_isa = Isa::avx512;
#elif defined(__AVX2__)
using Arch = xsimd::fma3<xsimd::avx2>;
constexpr Isa compiled_isa = Isa::avx2;
#elif defined(__SSE2__)
using Arch = xsimd::sse2;
constexpr Isa compiled_isa = Isa::sse2;
#else
using Arch = xsimd::neon64;
constexpr Isa compiled_isa = Isa::neon;
#endif

template <class T>
using Lanes = xsimd::batch<T, Arch>;
template <class T>
using Truths = xsimd::batch_bool<T, Arch>;
using Reals = Lanes<double>;
using Words = Lanes<std::uint64_t>;

/// std::bit_cast, but never a function that this file could leave a copy of.
template <class To, class From>
To same_bits(const From& from) {
  return __builtin_bit_cast(To, from);
}

template <class T>
Lanes<T> load(const void* memory) {
  return Lanes<T>::load_unaligned(static_cast<const T*>(memory));
}

/// One bit a lane, the first lane lowest.
template <class T>
std::uint64_t lane_bits(Truths<T> truths) {
#if defined(__AVX512BW__)
  return truths.data;
#elif defined(__AVX2__)
  if constexpr (sizeof(T) == 8) return static_cast<unsigned>(_mm256_movemask_pd(same_bits<__m256d>(truths)));
  if constexpr (sizeof(T) == 4) return static_cast<unsigned>(_mm256_movemask_ps(same_bits<__m256>(truths)));
  const auto all = same_bits<__m256i>(truths);
  if constexpr (sizeof(T) == 1) return static_cast<unsigned>(_mm256_movemask_epi8(all));
  const __m128i packed = _mm_packs_epi16(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  return static_cast<unsigned>(_mm_movemask_epi8(packed));
#elif defined(__SSE2__)
  if constexpr (sizeof(T) == 8) return static_cast<unsigned>(_mm_movemask_pd(same_bits<__m128d>(truths)));
  if constexpr (sizeof(T) == 4) return static_cast<unsigned>(_mm_movemask_ps(same_bits<__m128>(truths)));
  const auto all = same_bits<__m128i>(truths);
  if constexpr (sizeof(T) == 1) return static_cast<unsigned>(_mm_movemask_epi8(all));
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(all, _mm_setzero_si128())));
#else
  if constexpr (sizeof(T) == 8) return vaddvq_u64(same_bits<uint64x2_t>(truths) & uint64x2_t{1, 2});
  if constexpr (sizeof(T) == 4) return vaddvq_u32(same_bits<uint32x4_t>(truths) & uint32x4_t{1, 2, 4, 8});
  if constexpr (sizeof(T) == 2) {
    return vaddvq_u16(same_bits<uint16x8_t>(truths) & uint16x8_t{1, 2, 4, 8, 16, 32, 64, 128});
  }
  const uint8x16_t weighted =
      same_bits<uint8x16_t>(truths) & vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  return std::uint64_t{vaddv_u8(vget_low_u8(weighted))} | std::uint64_t{vaddv_u8(vget_high_u8(weighted))}
                                                              << 8;
#endif
}

inline double largest_lane(Reals lanes) {
#if defined(__AVX512BW__)
  return _mm512_reduce_max_pd(lanes);
#elif defined(__AVX2__)
  const __m128d pair = _mm_max_pd(_mm256_castpd256_pd128(lanes), _mm256_extractf128_pd(lanes, 1));
  return _mm_cvtsd_f64(_mm_max_sd(pair, _mm_unpackhi_pd(pair, pair)));
#elif defined(__SSE2__)
  return _mm_cvtsd_f64(_mm_max_sd(lanes, _mm_unpackhi_pd(lanes, lanes)));
#else
  return vmaxvq_f64(lanes);
#endif
}

/// A hint that never faults, whatever the address.
inline void prefetch(std::uintptr_t address) { __builtin_prefetch(same_bits<const void*>(address)); }

/// `bits` must not be 0.
inline unsigned lowest_bit(std::uint64_t bits) { return static_cast<unsigned>(__builtin_ctzll(bits)); }

}  // namespace
}  // namespace isohull
