// Runs an engine's loops: on its back end, or for small work on the calling thread.
#pragma once

#include <atomic>
#include <memory>

#include "exec/backend.hpp"
#include "exec/profiler.hpp"
#include "geometry/failure.hpp"
#include "geometry/loop.hpp"
#include "isohull/engine.hpp"

namespace isohull::detail {

class Executor final : public Loop {
 public:
  explicit Executor(const EngineOptions& options);

  /// Calls `work()`, which may use this as its loop, and rethrows what a job throws. Without
  /// `is_worth_threads` all runs on the calling thread. While it waits, that thread takes no task but these.
  template <class Work>
  void run(bool is_worth_threads, const Cancellation* cancellation, const Work& work) {
    enter(is_worth_threads, cancellation, [&](std::size_t) { work(); });
  }

  /// The same for one loop of independent jobs.
  void run_jobs(std::size_t count, bool is_worth_threads, const Cancellation* cancellation, Job job);

  /// Takes each index below `count` through three steps. `work` runs on any thread, and the others one at a
  /// time and in order. Of any `in_flight` + 1 indices in a row, the first ends before the last starts.
  void run_pipeline(std::size_t count, std::size_t in_flight, const PipelineSteps& steps,
                    const Cancellation* cancellation);
  /// Enough to keep every thread busy.
  std::size_t items_in_flight() const;

  /// For use inside `run`.
  void for_each(std::size_t count, Job job) override;
  bool is_concurrent() const override { return is_concurrent_; }
  /// How many jobs can run at once.
  int concurrency() const { return is_concurrent_ ? backend_->concurrency() : 1; }

  /// Describes the latest run.
  int threads_used() const { return is_concurrent_ ? threads_used_.load() : 1; }

 private:
  void enter(bool is_worth_threads, const Cancellation* cancellation, Job work);
  void run_in_parallel(std::size_t count, Job job);
  void before_job();

  std::unique_ptr<Backend> backend_;  ///< Null for one thread.

  bool is_concurrent_ = false;
  const Cancellation* cancellation_ = nullptr;
  std::uint64_t run_number_ = 0;
  std::atomic<int> threads_used_{0};
};

}  // namespace isohull::detail
