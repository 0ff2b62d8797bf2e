#include "program.hpp"

#include "watching.hpp"

int isohull::cli::run_program(int argc, char** argv) {
  prepare_process();
  const Parsed parsed = parse(argc, argv);
  if (!parsed.command) return parsed.exit_status;
  const auto run = [&command = *parsed.command] {
    return std::visit([](const auto& chosen) { return chosen.run(); }, command);
  };
  if (parsed.watch) keep_running(*parsed.watch, run);
  return exit_status_of(run);
}
