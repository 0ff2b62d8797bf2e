#pragma once

#include <deque>
#include <future>
#include <mutex>

#include "output.hpp"

namespace isohull::cli {

/// Waiting for a disk to have a file can take longer than baking a map, so a batch goes on meanwhile. Any
/// number of threads may use this at once.
class BackgroundWriter {
 public:
  /// As `write_outputs`, but it returns once it has the contents. A failure is printed when it happens.
  void write(const std::vector<std::string>& paths, const ContentFor& content_for);
  /// Waits for all that was given, and returns how many calls of `write` have failed.
  std::size_t finish();

 private:
  struct Pending {
    std::future<int> exit_status;
    std::size_t bytes;
  };

  void wait_for_oldest();

  std::mutex mutex_;
  std::deque<Pending> pending_;
  std::size_t pending_bytes_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace isohull::cli
