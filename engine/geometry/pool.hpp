// Ways to keep memory from one bake to the next.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace isohull::detail {

/// The first `count` items, adding any that are missing. Spare ones stay, with the memory that they hold.
template <class T>
std::span<T> first_of(std::vector<T>& items, std::size_t count) {
  if (items.size() < count) items.resize(count);
  return std::span(items).first(count);
}

/// Scratch objects that jobs borrow. They are not thread-local, because a thread that waits for nested work
/// may start another job and would then re-enter its own scratch.
template <class T>
class Pool {
 public:
  class Lease {
   public:
    Lease(Pool& pool, T& item) : pool_(pool), item_(item) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
      const std::lock_guard lock(pool_.mutex_);
      pool_.idle_.push_back(&item_);
    }

    T& operator*() const { return item_; }
    T* operator->() const { return &item_; }

   private:
    Pool& pool_;
    T& item_;
  };

  Lease lease() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(items_.size() + 1);  // So that giving back cannot throw.
      return {*this, *items_.emplace_back(std::make_unique<T>())};
    }
    T* item = idle_.back();
    idle_.pop_back();
    return {*this, *item};
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> items_;
  std::vector<T*> idle_;
};

}  // namespace isohull::detail
