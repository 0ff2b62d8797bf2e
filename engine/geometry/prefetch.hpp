#pragma once

namespace isohull::detail {

/// Starts to bring memory into the cache. It is only a hint, and any address is safe.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace isohull::detail
