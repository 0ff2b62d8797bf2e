#pragma once

#include <vector>

#include "exec/executor.hpp"
#include "geometry/failure.hpp"
#include "isohull/world_file.hpp"

namespace isohull::detail::store {

inline void require_not_cancelled(const Monitor& monitor) {
  if (monitor.cancellation != nullptr && monitor.cancellation->requested()) fail_as_cancelled();
}

/// Tells a monitor how far a pass over a file has come, in MiB, and throws if it has been cancelled.
class ByteProgress {
 public:
  ByteProgress(const Monitor& monitor, std::uint64_t total) : monitor_(monitor), total_(in_units(total)) {}

  void reach(std::uint64_t offset) {
    const std::uint64_t done = in_units(offset);
    if (done == std::exchange(reported_, done)) return;
    require_not_cancelled(monitor_);
    if (monitor_.on_progress) monitor_.on_progress({done, total_});
  }

 private:
  static std::uint64_t in_units(std::uint64_t bytes) {
    constexpr std::uint64_t unit = 1 << 20;
    return (bytes + unit - 1) / unit;
  }

  const Monitor& monitor_;
  std::uint64_t total_;
  std::uint64_t reported_ = 0;
};

/// Takes the pages from `first` on through the executor's pipeline, with a few in flight at a time.
/// `start(page)` and `end(page, item)` run in order. `start` gives the job that makes the item on any thread.
template <class Start, class End>
void run_pages(Executor& executor, std::span<const std::uint32_t> pages, std::size_t first,
               const Monitor& monitor, const Start& start, const End& end) {
  using Work = std::invoke_result_t<Start, std::uint32_t>;
  struct Slot {
    std::optional<Work> work;
    std::invoke_result_t<Work> item;
  };
  std::vector<Slot> slots(executor.items_in_flight());
  const auto slot = [&](std::size_t index) -> Slot& { return slots[index % slots.size()]; };
  const auto report = [&](std::size_t done) {
    if (monitor.on_progress) monitor.on_progress({done, pages.size(), first});
  };
  report(first);
  const auto start_page = [&](std::size_t index) { slot(index).work.emplace(start(pages[first + index])); };
  const auto make_item = [&](std::size_t index) {
    Slot& own = slot(index);
    if (own.work) own.item = (*own.work)();
    own.work.reset();
  };
  const auto end_page = [&](std::size_t index) {
    end(pages[first + index], std::exchange(slot(index).item, {}));
    report(first + index + 1);
  };
  executor.run_pipeline(pages.size() - first, slots.size(), {start_page, make_item, end_page},
                        monitor.cancellation);
}

}  // namespace isohull::detail::store
