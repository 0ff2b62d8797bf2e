// Measures a whole suite, through workers.
#pragma once

#include "suite.hpp"

namespace isohull::cli::bench {

struct Measured {
  Results results;
  /// Of `BenchCommand::against_program`, without the cases that it refused.
  std::optional<Results> other;
  /// The cases whose hash was not the same in each process.
  Words unstable;
};

Measured measure(const std::vector<Case>& cases, const BenchCommand& command);

}  // namespace isohull::cli::bench
