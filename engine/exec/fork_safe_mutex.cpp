#include "exec/fork_safe_mutex.hpp"

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

namespace isohull::detail {
namespace {

// These systems cannot fork.
void hold_off_forks() {}
void allow_forks() {}

}  // namespace
}  // namespace isohull::detail

#else

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace isohull::detail {
namespace {

/// A fork closes this gate, and then waits for the threads that have passed it.
std::mutex fork_gate;
std::atomic<int> threads_past_the_gate = 0;
thread_local int mutexes_of_this_thread = 0;

void hold_off_forks() {
  if (mutexes_of_this_thread++ > 0) return;
  const std::lock_guard passing(fork_gate);
  ++threads_past_the_gate;
}

void allow_forks() {
  if (--mutexes_of_this_thread == 0) --threads_past_the_gate;
}

void close_the_gate() {
  constexpr std::chrono::microseconds between_looks(50);
  fork_gate.lock();
  while (threads_past_the_gate > 0) std::this_thread::sleep_for(between_looks);
}

void open_the_gate() { fork_gate.unlock(); }

[[maybe_unused]] const int gate_registration = pthread_atfork(close_the_gate, open_the_gate, open_the_gate);

}  // namespace
}  // namespace isohull::detail

#endif

namespace isohull::detail {

ForkDelay::ForkDelay() { hold_off_forks(); }
ForkDelay::~ForkDelay() { allow_forks(); }

void ForkSafeMutex::lock() {
  hold_off_forks();
  mutex_.lock();
}

void ForkSafeMutex::unlock() {
  mutex_.unlock();
  allow_forks();
}

}  // namespace isohull::detail
