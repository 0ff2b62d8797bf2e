// Names the instruction set that a kernel file is being built for, and adds what xsimd 8.1 lacks or spells
// differently from later versions. Everything here has internal linkage: see vector_kernels.cpp.
#pragma once

#include <cstdint>
#include <cstring>
#include <xsimd/xsimd.hpp>

#include "isohull/engine.hpp"
#include "simd/intrinsics.hpp"

namespace isohull::detail {
namespace {

#if defined(__AVX512BW__)
using Arch = xsimd::avx512bw;
constexpr Isa compiled_isa = Isa::avx512;
#elif defined(__AVX2__)
using Arch = xsimd::fma3<xsimd::avx2>;
constexpr Isa compiled_isa = Isa::avx2;
#elif defined(__wasm_simd128__)
using Arch = xsimd::sse4_1;  // WebAssembly has its products, minima and maxima, which SSE2 must emulate.
constexpr Isa compiled_isa = Isa::sse2;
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
using Floats = Lanes<float>;
using Ints = Lanes<std::int32_t>;

constexpr auto int_lanes = static_cast<std::uint32_t>(Ints::size);

/// std::bit_cast, but never a function that this file could leave a copy of.
template <class To, class From>
To same_bits(const From& from) {
  return __builtin_bit_cast(To, from);
}

template <class T>
Lanes<T> load(const void* memory) {
  return Lanes<T>::load_unaligned(static_cast<const T*>(memory));
}

template <class T>
void store(Lanes<T> lanes, void* memory) {
  std::memcpy(memory, &lanes, sizeof(lanes));
}

/// 0, 1, 2 and so on.
inline Ints lane_numbers() {
  alignas(64) static constexpr std::int32_t numbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                         8, 9, 10, 11, 12, 13, 14, 15};
  return load<std::int32_t>(numbers);
}

struct Coordinates {
  Ints x;
  Ints y;
};

/// Loads `int_lanes` vertices.
inline Coordinates load_coordinates(const Vertex* points) {
#if defined(__AVX512BW__)
  const Ints low = load<std::int32_t>(points);
  const Ints high = load<std::int32_t>(points + int_lanes / 2);
  const Ints even = lane_numbers() + lane_numbers();
  return {_mm512_permutex2var_epi32(low, even, high), _mm512_permutex2var_epi32(low, even + Ints(1), high)};
#elif defined(__AVX2__)
  const auto* floats = reinterpret_cast<const float*>(points);
  const __m256 low = _mm256_loadu2_m128(floats + 8, floats);
  const __m256 high = _mm256_loadu2_m128(floats + 12, floats + 4);
  return {same_bits<Ints>(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0))),
          same_bits<Ints>(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)))};
#elif defined(__SSE2__)
  const Floats low = load<float>(points);
  const Floats high = load<float>(points + int_lanes / 2);
  return {same_bits<Ints>(_mm_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0))),
          same_bits<Ints>(_mm_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)))};
#else
  const int32x4x2_t both = vld2q_s32(&points->x);
  return {both.val[0], both.val[1]};
#endif
}

/// Writes `base` plus each of eight bytes.
inline void store_sums(const std::uint8_t (&bytes)[8], std::uint32_t base, std::uint32_t* out) {
#if defined(__SSE2__)
  const __m128i narrow = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes));
#endif
#if defined(__AVX2__)
  const __m256i bases = _mm256_set1_epi32(static_cast<int>(base));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(out), _mm256_add_epi32(_mm256_cvtepu8_epi32(narrow), bases));
#elif defined(__SSE2__)
  const Ints zero(0);
  const Ints bases(static_cast<std::int32_t>(base));
  const __m128i wide = _mm_unpacklo_epi8(narrow, zero);
  store(Ints(_mm_unpacklo_epi16(wide, zero)) + bases, out);
  store(Ints(_mm_unpackhi_epi16(wide, zero)) + bases, out + int_lanes);
#else
  const uint16x8_t wide = vmovl_u8(vld1_u8(bytes));
  vst1q_u32(out, vaddw_u16(vdupq_n_u32(base), vget_low_u16(wide)));
  vst1q_u32(out + int_lanes, vaddw_high_u16(vdupq_n_u32(base), wide));
#endif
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

inline float largest_lane(Floats lanes) {
#if defined(__AVX512BW__)
  return _mm512_reduce_max_ps(lanes);
#elif defined(__SSE2__)
#if defined(__AVX2__)
  const __m128 four = _mm_max_ps(_mm256_castps256_ps128(lanes), _mm256_extractf128_ps(lanes, 1));
#else
  const __m128 four = lanes;
#endif
  const __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
  return _mm_cvtss_f32(_mm_max_ss(two, _mm_shuffle_ps(two, two, 1)));
#else
  return vmaxvq_f32(lanes);
#endif
}

/// The lowest `count` bits, or all 64.
inline std::uint64_t low_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

}  // namespace
}  // namespace isohull::detail
