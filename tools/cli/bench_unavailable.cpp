// Takes the place of the folder bench where it cannot be built.
#include "command.hpp"

isohull::Status isohull::cli::BenchCommand::run() const {
  say("isohull: this build lacks isohull bench, which needs Google Benchmark and Linux or another Unix\n");
  throw Exit{usage_exit};
}
