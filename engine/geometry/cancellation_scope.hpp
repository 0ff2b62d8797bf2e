// Lets a job that can take seconds, such as cutting up one huge solid, notice a cancellation on its way.
#pragma once

#include <utility>

#include "geometry/failure.hpp"
#include "isohull/engine.hpp"

namespace isohull::detail {

/// Each job runs inside one. It is found through a thread-local pointer, so that stages need not pass it
/// along.
class CancellationScope {
 public:
  explicit CancellationScope(const Cancellation* cancellation)
      : outer_(std::exchange(innermost, cancellation)) {}
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope() { innermost = outer_; }

  /// That of this thread's job, or null.
  static const Cancellation* current() { return innermost; }

  /// Throws a Failure if this thread's job should stop.
  static void check() {
    if (innermost != nullptr && innermost->requested()) fail_as_cancelled();
  }

 private:
  static inline thread_local const Cancellation* innermost = nullptr;

  const Cancellation* outer_;
};

/// Checks once in many steps of a loop, and so never in a short one.
class CancellationCountdown {
 public:
  void step() {
    if (++steps_ % steps_per_check == 0) CancellationScope::check();
  }

 private:
  static constexpr unsigned steps_per_check = 8192;
  unsigned steps_ = 0;
};

}  // namespace isohull::detail
