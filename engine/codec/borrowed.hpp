#pragma once

#include <cstdint>
#include <list>
#include <mutex>

#include "exec/fork_safe_mutex.hpp"

namespace isohull::detail {

/// Borrows an object that is slow to make from the process's shelf, which keeps up to `MostIdle` of them.
/// They are not thread_local, because MinGW frees a thread's variables before it runs their destructors.
template <class T, std::size_t MostIdle = SIZE_MAX>
class Borrowed {
 public:
  Borrowed() {
    {
      const std::lock_guard lock(shelf_.mutex);
      if (!shelf_.idle.empty()) held_.splice(held_.begin(), shelf_.idle, shelf_.idle.begin());
    }
    if (held_.empty()) held_.emplace_back();
  }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() {
    const std::lock_guard lock(shelf_.mutex);
    if (shelf_.idle.size() < MostIdle) shelf_.idle.splice(shelf_.idle.begin(), held_);
  }

  T* operator->() { return &held_.front(); }

 private:
  struct Shelf {
    ForkSafeMutex mutex;
    /// Moving between lists allocates nothing.
    std::list<T> idle;
  };

  Shelf& shelf_ = only_one<Shelf>();
  std::list<T> held_;
};

/// Owns an object of a C library that makes and frees it with those functions.
template <auto Create, auto Free>
class Context {
 public:
  Context() {
    if (object_ == nullptr) throw std::bad_alloc();
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() { Free(object_); }

  auto* get() const { return object_; }

 private:
  decltype(Create()) object_ = Create();
};

}  // namespace isohull::detail
