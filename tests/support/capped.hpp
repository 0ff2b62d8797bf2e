// Runs a function, or the program, in a child process whose memory and CPU time are capped. A test of cost
// then fails quickly, where it would otherwise take the whole machine.
#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <string>

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define ISOHULL_TEST_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define ISOHULL_TEST_SANITIZED
#endif

namespace isohull::test {

/// Set these well above what the work needs, and well below what the fault took. The stacks of threads count
/// as memory, so give the work a fixed number of threads.
struct Caps {
  int megabytes = 256;
  int cpu_seconds = 5;
};

namespace capping {

#ifdef ISOHULL_TEST_SANITIZED
/// Sanitizers map terabytes for themselves, so their builds have only the cap on time.
inline constexpr bool caps_memory = false;
#else
inline constexpr bool caps_memory = true;
#endif

#ifdef NDEBUG
inline constexpr int slowdown = 1;
#else
inline constexpr int slowdown = 30;
#endif

inline constexpr rlim_t kilobyte = 1024;

inline rlim_t kilobytes_of(Caps caps) { return static_cast<rlim_t>(caps.megabytes) * kilobyte; }

inline rlim_t seconds_of(Caps caps) { return static_cast<rlim_t>(caps.cpu_seconds) * slowdown; }

/// What already counts towards this process's RLIMIT_DATA.
inline rlim_t kilobytes_in_use() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmData:") {
  }
  rlim_t kilobytes = 0;
  status >> kilobytes;
  return kilobytes;
}

inline void cap_this_process(Caps caps) {
  const rlim_t bytes = (kilobytes_in_use() + kilobytes_of(caps)) * kilobyte;
  const rlimit memory{bytes, bytes};
  const rlimit time{seconds_of(caps), seconds_of(caps) + 1};  // The first sends SIGXCPU, the second SIGKILL.
  const rlimit no_core_file{0, 0};
  if (caps_memory) {
    EXPECT_EQ(setrlimit(RLIMIT_DATA, &memory), 0);
  }
  EXPECT_EQ(setrlimit(RLIMIT_CPU, &time), 0);
  EXPECT_EQ(setrlimit(RLIMIT_CORE, &no_core_file), 0);
}

}  // namespace capping

/// Calls `work` in a forked child, which may take `caps` more than the test has taken so far. It succeeds if
/// `work` returns and none of its EXPECTs and ASSERTs fail. The child has none of the test's threads, so
/// `work` should make an engine of its own with one thread.
inline testing::AssertionResult runs_within(Caps caps, const std::function<void()>& work) {
  static_cast<void>(std::fflush(nullptr));  // Or the child would print the test's buffered output again.
  const pid_t child = fork();
  if (child == 0) {
    try {
      capping::cap_this_process(caps);
      work();
    } catch (const std::exception& error) {
      ADD_FAILURE() << "it threw " << error.what();
    }
    static_cast<void>(std::fflush(nullptr));
    std::_Exit(testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    return testing::AssertionFailure() << "it did not start";
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
    return testing::AssertionFailure() << "it took over " << capping::seconds_of(caps) << " s of CPU time";
  if (WIFSIGNALED(status)) return testing::AssertionFailure() << "it ended with signal " << WTERMSIG(status);
  return testing::AssertionResult(WEXITSTATUS(status) == EXIT_SUCCESS) << "the child's failures are above";
}

/// Shell code that caps the commands after it, for the `setup` of `Cli::run` and `Cli::fails`.
inline std::string capped(Caps caps = {}) {
  std::string code = "ulimit -c 0; ulimit -t " + std::to_string(capping::seconds_of(caps)) + ";";
  if (capping::caps_memory) code += " ulimit -d " + std::to_string(capping::kilobytes_of(caps)) + ";";
  return code;
}

}  // namespace isohull::test
