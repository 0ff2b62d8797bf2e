// A world that Python's threads take turns with, and that a forked child can go on using.
#pragma once

#include <mutex>

#include "call.hpp"
#include "isohull/world.hpp"

namespace isohull::python {

/// The GIL guards all of it but the world.
class SharedWorld {
 public:
  /// `source` is what the world reads, if that has no other owner.
  explicit SharedWorld(World world, std::unique_ptr<TileSource> source = nullptr);
  SharedWorld(const SharedWorld&) = delete;
  SharedWorld& operator=(const SharedWorld&) = delete;
  ~SharedWorld();

  const WorldOptions& options() const { return options_; }
  bool was_lost_in_fork() const { return world_ == nullptr; }
  bool is_used_by_this_thread() const { return user_ == std::this_thread::get_id(); }

  /// For quick work, which keeps the GIL.
  template <class Work>
  auto ask(const Work& work) {
    const Turn turn(*this);
    return work(*world_);
  }

  /// `work(world, call)` runs as a `Call` does.
  template <class Work>
  auto run(const Work& work) {
    const Turn turn(*this);
    return Call::run(threads, [&](Call& call) { return work(*world_, call); });
  }

  /// Lets the calls that other threads are making end, and holds back new ones. It waits only so long,
  /// because a generator may itself be waiting for the forking thread.
  static void before_fork();
  static void after_fork_in_parent();
  /// A world whose call did not end in time may be half changed, so the child cannot use it.
  static void after_fork_in_child();

  int threads = 0;

 private:
  class Turn {
   public:
    explicit Turn(SharedWorld& world);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    SharedWorld& world_;
  };

  bool is_used_by_another_thread() const;

  std::unique_ptr<TileSource> source_;
  WorldOptions options_;
  /// Null in a child that was forked in the middle of a call.
  std::unique_ptr<World> world_;
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
  std::thread::id user_;
};

}  // namespace isohull::python
