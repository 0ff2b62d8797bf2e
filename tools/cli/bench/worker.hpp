// Each measurement is made by a process of its own, so that a case has its own peak memory, and its own luck
// with the layout of that memory. The two ends may be different releases, so a job and its answer may only
// gain members.
#pragma once

#include "suite.hpp"

namespace isohull::cli::bench {

/// Has `program` time the case, and gives its one row. With details, that also has its stages and its map.
Results time_in_worker(const std::string& program, const Case& timed, bool with_details);

/// Has `program` do each case on one thread under callgrind. Gives its instructions, or 0 if it failed.
std::vector<double> count_in_worker(const std::string& program, const std::vector<Case>& cases);

/// The other end of those two. It gives the answer to print.
std::string answer_job(const std::string& text);

}  // namespace isohull::cli::bench
