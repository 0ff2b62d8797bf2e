// What other systems do in place of process_windows.cpp.
#include <fcntl.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <csignal>
#include <thread>

#include "command.hpp"
#include "paths.hpp"

namespace isohull::cli {
namespace {

void set_blocked(int signal, bool is_blocked) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(is_blocked ? SIG_BLOCK : SIG_UNBLOCK, &only, nullptr);
}

/// A file that is opened later would take a closed stream's number, and get what is printed there. Each is
/// opened the wrong way round, so that using it still fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// A thread waits for the signals, because a handler could not safely remove files that others are making.
void clean_up_on_signals() {
  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction current {};
    sigaction(signal, nullptr, &current);
    if (current.sa_handler != SIG_IGN) sigaddset(&endings, signal);
  }
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  std::thread([endings] {
    int signal = 0;
    if (sigwait(&endings, &signal) != 0) return;
    discard_unfinished_files();
    set_blocked(signal, false);
    std::raise(signal);
  }).detach();
}

}  // namespace

void prepare_process() {
  occupy_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a failed write, which cleans up after itself.
  set_blocked(SIGPIPE, true);
  clean_up_on_signals();
}

void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int largest_kept_block = 32 << 20;  // glibc allows no more.
  mallopt(M_MMAP_THRESHOLD, largest_kept_block);
  mallopt(M_TRIM_THRESHOLD, 2 * largest_kept_block);
#endif
}

/// The signal has waited until the failed write was cleaned up.
void end_if_pipe_was_closed() { set_blocked(SIGPIPE, false); }

bool is_error_stream_a_terminal() { return isatty(STDERR_FILENO) != 0; }

std::filesystem::path true_name_of(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return {};
  return std::filesystem::canonical(path, error);
}

std::filesystem::path true_name_of_standard_input() { return true_name_of("/dev/stdin"); }

std::string without_case(const std::string& name) { return in_lower_case(name); }

}  // namespace isohull::cli
