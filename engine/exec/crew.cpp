#include "exec/crew.hpp"

#include <cassert>

#include "geometry/cancellation_scope.hpp"
#include "geometry/failure.hpp"

namespace isohull::detail {

int Crew::concurrency() const { return std::clamp(system_.thread_count(), 1, max_threads); }

/// The whole of the work is a loop of one job, which makes the member that takes it the leader.
void Crew::enter(Job work) {
  PostedLoop whole{work, 1};
  assert(newest_ == nullptr);
  post(whole);
  try {
    system_.run(concurrency(), [&](int) {
      Lock lock(mutex_);
      work_until_end_of(whole, lock);
    });
  } catch (...) {
    take_down(whole);
    throw;
  }
  take_down(whole);
  if (whole.failure) std::rethrow_exception(whole.failure);
  if (!whole.has_ended()) fail(ErrorCode::cancelled, "the job system returned without running a job");
}

void Crew::for_each(std::size_t count, Job job) {
  PostedLoop loop{job, count};
  Lock lock(mutex_);
  post(loop);
  work_until_end_of(loop, lock);
  take_down(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void Crew::run_pipeline(std::size_t count, std::size_t in_flight, const PipelineSteps& steps) {
  for (std::size_t first = 0; first < count; first += in_flight) {
    const std::size_t end = std::min(count, first + in_flight);
    for (std::size_t item = first; item < end; ++item) steps.start(item);
    for_each(end - first, [&](std::size_t offset) { steps.work(first + offset); });
    for (std::size_t item = first; item < end; ++item) steps.end(item);
  }
}

void Crew::post(PostedLoop& loop) {
  loop.older = newest_;
  newest_ = &loop;
  change_.notify_all();
}

void Crew::take_down(const PostedLoop& loop) {
  PostedLoop** link = &newest_;
  while (*link != &loop) link = &(*link)->older;
  *link = loop.older;
}

/// Takes the loop's own jobs first, and then those of newer loops, which its jobs may be waiting for. A job
/// of an older loop could keep this member away for long after this one has ended.
void Crew::work_until_end_of(PostedLoop& loop, Lock& lock) {
  while (!loop.has_ended()) {
    PostedLoop* open = loop.started < loop.count ? &loop : newest_;
    while (open != &loop && open->started == open->count) open = open->older;
    if (open->started < open->count) {
      run_one_job(*open, lock);
    } else {
      wait_for_change(lock);
    }
  }
}

/// A cancellation's function may learn its answer on only one thread, so a member that waits goes on asking
/// it.
void Crew::wait_for_change(Lock& lock) {
  constexpr std::chrono::milliseconds between_questions(25);
  const Cancellation* cancellation = CancellationScope::current();
  if (cancellation == nullptr) return change_.wait(lock);
  if (change_.wait_for(lock, between_questions)) return;
  lock.unlock();
  cancellation->requested();
  lock.lock();
}

/// After a failure the loop's remaining jobs are skipped.
void Crew::run_one_job(PostedLoop& loop, Lock& lock) {
  const std::size_t index = loop.started++;
  ++loop.running;
  lock.unlock();
  std::exception_ptr failure;
  try {
    loop.job(index);
  } catch (...) {
    failure = std::current_exception();
  }
  EagerCondition::relock(lock);
  --loop.running;
  if (failure && !loop.failure) {
    loop.failure = failure;
    loop.started = loop.count;
  }
  if (loop.has_ended()) change_.notify_all();
}

}  // namespace isohull::detail
