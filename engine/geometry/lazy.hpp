#pragma once

#include <atomic>
#include <memory>
#include <new>

namespace isohull::detail {

/// A value that is made when it is first asked for, by any number of threads at once and without a lock.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(std::memory_order_acquire); }

  /// Null until it is made.
  const T* peek() const { return value_.load(std::memory_order_acquire); }

  /// The arguments must be the same each time. Null if there is no memory for it.
  template <class... Arguments>
  const T* get(const Arguments&... arguments) const {
    const T* present = peek();
    if (present != nullptr) return present;
    try {
      auto made = std::make_unique<const T>(arguments...);
      return value_.compare_exchange_strong(present, made.get()) ? made.release() : present;
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
  }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace isohull::detail
