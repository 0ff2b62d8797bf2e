// Where an engine's threads come from: oneTBB, a game's job system, or nowhere.
#pragma once

#include <memory>

#include "geometry/loop.hpp"

namespace isohull::detail {

/// The three steps that each item of a pipeline takes.
struct PipelineSteps {
  Job start;
  Job work;
  Job end;
};

/// Each call returns when its jobs have ended, and rethrows what one of them throws.
class Backend {
 public:
  virtual ~Backend() = default;

  /// How many jobs can run at once.
  virtual int concurrency() const = 0;

  /// Calls `work(0)` once, on any thread. The calls below are for use inside it.
  virtual void enter(Job work) = 0;
  /// Its jobs may start loops of their own.
  virtual void for_each(std::size_t count, Job job) = 0;
  /// Runs `start` and `end` one at a time and in order, with at most `in_flight` items between them.
  virtual void run_pipeline(std::size_t count, std::size_t in_flight, const PipelineSteps& steps) = 0;
};

/// The build's own threads, as `EngineOptions::threads` describes them. Null in a build that has none.
std::unique_ptr<Backend> make_built_in_backend(int threads);

}  // namespace isohull::detail
