// Loops, the task graph and the profile.
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <numeric>
#include <thread>

#include "exec/executor.hpp"
#include "exec/task_graph.hpp"
#include "support/baking.hpp"

namespace isohull::test {

using namespace detail;

namespace {

constexpr int many_threads = 8;

TEST(Executor, StopsBetweenJobs) {
  for (const int threads : {1, 2}) {
    Executor executor({.threads = threads});
    Cancellation cancellation;
    std::atomic<int> jobs_run = 0;
    const auto job = [&](std::size_t) {
      cancellation.request();
      ++jobs_run;
    };
    EXPECT_THROW(executor.run(true, &cancellation, [&] { executor.for_each(1000, job); }), Failure);
    EXPECT_LE(jobs_run, threads);
  }
}

TEST(TaskGraph, RunsEachTaskOnceAndAfterThoseThatItWaitsFor) {
  const ThreadAllowance allowance(many_threads);
  scenes::Random random(50);
  TaskGraph graph;
  for (const int threads : {1, 2, many_threads, 1}) {
    constexpr TaskGraph::Task count = 400;
    std::vector<std::vector<TaskGraph::Task>> waits_for(count);
    std::vector<std::atomic<int>> runs(count);
    const auto job = [&](std::size_t task) {
      for (const TaskGraph::Task earlier : waits_for[task]) EXPECT_EQ(runs[earlier], 1);
      std::this_thread::yield();
      ++runs[task];
    };
    graph.clear();
    for (TaskGraph::Task task = 0; task < count; ++task) {
      graph.add(job, task, waits_for[task]);
      for (std::size_t edge = random.next() % (TaskGraph::most_successors + 1); edge > 0; --edge) {
        const TaskGraph::Task later = task + static_cast<TaskGraph::Task>(random.between(1, 60));
        if (later < count) waits_for[later].push_back(task);
      }
    }
    Executor executor({.threads = threads});
    executor.run(true, nullptr, [&] { graph.run(executor); });
    EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), count);
  }
}

/// With a barrier between the two layers of tasks, the first would wait for ever.
TEST(TaskGraph, StartsATaskWhileUnrelatedEarlierOnesStillRun) {
  const ThreadAllowance allowance(many_threads);
  std::atomic<bool> has_successor_run = false;
  const auto slow = [&](std::size_t) { has_successor_run.wait(false); };
  const auto quick = [](std::size_t) {};
  const auto successor = [&](std::size_t) {
    has_successor_run = true;
    has_successor_run.notify_all();
  };
  TaskGraph graph;
  graph.add(slow, 0);
  graph.add(successor, 0, {graph.add(quick, 0)});
  Executor executor({.threads = 2});
  executor.run(true, nullptr, [&] { graph.run(executor); });
  EXPECT_TRUE(has_successor_run);
}

/// If it did, an engine for each thread would be entered twice, and a lock round a shared one would never
/// open.
TEST(Engine, NeverRunsTheCallersOtherTasksInsideABake) {
  const ThreadAllowance allowance(many_threads);
  const scenes::Bitmap caves = scenes::caves(512);
  for (const Options& options : {Options{.tile = 16}, Options{.per_tile = true, .tile = 16}}) {
    const std::uint64_t hash = baked(caves.field(), options, {.threads = 1}).hash();
    struct PerThread {
      Engine engine;
      bool is_baking = false;
    };
    tbb::enumerable_thread_specific<PerThread> per_thread;
    Engine shared_engine;
    std::mutex mutex;
    const auto bake_one = [&](int turn) {
      PerThread& mine = per_thread.local();
      ASSERT_FALSE(std::exchange(mine.is_baking, true));
      Geometry geometry;
      std::unique_lock lock(mutex, std::defer_lock);
      if (turn % 8 == 0) lock.lock();
      EXPECT_TRUE((lock ? shared_engine : mine.engine).bake(caves.field(), options, geometry));
      EXPECT_EQ(geometry.hash(), hash);
      mine.is_baking = false;
    };
    tbb::task_arena(many_threads).execute([&] {
      tbb::parallel_for(0, 150, bake_one, tbb::simple_partitioner());
    });
  }
}

std::vector<double> stages_of(const BakeProfile& times) {
  return {times.read, times.trace, times.stitch,    times.simplify, times.untangle, times.nest,
          times.hull, times.fit,   times.decompose, times.chain,    times.other};
}

TEST(Profile, CoversEveryStageOfTheLatestBakeAndNoOther) {
  const scenes::Bitmap caves = scenes::caves(512);
  Engine engine({.threads = 1, .profile = true});
  Geometry geometry;
  ASSERT_TRUE(engine.bake(caves.field(), {.emit = chains_and_polygons, .tile = 32, .pixels_per_meter = 32},
                          geometry));
  const std::vector<double> stages = stages_of(engine.profile());
  EXPECT_EQ(std::ranges::count(stages, 0), 0);
  EXPECT_LE(std::reduce(stages.begin(), stages.end()), engine.profile().total);
  EXPECT_LT(engine.profile().serial, engine.profile().total);

  ASSERT_TRUE(engine.bake(caves.field(), {}, geometry));
  EXPECT_GT(engine.profile().simplify, 0);
  EXPECT_EQ(engine.profile().fit + engine.profile().decompose + engine.profile().chain, 0);
}

TEST(Profile, IsEmptyUnlessAskedForAndNeverChangesTheResult) {
  const scenes::Bitmap caves = scenes::caves(512);
  Engine plain;
  Engine timed({.threads = 3, .profile = true});
  Geometry geometry;
  for (const Options& options : {Options{}, Options{.per_tile = true}}) {
    ASSERT_TRUE(plain.bake(caves.field(), options, geometry));
    EXPECT_EQ(plain.profile().total, 0);
    const std::uint64_t hash = geometry.hash();
    ASSERT_TRUE(timed.bake(caves.field(), options, geometry));
    EXPECT_GT(timed.profile().trace, 0);
    EXPECT_EQ(geometry.hash(), hash);
  }
}

}  // namespace
}  // namespace isohull::test
