/// @file
/// Threads for a build without oneTBB. It is all in this header, so only its users link the system's threads.
#pragma once

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "isohull/detail/eager_condition.hpp"
#include "isohull/engine.hpp"

namespace isohull {

/// Give it to engines as `EngineOptions::jobs`. Any number of them may share it, and use it at once. Its
/// threads start with the first work that is large enough to share, and sleep in between.
class ThreadPool final : public JobSystem {
 public:
  /// The calling thread counts as one. 0 means one for each core.
  explicit ThreadPool(int threads = 0)
      : thread_count_(std::clamp(
            threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency()), 1, max_threads)) {}

  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() override {
    {
      const Lock lock(mutex_);
      is_stopping_ = true;
      has_work_.notify_all();
    }
    for (std::thread& worker : workers_) worker.join();
  }

  int thread_count() const override { return thread_count_; }

  void run(int count, const std::function<void(int)>& job) override {
    if (count <= 0) return;
    Batch batch{job, count};
    Lock lock(mutex_);
    start_workers();
    open_.push_back(&batch);
    has_work_.notify_all();
    while (batch.started < count) run_next_job(batch, lock);
    while (batch.ended < count) batch_ended_.wait(lock);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Batch {
    const std::function<void(int)>& job;
    int count;
    int started = 0;
    int ended = 0;
  };

  /// If the system refuses a thread, the others do its share.
  void start_workers() {
    try {
      while (std::ssize(workers_) + 1 < thread_count_) workers_.emplace_back([this] { work(); });
    } catch (const std::exception&) {
      return;
    }
  }

  void work() {
    Lock lock(mutex_);
    while (true) {
      while (!is_stopping_ && open_.empty()) has_work_.wait(lock);
      if (is_stopping_) return;
      run_next_job(*open_.front(), lock);
    }
  }

  void run_next_job(Batch& batch, Lock& lock) {
    const int index = batch.started++;
    if (batch.started == batch.count) std::erase(open_, &batch);
    lock.unlock();
    batch.job(index);
    detail::EagerCondition::relock(lock);
    if (++batch.ended == batch.count) batch_ended_.notify_all();
  }

  const int thread_count_;
  std::mutex mutex_;
  detail::EagerCondition has_work_;
  detail::EagerCondition batch_ended_;
  /// Those that have jobs left to start, oldest first. Each lives on its caller's stack.
  std::vector<Batch*> open_;
  std::vector<std::thread> workers_;
  bool is_stopping_ = false;
};

}  // namespace isohull
