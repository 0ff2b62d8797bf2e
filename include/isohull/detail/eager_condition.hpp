// A condition variable whose waiters stay awake for a moment. Waking a sleeping thread takes tens of
// microseconds, and the bake of a whole map only a few hundred.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace isohull::detail {

/// As with `std::condition_variable`, a wait may end early. Notify only while holding the waiters' mutex.
class EagerCondition {
 public:
  using Lock = std::unique_lock<std::mutex>;

  void notify_all() {
    notices_.fetch_add(1, std::memory_order_relaxed);
    sleepers_.notify_all();
  }

  void wait(Lock& lock) {
    if (!is_notified_soon(lock)) sleepers_.wait(lock);
  }

  /// False if the time ran out.
  bool wait_for(Lock& lock, std::chrono::milliseconds time) {
    return is_notified_soon(lock) || sleepers_.wait_for(lock, time) == std::cv_status::no_timeout;
  }

  /// For a mutex that is only ever held briefly.
  static void relock(Lock& lock) {
    if (!comes_true_soon([&] { return lock.try_lock(); })) lock.lock();
  }

 private:
  /// It does not yield: on a busy machine that would give away whole milliseconds.
  template <class Test>
  static bool comes_true_soon(const Test& test) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds time_awake(60);
    if (test()) return true;
    for (const Clock::time_point end = Clock::now() + time_awake; Clock::now() < end;) {
      if (test()) return true;
    }
    return false;
  }

  bool is_notified_soon(Lock& lock) {
    const unsigned seen = notices_.load(std::memory_order_relaxed);
    const auto is_notified = [&] { return notices_.load(std::memory_order_relaxed) != seen; };
    lock.unlock();
    comes_true_soon(is_notified);
    relock(lock);
    return is_notified();
  }

  std::atomic<unsigned> notices_{0};
  std::condition_variable sleepers_;
};

}  // namespace isohull::detail
