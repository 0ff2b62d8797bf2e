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

}  // namespace isohull::detail
