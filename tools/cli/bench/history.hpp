// A folder of results. Each is named after its time, so the names sort from the oldest to the latest.
#pragma once

#include "results.hpp"

namespace isohull::cli::bench {

/// At most the latest `most`, oldest first. Other files are passed over, and a damaged result with a warning.
std::vector<Results> read_history(const std::string& folder, std::size_t most);

void add_to_history(const std::string& folder, const Results& results);

}  // namespace isohull::cli::bench
