// What the benchmarks ask of a POSIX system.
#pragma once

#include <regex.h>

#include <functional>

#include "json.hpp"

namespace isohull::cli::bench {

std::string own_program();

/// Runs a program, which may be on the PATH, and gives what it printed on standard output. It refuses if the
/// program cannot start or fails, with what that printed on standard error.
std::string output_of(Words command);

/// Runs `work(index)` for each index in a copy of this process, a few at once. Gives their process ids, with
/// 0 for one that failed.
std::vector<int> run_in_forks(std::size_t count, const std::function<void(std::size_t)>& work);

/// The most memory that this process has held.
double peak_mib();

/// The files and folders that match a pattern with *, ? or [], where **/ stands for any depth of folders.
/// They are sorted, and named as from `folder`.
Words matches_of(const std::string& folder, const std::string& pattern);

/// A folder that is removed at its end.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// An extended regular expression.
class NamePattern {
 public:
  NamePattern(const char* flag, const std::string& expression);
  NamePattern(const NamePattern&) = delete;
  NamePattern& operator=(const NamePattern&) = delete;
  ~NamePattern() { regfree(&compiled_); }

  bool is_found_in(const std::string& name) const;

 private:
  regex_t compiled_{};
};

}  // namespace isohull::cli::bench
