// Every test that takes `EveryEngine` runs on the pool too. A ThreadSanitizer build runs these.
#include "isohull/thread_pool.hpp"

#include <latch>

#include "support/baking.hpp"

namespace isohull::test {
namespace {

TEST(PoolAsJobSystem, RunsJobsAtTheSameTimeAgainAndAgain) {
  constexpr int threads = 4;
  ThreadPool pool(threads);
  for (int round = 0; round < 20; ++round) {
    std::latch all_have_started(threads);
    pool.run(threads, [&](int) { all_have_started.arrive_and_wait(); });
  }
}

TEST(PoolAsJobSystem, RunsEachJobOnce) {
  for (const int threads : {0, 1, 3}) {
    ThreadPool pool(threads);
    EXPECT_GE(pool.thread_count(), 1);
    for (const std::size_t count : {0U, 1U, 2U, 1000U}) {
      std::vector<int> visits(count);
      pool.run(static_cast<int>(count), [&](int index) { ++visits.at(static_cast<std::size_t>(index)); });
      EXPECT_EQ(visits, std::vector<int>(count, 1));
    }
  }
}

TEST(PoolAsJobSystem, ServesSeveralEnginesAtOnce) {
  const auto map = scenes::caves(512);
  const Options options{.emit = chains_and_polygons};
  const std::uint64_t expected = bake(map.field(), options)->hash();
  ThreadPool pool(3);
  std::vector<std::thread> callers(4);
  for (std::thread& caller : callers) {
    caller = std::thread([&] {
      Geometry geometry;
      EXPECT_TRUE(Engine({.jobs = &pool}).bake(map.field(), options, geometry));
      EXPECT_EQ(geometry.hash(), expected);
    });
  }
  for (std::thread& caller : callers) caller.join();
}

}  // namespace
}  // namespace isohull::test
