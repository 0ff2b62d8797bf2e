// A forked child has only the thread that forked, so a plain mutex that another thread held stays locked for
// ever there, and what it guards may be half changed.
#pragma once

#include <mutex>

namespace isohull::detail {

/// A fork waits until no other thread holds or waits for any of these. So never call a user's code, which
/// might wait for the forking thread, while one is held. A thread may lock one that it holds.
class ForkSafeMutex {
 public:
  void lock();
  void unlock();

 private:
  std::recursive_mutex mutex_;
};

/// While one lives, a fork by another thread waits.
class ForkDelay {
 public:
  ForkDelay();
  ForkDelay(const ForkDelay&) = delete;
  ForkDelay& operator=(const ForkDelay&) = delete;
  ~ForkDelay();
};

/// The process's only object of that type. It is never destroyed, because static objects and signal handlers
/// use worlds while the process exits.
template <class T>
T& only_one() {
  const ForkDelay delay;  // A child would wait for ever for a static that another thread had begun to make.
  static T& object = *new T();
  return object;
}

}  // namespace isohull::detail
