#include "platform/read_observers.hpp"

#include <mutex>
#include <vector>

#include "exec/fork_safe_mutex.hpp"
#include "isohull/read_observer.hpp"

namespace isohull::detail {
namespace {

struct ReadObservers {
  ForkSafeMutex mutex;
  std::vector<const std::function<void(const std::filesystem::path&)>*> callbacks;
};

}  // namespace

void announce_reading(const std::filesystem::path& path) {
  auto& observers = only_one<ReadObservers>();
  const std::lock_guard lock(observers.mutex);
  for (const auto* callback : observers.callbacks) (*callback)(path);
}

}  // namespace isohull::detail

namespace isohull {

ReadObserver::ReadObserver(std::function<void(const std::filesystem::path&)> on_read)
    : on_read_(std::move(on_read)) {
  auto& observers = detail::only_one<detail::ReadObservers>();
  const std::lock_guard lock(observers.mutex);
  observers.callbacks.push_back(&on_read_);
}

ReadObserver::~ReadObserver() {
  auto& observers = detail::only_one<detail::ReadObservers>();
  const std::lock_guard lock(observers.mutex);
  std::erase(observers.callbacks, &on_read_);
}

}  // namespace isohull
