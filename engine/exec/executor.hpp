// Runs a bake's stages: as a oneTBB flow graph, or for small work as plain loops.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <span>

#include "geometry/failure.hpp"
#include "geometry/loop.hpp"
#include "isohull/engine.hpp"

namespace isohull {

/// Work in stages. Each has a serial part, which may use the executor's loops, and then independent jobs.
class Stages {
 public:
  virtual ~Stages() = default;

  virtual std::size_t stage_count() const = 0;
  /// Called when all jobs of the previous stage have finished. Returns how many jobs this one has.
  virtual std::size_t begin_stage(std::size_t stage) = 0;
  virtual void run_job(std::size_t stage, std::size_t job) = 0;
};

class Executor final : public Loop {
 public:
  explicit Executor(const EngineOptions& options);
  ~Executor() override;

  /// Rethrows what a job throws. Without `is_worth_threads` all runs on the calling thread.
  void run(Stages& stages, bool is_worth_threads, const Cancellation* cancellation);

  /// The same for one stage of independent jobs.
  void run_jobs(std::size_t count, bool is_worth_threads, Job job);

  /// Takes each index below `count` through three steps. `work` runs on any thread, and the others one at a
  /// time and in order. Of any `items_in_flight()` + 1 indices in a row, the first ends before the last
  /// starts.
  void run_pipeline(std::size_t count, Job start, Job work, Job end, const Cancellation* cancellation);
  std::size_t items_in_flight() const;

  /// For use inside `run`.
  void for_each(std::size_t count, Job job) override;
  bool is_concurrent() const override { return is_concurrent_; }

  /// For benchmarks: makes later runs measure `serial_seconds`, at the cost of a few clock readings.
  void time_serial_sections() { times_serial_sections_ = true; }

  /// These describe the latest run.
  int threads_used() const { return is_concurrent_ ? threads_used_.load() : 1; }
  double serial_seconds() const { return std::chrono::duration<double>(serial_time_).count(); }

 private:
  class Graph;
  struct Arena;
  using Clock = std::chrono::steady_clock;

  void begin_run(bool is_worth_threads, const Cancellation* cancellation);
  template <class Work>
  void in_arena(const Work& work);
  void before_job();
  std::size_t begin_stage(Stages& stages, std::size_t stage);
  Clock::time_point now() const { return times_serial_sections_ ? Clock::now() : Clock::time_point(); }

  int threads_;
  bool times_serial_sections_ = false;
  std::unique_ptr<Arena> arena_;

  bool is_concurrent_ = false;
  const Cancellation* cancellation_ = nullptr;
  std::uint64_t run_number_ = 0;
  std::atomic<int> threads_used_{0};
  /// Set only while a stage's serial part runs outside any loop.
  bool is_in_serial_part_ = false;
  Clock::duration serial_time_{};
};

}  // namespace isohull
