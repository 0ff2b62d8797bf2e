#include "exec/executor.hpp"

#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <deque>
#include <utility>

namespace isohull {

namespace flow = tbb::flow;

namespace {

[[noreturn]] void stop() { fail(ErrorCode::cancelled, "the work was cancelled"); }

}  // namespace

struct Executor::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

/// Each stage is two nodes. The first does the serial part and sends one message for each job; the second
/// runs jobs on any number of threads, and the last to finish signals the next stage.
class Executor::Graph {
 public:
  Graph(Executor& executor, Stages& stages) {
    for (std::size_t stage = 0; stage < stages.stage_count(); ++stage) {
      nodes_.emplace_back(graph_, executor, stages, stage);
      if (stage > 0) nodes_[stage - 1].precede(nodes_[stage].begin);
    }
    nodes_.back().precede(end_);
  }

  /// False if the caller's own task group was cancelled.
  bool run() {
    nodes_.front().begin.try_put({});
    graph_.wait_for_all();
    return has_ended_;
  }

 private:
  struct StageNodes {
    using Begin = flow::multifunction_node<flow::continue_msg, std::tuple<std::size_t, flow::continue_msg>>;
    using Jobs = flow::multifunction_node<std::size_t, std::tuple<flow::continue_msg>>;

    StageNodes(flow::graph& graph, Executor& executor, Stages& stages, std::size_t stage)
        : begin(graph, flow::unlimited,
                [this, &executor, &stages, stage](flow::continue_msg, Begin::output_ports_type& ports) {
                  const std::size_t count = executor.begin_stage(stages, stage);
                  unfinished = count;
                  for (std::size_t job = 0; job < count; ++job) std::get<0>(ports).try_put(job);
                  if (count == 0) std::get<1>(ports).try_put({});
                }),
          jobs(graph, flow::unlimited,
               [this, &executor, &stages, stage](std::size_t job, Jobs::output_ports_type& ports) {
                 executor.before_job();
                 stages.run_job(stage, job);
                 if (--unfinished == 0) std::get<0>(ports).try_put({});
               }) {
      flow::make_edge(flow::output_port<0>(begin), jobs);
    }

    void precede(flow::receiver<flow::continue_msg>& next) {
      flow::make_edge(flow::output_port<1>(begin), next);
      flow::make_edge(flow::output_port<0>(jobs), next);
    }

    Begin begin;
    Jobs jobs;
    std::atomic<std::size_t> unfinished{0};
  };

  flow::graph graph_;
  std::deque<StageNodes> nodes_;
  bool has_ended_ = false;
  flow::function_node<flow::continue_msg> end_{graph_, flow::unlimited,
                                               [this](flow::continue_msg) { has_ended_ = true; }};
};

Executor::Executor(const EngineOptions& options) : threads_(options.threads) {}

Executor::~Executor() = default;

void Executor::begin_run(bool is_worth_threads, const Cancellation* cancellation) {
  cancellation_ = cancellation;
  serial_time_ = {};
  is_in_serial_part_ = false;
  is_concurrent_ = is_worth_threads && threads_ != 1;
  if (!is_concurrent_) return;
  static std::atomic<std::uint64_t> runs{0};
  run_number_ = ++runs;
  threads_used_ = 0;
}

template <class Work>
void Executor::in_arena(const Work& work) {
  if (threads_ == 0) return work();
  if (!arena_) arena_ = std::make_unique<Arena>(threads_);
  arena_->execute(work);
}

void Executor::run(Stages& stages, bool is_worth_threads, const Cancellation* cancellation) {
  begin_run(is_worth_threads, cancellation);
  if (!is_concurrent_) {
    for (std::size_t stage = 0; stage < stages.stage_count(); ++stage) {
      for_each(begin_stage(stages, stage), [&](std::size_t job) { stages.run_job(stage, job); });
    }
    return;
  }
  // A graph belongs to the arena that it is built in.
  in_arena([&] {
    if (!Graph(*this, stages).run()) stop();
  });
}

std::size_t Executor::items_in_flight() const {
  return 4 * static_cast<std::size_t>(threads_ != 0 ? threads_ : tbb::this_task_arena::max_concurrency());
}

void Executor::run_pipeline(std::size_t count, Job start, Job work, Job end,
                            const Cancellation* cancellation) {
  begin_run(count > 1, cancellation);
  if (!is_concurrent_) {
    return for_each(count, [&](std::size_t item) {
      for (const Job& step : {start, work, end}) step(item);
    });
  }
  std::size_t started = 0;
  std::size_t ended = 0;
  const auto first = [&](tbb::flow_control& control) {
    started == count ? control.stop() : start(started);
    return started == count ? count : started++;
  };
  const auto second = [&](std::size_t item) {
    before_job();
    work(item);
    return item;
  };
  const auto third = [&](std::size_t item) {
    end(item);
    ++ended;
  };
  using tbb::filter_mode;
  in_arena([&, limit = items_in_flight()] {
    tbb::parallel_pipeline(limit,
                           tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, first) &
                               tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, second) &
                               tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, third));
  });
  if (ended != count) stop();  // The caller's own task group was cancelled.
}

void Executor::run_jobs(std::size_t count, bool is_worth_threads, Job job) {
  struct OneStage final : Stages {
    OneStage(std::size_t given_count, Job given_body) : count(given_count), body(given_body) {}
    std::size_t stage_count() const override { return 1; }
    std::size_t begin_stage(std::size_t) override { return count; }
    void run_job(std::size_t, std::size_t index) override { body(index); }

    std::size_t count;
    Job body;
  } stage(count, job);
  run(stage, is_worth_threads, nullptr);
}

std::size_t Executor::begin_stage(Stages& stages, std::size_t stage) {
  before_job();
  const Clock::time_point start = now();
  is_in_serial_part_ = true;
  const std::size_t jobs = stages.begin_stage(stage);
  is_in_serial_part_ = false;
  serial_time_ += now() - start;
  return jobs;
}

void Executor::for_each(std::size_t count, Job job) {
  const bool pauses_clock = is_in_serial_part_ && count > 1;
  const Clock::time_point start = pauses_clock ? now() : Clock::time_point();
  if (pauses_clock) is_in_serial_part_ = false;

  const auto run_job = [&](std::size_t index) {
    before_job();
    job(index);
  };
  if (is_concurrent_ && count > 1) {
    tbb::task_group_context context;
    tbb::parallel_for(std::size_t{0}, count, run_job, tbb::simple_partitioner(), context);
    // A cancelled loop returns with jobs undone, and what follows must not use their results.
    if (context.is_group_execution_cancelled()) stop();
  } else {
    for (std::size_t index = 0; index < count; ++index) run_job(index);
  }

  if (pauses_clock) {
    is_in_serial_part_ = true;
    serial_time_ -= now() - start;
  }
}

void Executor::before_job() {
  if (cancellation_ != nullptr && cancellation_->requested()) stop();
  if (!is_concurrent_) return;
  thread_local std::uint64_t latest_run = 0;
  if (std::exchange(latest_run, run_number_) != run_number_) ++threads_used_;
}

}  // namespace isohull
