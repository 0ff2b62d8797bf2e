// One reading of CPUID for every compiler. The bits are those of Intel's manual, volume 2A, under CPUID.
#include "simd/x86_features.hpp"

#ifdef ISOHULL_KERNELS_X86  // A universal build compiles this for its other processor too.

#include <immintrin.h>

#ifdef _WIN32
#include <intrin.h>
#else
#include <cpuid.h>
#endif

namespace isohull::detail {
namespace {

struct CpuidLeaf {
  unsigned eax;
  unsigned ebx;
  unsigned ecx;
  unsigned edx;
};

CpuidLeaf read_leaf(int number) {
  CpuidLeaf leaf{};
#ifdef _WIN32
  int words[4] = {};
  __cpuidex(words, number, 0);
  leaf = __builtin_bit_cast(CpuidLeaf, words);
#else
  __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
  return leaf;
}

constexpr bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

}  // namespace

X86Features ask_x86_features() {
  constexpr int basic_leaf = 1;
  constexpr unsigned fma = 1U << 12;
  constexpr unsigned popcnt = 1U << 23;
  constexpr unsigned may_ask_what_is_saved = 1U << 27;
  constexpr unsigned avx = 1U << 28;

  constexpr int extended_leaf = 7;
  constexpr unsigned bmi1 = 1U << 3;
  constexpr unsigned avx2 = 1U << 5;
  constexpr unsigned bmi2 = 1U << 8;
  constexpr unsigned avx512f = 1U << 16;
  constexpr unsigned avx512dq = 1U << 17;
  constexpr unsigned avx512cd = 1U << 28;
  constexpr unsigned avx512bw = 1U << 30;
  constexpr unsigned avx512vl = 1U << 31;

  // The registers that the operating system saves when it switches threads.
  constexpr unsigned avx_registers = 0b0000'0110;
  constexpr unsigned avx512_registers = 0b1110'0110;

  const unsigned last_leaf = read_leaf(0).eax;
  if (last_leaf < extended_leaf) return {};
  if (!has_all(read_leaf(basic_leaf).ecx, fma | popcnt | may_ask_what_is_saved | avx)) return {};
  const auto saved = static_cast<unsigned>(_xgetbv(0));
  const unsigned extended = read_leaf(extended_leaf).ebx;
  if (!has_all(saved, avx_registers) || !has_all(extended, bmi1 | avx2 | bmi2)) return {};
  return {.has_avx2 = true,
          .has_avx512 = has_all(saved, avx512_registers) &&
                        has_all(extended, avx512f | avx512dq | avx512cd | avx512bw | avx512vl)};
}

}  // namespace isohull::detail

#endif
