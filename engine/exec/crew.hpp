// Runs an engine's loops on a game's job system.
//
// Our loops nest, and a simple pool would deadlock on that. So the system is asked only once in a call, for
// one member of the crew on each of its threads. The first member to start leads: it does the work, and posts
// each loop that it meets. The others take jobs from the posted loops until the leader is done. A member that
// starts late finds nothing to do, so the system may even run them one after another.
#pragma once

#include <cstdint>
#include <exception>
#include <mutex>

#include "exec/backend.hpp"
#include "isohull/detail/eager_condition.hpp"
#include "isohull/engine.hpp"

namespace isohull::detail {

class Crew final : public Backend {
 public:
  explicit Crew(JobSystem& system) : system_(system) {}

  int concurrency() const override;
  void enter(Job work) override;
  void for_each(std::size_t count, Job job) override;
  void run_pipeline(std::size_t count, std::size_t in_flight, const PipelineSteps& steps) override;

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// It lives on the stack of the member that posted it.
  struct PostedLoop {
    Job job;
    std::size_t count;
    std::size_t started = 0;
    std::size_t running = 0;
    std::exception_ptr failure = nullptr;
    PostedLoop* older = nullptr;

    bool has_ended() const { return started == count && running == 0; }
  };

  void post(PostedLoop& loop);
  void take_down(const PostedLoop& loop);
  void work_until_end_of(PostedLoop& loop, Lock& lock);
  void wait_for_change(Lock& lock);
  void run_one_job(PostedLoop& loop, Lock& lock);

  JobSystem& system_;
  /// Guards all that is posted.
  std::mutex mutex_;
  EagerCondition change_;
  PostedLoop* newest_ = nullptr;
};

}  // namespace isohull::detail
