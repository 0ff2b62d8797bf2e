// A suite's file. Each case becomes a command line, so that it takes whatever that command takes.
#pragma once

#include "command.hpp"
#include "results.hpp"

namespace isohull::cli::bench {

/// One input at one number of threads.
struct Case {
  std::string name;
  /// The name without the threads. Cases that share it must give the same hash.
  std::string family;
  /// The command and its flags, but for the threads.
  Words words;
  int threads = 1;
  /// Whether a replay cuts loose what each edit severs.
  bool makes_debris = false;
  Figures budgets;
  /// Empty unless the budget names one.
  std::string hash;
};

struct Suite {
  std::vector<Case> cases;
  /// The files that it names.
  Words files;
};

/// A mistake is refused with the name of its case and key.
Suite read_suite(const std::string& path);

/// Refuses what the command line would.
Command command_of(Words words);

}  // namespace isohull::cli::bench
