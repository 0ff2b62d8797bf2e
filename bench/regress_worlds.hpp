#pragma once

#include <string>
#include <vector>

namespace isohull::bench {

/// Adds the regression benchmarks of live and generated worlds, and returns their names. Each has a hash of
/// its results as its label.
std::vector<std::string> add_world_regressions();

}  // namespace isohull::bench
