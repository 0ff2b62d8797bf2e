#include "exec/executor.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <utility>

namespace isohull {
namespace {

[[noreturn]] void stop() { fail(ErrorCode::cancelled, "the work was cancelled"); }

StageTimer::Account shared(StageTimer::Account account) {
  account.company = Company::shared;
  return account;
}

}  // namespace

struct Executor::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Executor::Executor(const EngineOptions& options) : threads_(options.threads) {}

Executor::~Executor() = default;

void Executor::enter(bool is_worth_threads, const Cancellation* cancellation, Job work) {
  cancellation_ = cancellation;
  is_concurrent_ = is_worth_threads && threads_ != 1;
  if (is_concurrent_) {
    static std::atomic<std::uint64_t> runs{0};
    run_number_ = ++runs;
    threads_used_ = 0;
  }
  const auto start = [&, account = StageTimer::current()] {
    const StageTimer timer(account);  // A full arena hands the work to one of its own threads.
    before_job();
    work(0);
  };
  if (!is_concurrent_) return start();

  const StageTimer timer(Stage::waiting);
  // The caller's other tasks could use this very engine, or wait for a lock that the caller holds.
  if (threads_ == 0) return tbb::this_task_arena::isolate(start);
  if (!arena_) arena_ = std::make_unique<Arena>(threads_);
  arena_->execute(start);
}

void Executor::run_jobs(std::size_t count, bool is_worth_threads, Job job) {
  run(is_worth_threads, nullptr, [&] { for_each(count, job); });
}

std::size_t Executor::items_in_flight() const {
  return 4 * static_cast<std::size_t>(threads_ != 0 ? threads_ : tbb::this_task_arena::max_concurrency());
}

void Executor::run_pipeline(std::size_t count, Job start, Job work, Job end,
                            const Cancellation* cancellation) {
  const StageTimer::Account account = StageTimer::current();
  std::size_t started = 0;
  std::size_t ended = 0;
  const auto first = [&](tbb::flow_control& control) {
    if (started == count) {
      control.stop();
      return count;
    }
    const StageTimer timer(account);
    start(started);
    return started++;
  };
  const auto second = [&](std::size_t item) {
    const StageTimer timer(shared(account));
    before_job();
    work(item);
    return item;
  };
  const auto third = [&](std::size_t item) {
    const StageTimer timer(account);
    end(item);
    ++ended;
  };
  using tbb::filter_mode;
  run(count > 1, cancellation, [&, limit = items_in_flight()] {
    if (!is_concurrent_) {
      for (std::size_t item = 0; item < count; ++item) {
        start(item);
        third(second(item));
      }
      return;
    }
    const StageTimer timer(Stage::waiting);
    tbb::parallel_pipeline(limit,
                           tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, first) &
                               tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, second) &
                               tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, third));
  });
  if (ended != count) stop();  // The caller's own task group was cancelled.
}

void Executor::for_each(std::size_t count, Job job) {
  if (is_concurrent_ && count > 1) return run_in_parallel(count, job);
  const StageTimer timer(count > 1 ? shared(StageTimer::current()) : StageTimer::Account());
  for (std::size_t index = 0; index < count; ++index) {
    before_job();
    job(index);
  }
}

int Executor::concurrency() const { return is_concurrent_ ? tbb::this_task_arena::max_concurrency() : 1; }

void Executor::run_in_parallel(std::size_t count, Job job) {
  const auto run_job = [&, account = shared(StageTimer::current())](std::size_t index) {
    const StageTimer timer(account);
    before_job();
    job(index);
  };
  const StageTimer timer(Stage::waiting);
  tbb::task_group_context context;
  tbb::parallel_for(std::size_t{0}, count, run_job, tbb::simple_partitioner(), context);
  // A cancelled loop returns with jobs undone, and what follows must not use their results.
  if (context.is_group_execution_cancelled()) stop();
}

void Executor::before_job() {
  if (cancellation_ != nullptr && cancellation_->requested()) stop();
  if (!is_concurrent_) return;
  thread_local std::uint64_t latest_run = 0;
  if (std::exchange(latest_run, run_number_) != run_number_) ++threads_used_;
}

}  // namespace isohull
