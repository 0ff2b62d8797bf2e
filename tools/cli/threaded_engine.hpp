#pragma once

#include "isohull/thread_pool.hpp"

namespace isohull::cli {

/// A base of its own, so that the pool is made before the engine and outlives it.
class SpareThreads {
 protected:
  explicit SpareThreads(int threads) : pool_(threads) {}

  EngineOptions lent_to(EngineOptions options) {
    if (!has_built_in_threads() && pool_.thread_count() > 1) options.jobs = &pool_;
    return options;
  }

 private:
  ThreadPool pool_;
};

/// An engine that has the threads which its options ask for, in a build without oneTBB too.
class ThreadedEngine final : private SpareThreads, public Engine {
 public:
  explicit ThreadedEngine(const EngineOptions& options)
      : SpareThreads(options.threads), Engine(lent_to(options)) {}
};

}  // namespace isohull::cli
