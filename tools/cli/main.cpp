// Exit status: 0 on success, 1 for bad input or a failed write, 2 for bad usage.
#include "command.hpp"

int main(int argc, char** argv) {
  using namespace isohull::cli;
  prepare_process();
  const Parsed parsed = parse(argc, argv);
  if (!parsed.command) return parsed.exit_status;
  return exit_status_of([&command = *parsed.command] {
    return std::visit([](const auto& chosen) { return chosen.run(); }, command);
  });
}
