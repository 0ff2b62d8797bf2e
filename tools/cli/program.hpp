#pragma once

namespace isohull::cli {

/// Gives the exit status: 0 on success, 1 for bad input or a failed write, and 2 for bad usage.
int run_program(int argc, char** argv);

}  // namespace isohull::cli
