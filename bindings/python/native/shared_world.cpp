#include "shared_world.hpp"

#include <set>
#include <tuple>

namespace isohull::python {
namespace {

constexpr std::chrono::seconds longest_wait_of_a_fork(2);

/// It is never destroyed, because a daemon thread may outlast the exit.
std::set<SharedWorld*>& all_worlds() {
  static auto* worlds = new std::set<SharedWorld*>;
  return *worlds;
}

int forks_under_way = 0;
thread_local bool is_this_thread_forking = false;

void let_other_threads_run() {
  constexpr std::chrono::microseconds pause(200);
  without_gil([&] { std::this_thread::sleep_for(pause); });
}

}  // namespace

SharedWorld::SharedWorld(World world, std::unique_ptr<TileSource> source)
    : source_(std::move(source)),
      options_(world.options()),
      world_(std::make_unique<World>(std::move(world))) {
  all_worlds().insert(this);
}

SharedWorld::~SharedWorld() { all_worlds().erase(this); }

SharedWorld::Turn::Turn(SharedWorld& world) : world_(world) {
  if (!world.world_) {
    throw std::runtime_error(
        "this process was forked while another thread was in a long call on the world, which may be half "
        "changed; "
        "open its file again");
  }
  if (world.is_used_by_this_thread())
    throw std::runtime_error(
        "a generator, a callback or a signal handler cannot use the world that it interrupts");
  if (!world.mutex_->try_lock()) without_gil([&] { world.mutex_->lock(); });
  while (forks_under_way > 0 && !is_this_thread_forking) let_other_threads_run();
  world.user_ = std::this_thread::get_id();
}

SharedWorld::Turn::~Turn() {
  world_.user_ = {};
  world_.mutex_->unlock();
}

bool SharedWorld::is_used_by_another_thread() const {
  return user_ != std::thread::id() && user_ != std::this_thread::get_id();
}

void SharedWorld::before_fork() {
  ++forks_under_way;
  is_this_thread_forking = true;
  const auto deadline = std::chrono::steady_clock::now() + longest_wait_of_a_fork;
  while (std::ranges::any_of(all_worlds(), &SharedWorld::is_used_by_another_thread) &&
         std::chrono::steady_clock::now() < deadline) {
    let_other_threads_run();
  }
}

void SharedWorld::after_fork_in_parent() {
  --forks_under_way;
  is_this_thread_forking = false;
}

void SharedWorld::after_fork_in_child() {
  forks_under_way = 0;
  is_this_thread_forking = false;
  for (SharedWorld* shared : all_worlds()) {
    if (shared->user_ == std::this_thread::get_id()) continue;
    // What a vanished thread may have been changing, or had locked, cannot even be destroyed.
    if (shared->is_used_by_another_thread()) std::ignore = shared->world_.release();
    std::ignore = shared->mutex_.release();
    shared->mutex_ = std::make_unique<std::mutex>();
    shared->user_ = {};
  }
}

}  // namespace isohull::python
