// Measures how long a bake spends in each stage.
//
// Timers nest on each thread, and only the innermost runs. They are found through a thread-local pointer, so
// that stages need not pass one along, and cost next to nothing unless a profile was asked for.
#pragma once

#include <array>
#include <atomic>
#include <chrono>

#include "isohull/engine.hpp"

namespace isohull::detail {

enum class Stage {
  read,
  trace,
  stitch,
  simplify,
  untangle,
  nest,
  hull,
  fit,
  decompose,
  chain,
  other,
  waiting
};

/// Whether other threads can have work at the same time.
enum class Company { alone, shared };

class Profiler {
 public:
  using Clock = std::chrono::steady_clock;

  void reset();
  void add(Stage stage, Company company, Clock::duration time);
  BakeProfile profile(Clock::duration total) const;

 private:
  std::array<std::atomic<Clock::rep>, static_cast<std::size_t>(Stage::waiting)> by_stage_{};
  std::atomic<Clock::rep> alone_{0};
};

/// Counts its lifetime, less that of timers inside it, towards a stage.
class StageTimer {
 public:
  /// Where the time goes. Without a profiler nothing is timed.
  struct Account {
    Profiler* profiler = nullptr;
    Stage stage = Stage::other;
    Company company = Company::alone;
  };

  /// That of the innermost timer on this thread.
  static Account current() { return innermost != nullptr ? innermost->account_ : Account(); }

  explicit StageTimer(Account account) : account_(account) {
    if (account.profiler != nullptr) start();
  }
  explicit StageTimer(Stage stage) : StageTimer(stage, current().company) {}
  StageTimer(Stage stage, Company company) : StageTimer({current().profiler, stage, company}) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer() {
    if (account_.profiler != nullptr) stop();
  }

  /// Counts the time from now on towards another stage.
  void go_on_to(Stage stage) {
    if (account_.profiler != nullptr) book(Profiler::Clock::now());
    account_.stage = stage;
  }

 private:
  void start();
  void stop();
  void book(Profiler::Clock::time_point now);

  static inline thread_local StageTimer* innermost = nullptr;

  Account account_;
  StageTimer* outer_ = nullptr;
  Profiler::Clock::time_point since_;
};

}  // namespace isohull::detail
