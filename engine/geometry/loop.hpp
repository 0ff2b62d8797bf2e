// What a stage needs to know about threads: nothing but that the turns of a loop may overlap.
#pragma once

#include <algorithm>
#include <cstddef>

namespace isohull::detail {

/// A borrowed callable that takes an index. Unlike std::function it never allocates.
class Job {
 public:
  template <class Body>
  Job(const Body& body)
      : body_(&body),
        call_([](const void* erased, std::size_t index) { (*static_cast<const Body*>(erased))(index); }) {}

  void operator()(std::size_t index) const { call_(body_, index); }

 private:
  const void* body_;
  void (*call_)(const void*, std::size_t);
};

/// Runs independent jobs. This base runs them in order on the calling thread.
class Loop {
 public:
  virtual ~Loop() = default;

  /// Calls `job` once for each index below `count`, and returns when all have finished.
  virtual void for_each(std::size_t count, Job job) {
    for (std::size_t index = 0; index < count; ++index) job(index);
  }

  /// Calls `body(begin, end)` on ranges of at most `grain` indices that together cover those below `count`.
  template <class Body>
  void for_ranges(std::size_t count, std::size_t grain, const Body& body) {
    for_each((count + grain - 1) / grain,
             [&](std::size_t range) { body(range * grain, std::min(count, (range + 1) * grain)); });
  }

  /// Whether jobs can overlap, so that they need atomics for what they share.
  virtual bool is_concurrent() const { return false; }
};

}  // namespace isohull::detail
