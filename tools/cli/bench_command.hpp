#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isohull/status.hpp"

namespace isohull::cli {

struct BenchCommand {
  std::string suite;
  std::vector<std::string> outputs;
  /// A result, or a folder of them.
  std::string against;
  /// Another isohull, which takes turns with this one and so gives the baseline.
  std::string against_program;
  std::string baseline_output;
  std::string history;
  std::string label;
  std::string filter;
  std::optional<std::string> accepted_hashes;
  /// Whether to count them. Unset: where valgrind is present.
  std::optional<bool> instructions;
  /// In percent.
  std::optional<double> threshold;
  int repetitions = 9;
  /// Then `suite` is no path, but a job from another `isohull bench`.
  bool is_worker = false;

  /// Throws an `Exit` for any exit status but 0.
  Status run() const;
};

}  // namespace isohull::cli
