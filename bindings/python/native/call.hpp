// Running the library without the GIL, on engines that are kept from call to call, until Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <exception>
#include <memory>
#include <thread>

#include "isohull/engine.hpp"

namespace isohull::python {

namespace nb = nanobind;

/// Releases the GIL while it lives. Unlike nanobind's, it lets a daemon thread outlive the interpreter.
class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_;
};

/// Takes the GIL while it lives, on any thread.
class WithGil {
 public:
  WithGil();
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_{};
};

template <class Work>
auto without_gil(const Work& work) {
  const WithoutGil released;
  return work();
}

/// Calls a Python function, with the GIL held. Unlike nanobind's call, it lets a daemon thread be inside the
/// function when the interpreter exits.
nb::object call_python(nb::handle function, const nb::tuple& arguments);

struct Worker;

/// One call that may be long. It has an engine to itself. Between jobs, its thread lets Python handle signals
/// now and then, and if a handler raises an exception, the call is cancelled and raises that.
class Call {
 public:
  /// `work(call)` runs without the GIL. It must throw if it fails.
  template <class Work>
  static auto run(int threads, const Work& work) {
    Call call(threads);
    try {
      return without_gil([&] { return work(call); });
    } catch (const StatusError&) {
      if (call.interruption_) std::rethrow_exception(call.interruption_);
      throw;
    }
  }

  Engine& engine();
  const Cancellation* cancellation() const { return &cancellation_; }

  /// For work that takes no cancellation, such as a tile source: a failure if this thread's call should stop.
  static Status check_interruption();

  /// After a fork, whose child has none of the engines' threads.
  static void forget_engines();

 private:
  using Clock = std::chrono::steady_clock;

  explicit Call(int threads);
  ~Call();
  bool is_interrupted();

  std::unique_ptr<Worker> worker_;
  Call* outer_;
  std::thread::id thread_ = std::this_thread::get_id();
  Clock::time_point last_check_ = Clock::now();
  std::exception_ptr interruption_;
  Cancellation cancellation_{[this] { return is_interrupted(); }};
};

}  // namespace isohull::python
