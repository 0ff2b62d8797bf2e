#pragma once

#include <atomic>
#include <cstdint>

namespace isohull::detail {

/// A hash that is worked out when it is first asked for, by any number of threads at once. Most edits are
/// never asked for theirs. A copy starts without it, because things are copied in order to change them.
class CachedHash {
 public:
  CachedHash() = default;
  CachedHash(const CachedHash&) {}
  CachedHash& operator=(const CachedHash&) = delete;

  /// `compute()` must give the same each time, until `forget`.
  template <class Compute>
  std::uint64_t get(const Compute& compute) const {
    if (is_known_.load(std::memory_order_acquire)) return value_.load(std::memory_order_relaxed);
    const std::uint64_t value = compute();
    value_.store(value, std::memory_order_relaxed);
    is_known_.store(true, std::memory_order_release);
    return value;
  }
  /// No other thread may be using it.
  void forget() { is_known_.store(false, std::memory_order_relaxed); }

 private:
  mutable std::atomic<std::uint64_t> value_ = 0;
  mutable std::atomic<bool> is_known_ = false;
};

}  // namespace isohull::detail
