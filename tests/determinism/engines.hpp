// The ways to run an engine, all of which must give the same results.
#pragma once

#include <atomic>
#include <thread>

#include "isohull/thread_pool.hpp"
#include "support/baking.hpp"

namespace isohull::test {

/// The simplest job system that a game could have. It fails the test if it is entered twice.
class PlainJobSystem final : public JobSystem {
 public:
  /// It may claim more threads than it starts, as a busy system does.
  PlainJobSystem(int claimed, int started) : claimed_(claimed), started_(started) {}

  int thread_count() const override { return claimed_; }

  void run(int count, const std::function<void(int)>& job) override {
    EXPECT_FALSE(is_running_.exchange(true));
    ++calls;
    std::atomic<int> left = count;
    const auto take_jobs = [&] {
      for (int index = --left; index >= 0; index = --left) job(index);
    };
    std::vector<std::thread> threads(static_cast<std::size_t>(started_));
    for (std::thread& thread : threads) thread = std::thread(take_jobs);
    for (std::thread& thread : threads) thread.join();
    is_running_ = false;
  }

  int calls = 0;

 private:
  int claimed_;
  int started_;
  std::atomic<bool> is_running_ = false;
};

/// Engines on built-in threads, on job systems, and with each instruction set.
class EveryEngine {
 public:
  std::vector<EngineOptions> options() {
    std::vector<EngineOptions> all{{.threads = 1},  {.threads = 2},   {.threads = 3},   {.threads = 8},
                                   {.threads = 32}, {.jobs = &busy_}, {.jobs = &idle_}, {.jobs = &pool_}};
    for (const Isa isa : available_isas()) all.push_back({.isa = isa});
    return all;
  }

 private:
  ThreadAllowance allowance_{32};
  PlainJobSystem busy_{4, 1};
  PlainJobSystem idle_{4, 4};
  ThreadPool pool_{3};
};

}  // namespace isohull::test
