// Engines on a game's own threads. A ThreadSanitizer build runs these too.
#include <latch>
#include <numeric>
#include <utility>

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

TEST(EngineLoop, OneHugeSolidNoticesACancellationOnItsWay) {
  const scenes::Bitmap sieve =
      scenes::draw(256, 256, [](int x, int y) { return x % 3 == 1 && y % 3 == 1 ? 0 : 255; });
  Engine engine({.threads = 1});
  Geometry geometry;
  const auto count_questions = [&](Emit emit, int answer_at) {
    int questions = 0;
    const Cancellation counter([&] { return ++questions == answer_at; });
    EXPECT_EQ(engine.bake(sieve.field(), {.epsilon = 0, .emit = emit}, geometry, &counter).ok(),
              answer_at == 0);
    return questions;
  };
  const int all = count_questions(Emit::polygons, 0);
  const std::uint64_t expected = geometry.hash();
  EXPECT_GT(all, count_questions(Emit::chains, 0) + 8);
  for (int answer_at = all - 8; answer_at < all; answer_at += 2) count_questions(Emit::polygons, answer_at);
  count_questions(Emit::polygons, 0);
  EXPECT_EQ(geometry.hash(), expected);
}

TEST(JobSystem, AThreadThatWaitsStillAsksTheCancellation) {
  const std::thread::id caller = std::this_thread::get_id();
  std::latch both_have_started(2);
  bool is_caller_done = false;
  std::latch caller_has_asked(1);
  const Cancellation listener([&] {
    if (std::this_thread::get_id() == caller && std::exchange(is_caller_done, false))
      caller_has_asked.count_down();
    return false;
  });
  const auto job = [&](std::size_t) {
    both_have_started.arrive_and_wait();
    if (std::this_thread::get_id() != caller) return caller_has_asked.wait();
    is_caller_done = true;
  };
  ThreadPool pool(2);
  EXPECT_TRUE(Engine({.jobs = &pool}).for_each(2, job, &listener));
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
