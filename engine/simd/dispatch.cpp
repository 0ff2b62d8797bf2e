// Chooses kernels at run time. xsimd::dispatch is not used because version 8.1 misreads CPUID.
#include "simd/kernels.hpp"
#include "simd/x86_features.hpp"

namespace isohull::detail {

#if defined(ISOHULL_KERNELS_X86)
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;
#elif defined(ISOHULL_KERNELS_NEON)
extern const Kernels neon_kernels;
#elif defined(ISOHULL_KERNELS_WASM)
extern const Kernels sse2_kernels;
#endif

namespace {

const Kernels* kernels_of(Isa isa) noexcept {
#if defined(ISOHULL_KERNELS_X86)
  static const X86Features cpu = ask_x86_features();
  if (isa == Isa::sse2) return &sse2_kernels;
  if (isa == Isa::avx2 && cpu.has_avx2) return &avx2_kernels;
  if (isa == Isa::avx512 && cpu.has_avx512) return &avx512_kernels;
#elif defined(ISOHULL_KERNELS_NEON)
  if (isa == Isa::neon) return &neon_kernels;
#elif defined(ISOHULL_KERNELS_WASM)
  if (isa == Isa::sse2) return &sse2_kernels;
#endif
  return isa == Isa::scalar ? &scalar_kernels : nullptr;
}

/// A forked child would wait for ever for a static that another thread had begun to make.
[[maybe_unused]] const Kernels* const asked_while_loading = kernels_of(Isa::scalar);

}  // namespace

const Kernels* find_kernels(Isa isa) {
  if (isa != Isa::automatic) return kernels_of(isa);
  for (const Isa candidate : {Isa::avx512, Isa::avx2, Isa::sse2, Isa::neon}) {
    if (const Kernels* kernels = kernels_of(candidate)) return kernels;
  }
  return &scalar_kernels;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

bool is_available(Isa isa) { return find_kernels(isa) != nullptr; }

std::string_view name(Isa isa) {
  switch (isa) {
    case Isa::automatic:
      return "auto";
    case Isa::scalar:
      return "scalar";
    case Isa::sse2:
      return "sse2";
    case Isa::avx2:
      return "avx2";
    case Isa::avx512:
      return "avx512";
    case Isa::neon:
      return "neon";
  }
  return "unknown";
}

}  // namespace isohull
