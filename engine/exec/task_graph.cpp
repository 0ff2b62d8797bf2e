#include "exec/task_graph.hpp"

#include <stdexcept>

namespace isohull::detail {

void TaskGraph::clear() { nodes_.clear(); }

TaskGraph::Task TaskGraph::add(Job job, std::size_t index, std::span<const Task> after) {
  const auto task = static_cast<Task>(nodes_.size());
  for (const Task earlier : after) {
    Node& node = nodes_[earlier];
    if (node.successor_count == most_successors) throw std::logic_error("too many tasks wait for one");
    node.successors[node.successor_count++] = task;
  }
  nodes_.push_back({job, index, static_cast<std::uint32_t>(after.size()), 0, {}});
  return task;
}

void TaskGraph::run(Loop& loop) {
  if (!loop.is_concurrent()) {
    return loop.for_each(nodes_.size(), [&](std::size_t task) { nodes_[task].job(nodes_[task].index); });
  }
  if (unfinished_.size() < nodes_.size())
    unfinished_ = std::vector<std::atomic<std::uint32_t>>(nodes_.size());
  sources_.clear();
  for (Task task = 0; task < nodes_.size(); ++task) {
    unfinished_[task].store(nodes_[task].predecessor_count, std::memory_order_relaxed);
    if (nodes_[task].predecessor_count == 0) sources_.push_back(task);
  }
  loop.for_each(sources_.size(), [&](std::size_t source) { run_onward(sources_[source], loop); });
}

/// Runs a task, and then all that it was the last to hold up.
void TaskGraph::run_onward(Task task, Loop& loop) {
  const Node& node = nodes_[task];
  node.job(node.index);
  Task ready[most_successors];
  std::size_t ready_count = 0;
  for (const Task successor : std::span(node.successors, node.successor_count)) {
    if (unfinished_[successor].fetch_sub(1, std::memory_order_acq_rel) == 1) ready[ready_count++] = successor;
  }
  loop.for_each(ready_count, [&](std::size_t i) { run_onward(ready[i], loop); });
}

}  // namespace isohull::detail
