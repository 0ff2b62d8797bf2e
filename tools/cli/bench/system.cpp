#include "system.hpp"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <thread>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "isohull/io.hpp"
#include "paths.hpp"
#include "process.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace isohull::cli::bench {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream nameless_file() {
  Stream file(std::tmpfile(), [](std::FILE* open) { return std::fclose(open); });
  if (!file) refuse(fmt::format("cannot make a temporary file: {}", std::strerror(errno)));
  return file;
}

std::string all_of(const Stream& file) {
  std::string text(static_cast<std::size_t>(std::max<off_t>(lseek(fileno(file.get()), 0, SEEK_END), 0)),
                   '\0');
  if (pread(fileno(file.get()), text.data(), text.size(), 0) != std::ssize(text))
    refuse("cannot read a temporary file");
  return text;
}

/// Gives 0 if it ended well.
int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) refuse(fmt::format("cannot wait for a process: {}", std::strerror(errno)));
  }
  return status;
}

std::string as_literal_pattern(const std::string& name) {
  std::string pattern;
  for (const char letter : name) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) pattern += '\\';
    pattern += letter;
  }
  return pattern;
}

Words glob_in(const std::string& folder, const std::string& pattern) {
  const std::string prefix = pattern.starts_with('/') ? "" : folder + "/";
  glob_t found{};
  glob((as_literal_pattern(prefix) + pattern).c_str(), 0, nullptr, &found);
  Words names;
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) names.emplace_back(path + prefix.size());
  globfree(&found);
  return names;
}

}  // namespace

std::string own_program() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::vector<char> path(size);
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  return std::filesystem::read_symlink("/proc/self/exe").string();
#endif
}

std::string output_of(Words command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const Stream output = nameless_file();
  const Stream errors = nameless_file();
  std::signal(SIGCHLD, SIG_DFL);  // A parent that ignores it would leave us no exit status to wait for.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, fileno(output.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(errors.get()), STDERR_FILENO);
  pid_t process = 0;
  const int error = posix_spawnp(&process, command[0].c_str(), &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) refuse(fmt::format("cannot start {}: {}", command[0], std::strerror(error)));
  const int status = wait_for(process);
  if (status == 0) return all_of(output);
  if (WIFSIGNALED(status)) refuse(fmt::format("its process ended with the signal {}", WTERMSIG(status)));
  constexpr std::string_view own_name = "isohull: ";
  std::string said = all_of(errors);
  if (said.starts_with(own_name)) said.erase(0, own_name.size());
  said.erase(said.find_last_not_of('\n') + 1);
  refuse(said.empty() ? command[0] + " failed" : said);
}

std::vector<int> run_in_forks(std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr unsigned most_at_once = 4;  // Each takes a case's memory, and valgrind's.
  const std::size_t at_once = std::clamp(std::thread::hardware_concurrency(), 1U, most_at_once);
  std::vector<int> processes(count);
  for (std::size_t index = 0; index < count + at_once; ++index) {
    if (index >= at_once && wait_for(processes[index - at_once]) != 0) processes[index - at_once] = 0;
    if (index >= count) continue;
    processes[index] = fork();
    if (processes[index] < 0) refuse(fmt::format("cannot start a process: {}", std::strerror(errno)));
    if (processes[index] > 0) continue;
    sigset_t none;  // The copy lacks the thread that waits for signals.
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    _exit(exit_status_of([&] {
      work(index);
      return Status();
    }));
  }
  return processes;
}

double peak_mib() {
  constexpr double kibi = 1024;
  // On Linux, getrusage would count the memory of the process that started this one.
  constexpr std::string_view field = "VmHWM:";
  if (const Result<std::string> status = read_whole_file("/proc/self/status")) {
    if (const std::size_t at = status->find(field); at != std::string::npos)
      return std::strtod(status->c_str() + at + field.size(), nullptr) / kibi;
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / kibi / kibi;
#else
  return static_cast<double>(usage.ru_maxrss) / kibi;
#endif
}

Words matches_of(const std::string& folder, const std::string& pattern) {
  constexpr std::string_view any_depth = "**/";
  constexpr int deepest = 32;  // Links may lead round in a circle.
  std::error_code absent;
  if (std::filesystem::exists(path_of(folder) / path_of(pattern), absent)) return {pattern};
  const std::size_t at = pattern.find(any_depth);
  Words names;
  if (at == std::string::npos) {
    names = glob_in(folder, pattern);
  } else {
    std::string folders = pattern.substr(0, at);
    for (int depth = 0; depth < deepest && !glob_in(folder, folders + ".").empty(); ++depth) {
      for (std::string& name : glob_in(folder, folders + pattern.substr(at + any_depth.size())))
        names.push_back(std::move(name));
      folders += "*/";
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

Scratch::Scratch() : path_((std::filesystem::temp_directory_path() / "isohull-bench-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr)
    refuse(fmt::format("cannot make {}: {}", path_, std::strerror(errno)));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

NamePattern::NamePattern(const char* flag, const std::string& expression) {
  if (regcomp(&compiled_, expression.empty() ? "^" : expression.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    refuse(fmt::format("{}: {} is not a regular expression", flag, expression));
}

bool NamePattern::is_found_in(const std::string& name) const {
  return regexec(&compiled_, name.c_str(), 0, nullptr, 0) == 0;
}

}  // namespace isohull::cli::bench
