#include "exec/executor.hpp"

#include <utility>

#include "exec/crew.hpp"
#include "geometry/cancellation_scope.hpp"

namespace isohull::detail {
namespace {

StageTimer::Account shared(StageTimer::Account account) {
  account.company = Company::shared;
  return account;
}

}  // namespace

Executor::Executor(const EngineOptions& options) {
  if (options.jobs != nullptr) {
    backend_ = std::make_unique<Crew>(*options.jobs);
  } else if (options.threads != 1) {
    backend_ = make_built_in_backend(options.threads);
  }
}

void Executor::enter(bool is_worth_threads, const Cancellation* cancellation, Job work) {
  cancellation_ = cancellation;
  is_concurrent_ = is_worth_threads && backend_;
  if (is_concurrent_) {
    static std::atomic<std::uint64_t> runs{0};
    run_number_ = ++runs;
    threads_used_ = 0;
  }
  const auto start = [&, account = StageTimer::current()](std::size_t) {
    const StageTimer timer(account);  // The back end may have handed the work to another thread.
    const CancellationScope scope(cancellation_);
    before_job();
    work(0);
  };
  if (!is_concurrent_) return start(0);

  const StageTimer timer(Stage::waiting);
  const CancellationScope scope(cancellation_);
  backend_->enter(start);
}

void Executor::run_jobs(std::size_t count, bool is_worth_threads, const Cancellation* cancellation, Job job) {
  run(is_worth_threads, cancellation, [&] { for_each(count, job); });
}

std::size_t Executor::items_in_flight() const {
  constexpr std::size_t per_thread = 4;
  return per_thread * static_cast<std::size_t>(backend_ ? backend_->concurrency() : 1);
}

void Executor::run_pipeline(std::size_t count, std::size_t in_flight, const PipelineSteps& steps,
                            const Cancellation* cancellation) {
  const StageTimer::Account account = StageTimer::current();
  const auto start = [&](std::size_t item) {
    const StageTimer timer(account);
    steps.start(item);
  };
  const auto work = [&](std::size_t item) {
    const StageTimer timer(shared(account));
    const CancellationScope scope(cancellation_);
    before_job();
    steps.work(item);
  };
  const auto end = [&](std::size_t item) {
    const StageTimer timer(account);
    steps.end(item);
  };
  run(count > 1, cancellation, [&] {
    const StageTimer timer(Stage::waiting);
    if (is_concurrent_) return backend_->run_pipeline(count, in_flight, {start, work, end});
    for (std::size_t item = 0; item < count; ++item) {
      start(item);
      work(item);
      end(item);
    }
  });
}

void Executor::for_each(std::size_t count, Job job) {
  if (is_concurrent_ && count > 1) return run_in_parallel(count, job);
  const StageTimer timer(count > 1 ? shared(StageTimer::current()) : StageTimer::Account());
  for (std::size_t index = 0; index < count; ++index) {
    before_job();
    job(index);
  }
}

void Executor::run_in_parallel(std::size_t count, Job job) {
  const auto run_job = [&, account = shared(StageTimer::current())](std::size_t index) {
    const StageTimer timer(account);
    const CancellationScope scope(cancellation_);
    before_job();
    job(index);
  };
  const StageTimer timer(Stage::waiting);
  backend_->for_each(count, run_job);
}

void Executor::before_job() {
  if (cancellation_ != nullptr && cancellation_->requested()) fail_as_cancelled();
  if (!is_concurrent_) return;
  thread_local std::uint64_t latest_run = 0;
  if (std::exchange(latest_run, run_number_) != run_number_) ++threads_used_;
}

}  // namespace isohull::detail
