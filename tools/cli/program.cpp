#include "program.hpp"

#include "command.hpp"

int isohull::cli::run_program(int argc, char** argv) {
  prepare_process();
  const Parsed parsed = parse(argc, argv);
  if (!parsed.command) return parsed.exit_status;
  return exit_status_of([&command = *parsed.command] {
    return std::visit([](const auto& chosen) { return chosen.run(); }, command);
  });
}
