#pragma once

#ifdef _M_X64
#include <xmmintrin.h>
#endif

namespace isohull::detail {

/// Starts to bring memory into the cache. It is only a hint, and any address is safe. Each file has its own
/// copy, so that the vector kernels may use it.
static inline void prefetch([[maybe_unused]] const void* address) {
#if defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#elif defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace isohull::detail
