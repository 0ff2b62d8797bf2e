// Operations on single numbers for the kernels. The standard library's are inline functions, of which a
// kernel file must leave no copy: see vector_kernels.cpp. MinGW takes the same branches as MSVC, and so runs
// them.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "geometry/compiler.hpp"

#ifdef _WIN32
#include <intrin.h>
#elif defined(__AVX2__)
#include <immintrin.h>
#endif

namespace isohull::detail {
namespace {

// For these two, `bits` must not be 0.
#ifdef _WIN32
inline unsigned lowest_bit(std::uint64_t bits) {
  unsigned long place = 0;
  _BitScanForward64(&place, bits);
  return place;
}
inline unsigned highest_bit(std::uint64_t bits) {
  unsigned long place = 0;
  _BitScanReverse64(&place, bits);
  return place;
}
#else
inline unsigned lowest_bit(std::uint64_t bits) { return static_cast<unsigned>(__builtin_ctzll(bits)); }
inline unsigned highest_bit(std::uint64_t bits) { return 63 - static_cast<unsigned>(__builtin_clzll(bits)); }
#endif

/// Any number if `bits` is 0.
inline unsigned lowest_bit_or_any(std::uint64_t bits) {
#if defined(__AVX2__)
  return static_cast<unsigned>(_tzcnt_u64(bits));
#else
  return lowest_bit(bits | std::uint64_t{1} << 63);
#endif
}

inline unsigned count_bits(std::uint64_t bits) {
#if defined(__AVX2__)
  return static_cast<unsigned>(_mm_popcnt_u64(bits));
#else  // Every CPU can run a copy that is built for the narrowest instruction set.
  return static_cast<unsigned>(std::popcount(bits));
#endif
}

/// C's function, which is never inline.
inline float square_root(float value) { return sqrtf(value); }

/// Keeps the compiler from assembling a loop's single values into registers lane by lane, which is slower.
inline void keep_scalar() {
#ifdef _WIN32
  _ReadWriteBarrier();
#else
  asm volatile("" ::: "memory");
#endif
}

}  // namespace
}  // namespace isohull::detail
