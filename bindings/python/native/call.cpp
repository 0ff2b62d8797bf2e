#include "call.hpp"

#include <map>
#include <utility>

#include "isohull/thread_pool.hpp"

namespace isohull::python {

struct Worker {
  Worker(int count, std::shared_ptr<ThreadPool> shared)
      : threads(count),
        pool(std::move(shared)),
        engine({.threads = 1, .jobs = pool->thread_count() > 1 ? pool.get() : nullptr}) {}

  int threads;
  std::shared_ptr<ThreadPool> pool;
  Engine engine;
};

namespace {

constexpr std::size_t most_idle_workers = 16;
constexpr std::chrono::milliseconds between_signal_checks(50);

/// The GIL guards it. It is never destroyed, because its threads may be gone when the process exits.
struct Workers {
  std::vector<std::unique_ptr<Worker>> idle;
  std::map<int, std::weak_ptr<ThreadPool>> pools;
};

Workers*& all_workers() {
  static auto* workers = new Workers;
  return workers;
}

std::unique_ptr<Worker> take_worker(int threads) {
  if (threads < 0 || threads > max_threads) throw nb::value_error("threads must be from 0 to 1024");
  auto& [idle, pools] = *all_workers();
  const auto found = std::find_if(idle.rbegin(), idle.rend(),
                                  [&](const auto& worker) { return worker->threads == threads; });
  if (found != idle.rend()) {
    std::unique_ptr<Worker> worker = std::move(*found);
    idle.erase(std::next(found).base());
    return worker;
  }
  std::shared_ptr<ThreadPool> pool = pools[threads].lock();
  if (!pool) pools[threads] = pool = std::make_shared<ThreadPool>(threads);
  idle.reserve(most_idle_workers);
  return std::make_unique<Worker>(threads, std::move(pool));
}

thread_local Call* innermost_call = nullptr;

[[noreturn]] void sleep_until_exit() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// While Python exits, it ends a thread that asks for the GIL by unwinding its stack, which would abort the
/// process at the first destructor. This makes the thread sleep instead, as Python itself does from 3.14 on.
template <class Take>
void take_gil_or_sleep(const Take& take) {
  struct Sleeper {
    bool is_unwinding = true;
    ~Sleeper() {
      if (is_unwinding) sleep_until_exit();
    }
  } sleeper;
  take();
  sleeper.is_unwinding = false;
}

/// It must not be inlined into a function that cannot throw, where no destructor would run.
NB_NOINLINE void restore_thread(PyThreadState* state) {
  take_gil_or_sleep([&] { PyEval_RestoreThread(state); });
}

}  // namespace

WithoutGil::~WithoutGil() { restore_thread(state_); }

nb::object call_python(nb::handle function, const nb::tuple& arguments) {
  PyObject* result = nullptr;
  take_gil_or_sleep([&] { result = PyObject_Call(function.ptr(), arguments.ptr(), nullptr); });
  if (result == nullptr) nb::raise_python_error();
  return nb::steal(result);
}

WithGil::WithGil() {
  // A thread of a pool would need a new state, in an interpreter that may be gone.
  if (Py_IsInitialized() == 0 && PyGILState_GetThisThreadState() == nullptr) sleep_until_exit();
  take_gil_or_sleep([&] { state_ = PyGILState_Ensure(); });
}

Call::Call(int threads) : worker_(take_worker(threads)), outer_(std::exchange(innermost_call, this)) {}

Call::~Call() {
  innermost_call = outer_;
  auto& idle = all_workers()->idle;
  if (idle.size() == most_idle_workers) idle.erase(idle.begin());
  idle.push_back(std::move(worker_));
}

Engine& Call::engine() { return worker_->engine; }

bool Call::is_interrupted() {
  if (std::this_thread::get_id() != thread_ || Clock::now() - last_check_ < between_signal_checks)
    return false;
  const WithGil gil;
  const bool has_raised = PyErr_CheckSignals() != 0;
  last_check_ = Clock::now();
  if (!has_raised) return false;
  interruption_ = std::make_exception_ptr(nb::python_error());
  cancellation_.request();
  return true;
}

Status Call::check_interruption() {
  if (innermost_call == nullptr || !innermost_call->cancellation_.requested()) return {};
  return {ErrorCode::cancelled, "the work was cancelled"};
}

void Call::forget_engines() { all_workers() = new Workers; }

}  // namespace isohull::python
