// Tasks that each start as soon as the ones they wait for have ended.
//
// Whichever thread ends a task's last predecessor goes on with it, while that data is in its cache. So the
// graph needs nothing of the scheduler but parallel loops. oneTBB's own flow graph cannot serve, because a
// thread that waits for one leaves its isolation and takes the caller's other tasks.
#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "geometry/buffer.hpp"
#include "geometry/loop.hpp"

namespace isohull::detail {

/// Keeps its memory from one graph to the next.
class TaskGraph {
 public:
  using Task = std::uint32_t;

  /// The most tasks that may wait for one.
  static constexpr std::size_t most_successors = 3;

  void clear();
  /// Adds a task that calls `job(index)`. Without threads, tasks run in the order in which they were added.
  /// What `job` borrows must last until `run` returns.
  Task add(Job job, std::size_t index, std::span<const Task> after);
  Task add(Job job, std::size_t index, std::initializer_list<Task> after = {}) {
    return add(job, index, std::span(after));
  }

  void run(Loop& loop);

 private:
  struct Node {
    Job job;
    std::size_t index;
    std::uint32_t predecessor_count;
    std::uint32_t successor_count;
    Task successors[most_successors];
  };

  void run_onward(Task task, Loop& loop);

  Buffer<Node> nodes_;
  Buffer<Task> sources_;
  /// By task: how many predecessors have not ended.
  std::vector<std::atomic<std::uint32_t>> unfinished_;
};

}  // namespace isohull::detail
