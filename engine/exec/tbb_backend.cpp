// The only file that names oneTBB.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "exec/backend.hpp"
#include "geometry/failure.hpp"
#include "isohull/engine.hpp"

namespace isohull::detail {
namespace {

class TbbBackend final : public Backend {
 public:
  explicit TbbBackend(int threads) : threads_(threads) {}

  int concurrency() const override {
    return threads_ != 0 ? threads_ : tbb::this_task_arena::max_concurrency();
  }

  void enter(Job work) override {
    const auto start = [&] { work(0); };
    // The caller's other tasks could use this very engine, or wait for a lock that the caller holds.
    if (threads_ == 0) return tbb::this_task_arena::isolate(start);
    if (!arena_) arena_ = std::make_unique<tbb::task_arena>(threads_);
    arena_->execute(start);
  }

  void for_each(std::size_t count, Job job) override {
    tbb::task_group_context context;
    tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner(), context);
    require_whole(context);
  }

  void run_pipeline(std::size_t count, std::size_t in_flight, const PipelineSteps& steps) override {
    std::size_t started = 0;
    const auto start = [&](tbb::flow_control& control) {
      if (started == count) {
        control.stop();
        return count;
      }
      steps.start(started);
      return started++;
    };
    const auto work = [&](std::size_t item) {
      steps.work(item);
      return item;
    };
    using tbb::filter_mode;
    tbb::task_group_context context;
    tbb::parallel_pipeline(in_flight,
                           tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, start) &
                               tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
                               tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, steps.end),
                           context);
    require_whole(context);
  }

 private:
  /// If the caller's own task group is cancelled, loops return with jobs undone.
  static void require_whole(tbb::task_group_context& context) {
    if (context.is_group_execution_cancelled()) fail_as_cancelled();
  }

  int threads_;
  std::unique_ptr<tbb::task_arena> arena_;
};

}  // namespace

std::unique_ptr<Backend> make_built_in_backend(int threads) { return std::make_unique<TbbBackend>(threads); }

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

bool has_built_in_threads() { return true; }

ThreadAllowance::ThreadAllowance(int threads) {
  if (threads <= 1) return;
  control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                   static_cast<std::size_t>(threads));
}

}  // namespace isohull
