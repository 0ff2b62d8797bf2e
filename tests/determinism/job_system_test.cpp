// Engines on a game's own threads. A ThreadSanitizer build runs these too.
#include <latch>
#include <numeric>

#include "determinism/engines.hpp"
#include "exec/executor.hpp"

namespace isohull::test {

using namespace detail;

namespace {

TEST(JobSystem, RunsJobsAtTheSameTime) {
  constexpr int threads = 4;
  PlainJobSystem jobs(threads, threads);
  Engine engine({.jobs = &jobs});
  std::latch all_have_started(threads);
  ASSERT_TRUE(engine.for_each(threads, [&](std::size_t) { all_have_started.arrive_and_wait(); }));
  EXPECT_EQ(engine.report().threads, threads);
}

TEST(JobSystem, IsAskedOnceForABakeAndNeverForASprite) {
  PlainJobSystem jobs(3, 3);
  Engine engine({.jobs = &jobs});
  Geometry geometry;
  ASSERT_TRUE(engine.bake(scenes::sprite(1).field(), {}, geometry));
  EXPECT_EQ(jobs.calls, 0);
  ASSERT_TRUE(engine.bake(scenes::caves(512).field(), {.emit = chains_and_polygons}, geometry));
  EXPECT_EQ(jobs.calls, 1);
}

TEST(JobSystem, ThatRunsNothingIsReported) {
  PlainJobSystem jobs(2, 0);
  Geometry geometry;
  EXPECT_TRUE(fails_with(Engine({.jobs = &jobs}).bake(scenes::caves(512).field(), {}, geometry),
                         ErrorCode::cancelled, "job system"));
}

TEST(EngineLoop, StopsAtAnExceptionOrACancellationAndRecovers) {
  constexpr std::size_t count = 5000;
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    Engine engine(how);
    const auto throw_once = [](std::size_t index) {
      if (index == 7) throw std::domain_error("from a job");
    };
    EXPECT_THROW(static_cast<void>(engine.for_each(count, throw_once)), std::domain_error);

    Cancellation cancellation;
    std::atomic<int> runs = 0;
    const auto cancel = [&](std::size_t) {
      cancellation.request();
      ++runs;
    };
    EXPECT_EQ(engine.for_each(count, cancel, &cancellation).code(), ErrorCode::cancelled);
    EXPECT_LE(runs, max_threads);

    std::vector<int> visits(count);
    ASSERT_TRUE(engine.for_each(count, [&](std::size_t index) { ++visits[index]; }));
    EXPECT_EQ(visits, std::vector<int>(count, 1));
  }
}

TEST(EngineLoop, StopsWhenTheCancellationsFunctionSaysSo) {
  int runs = 0;
  const Cancellation after_three([&] { return runs == 3; });
  EXPECT_EQ(Engine({.threads = 1})
                .for_each(
                    10, [&](std::size_t) { ++runs; }, &after_three)
                .code(),
            ErrorCode::cancelled);
  EXPECT_EQ(runs, 3);
}

TEST(Pipeline, KeepsItsOrderAndItsLimitOnEveryBackEnd) {
  constexpr std::size_t count = 103;
  constexpr std::size_t in_flight = 5;
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    std::vector<int> steps_taken(count);
    std::size_t started = 0;
    std::atomic<std::size_t> ended = 0;
    const auto start = [&](std::size_t item) {
      EXPECT_EQ(item, started++);
      EXPECT_LT(item, ended + in_flight);
      EXPECT_EQ(steps_taken[item]++, 0);
    };
    const auto work = [&](std::size_t item) { EXPECT_EQ(steps_taken[item]++, 1); };
    const auto end = [&](std::size_t item) {
      EXPECT_EQ(steps_taken[item]++, 2);
      EXPECT_EQ(item, ended++);
    };
    Executor(how).run_pipeline(count, in_flight, {start, work, end}, nullptr);
    EXPECT_EQ(ended, count);
  }
}

}  // namespace
}  // namespace isohull::test
