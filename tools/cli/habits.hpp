// What users expect of any command line: help, suggestions, --quiet and --watch.
#pragma once

#include "flags.hpp"
#include "suggestions.hpp"

namespace isohull::cli {

/// Last first, as CLI11 takes them. `help COMMAND` becomes `COMMAND --help`.
inline std::vector<std::string> arguments_of(int argc, char** argv) {
  std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  std::ranges::reverse(arguments);
  return arguments;
}

/// A sentence for each command or flag that is not known, with what it may stand for.
inline std::string name_unknown_words(const CLI::App& program) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  const CLI::App& app = chosen.empty() ? program : *chosen[0];
  std::vector<std::string> commands{"help"};
  for (const CLI::App* command : program.get_subcommands({})) commands.push_back(command->get_name());
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  std::string text;
  for (const std::string& given : app.remaining()) {
    const bool is_flag = given.starts_with('-') && given.find_first_not_of('-') != given.npos;
    if (!is_flag && !chosen.empty()) continue;
    const std::string word = is_flag ? given.substr(0, given.find('=')) : given;
    const std::optional<std::string> meant = likely_meant(word, is_flag ? flags : commands);
    text += fmt::format("{} is not {} of {}{}\n", word, is_flag ? "an option" : "a command", app.get_name(),
                        meant ? "; did you mean " + *meant + "?" : "");
    if (!is_flag) break;
  }
  return text;
}

inline void add_quiet_flag(CLI::App& app) {
  app.add_flag_callback("-q,--quiet", keep_quiet, "Print only errors and warnings");
}

inline void add_watch_flag(CLI::App& app) {
  app.add_flag("--watch")->description("Run again whenever an input is saved");
}

/// Call it once the command line is parsed.
inline std::optional<Watch> watch_of(const CLI::App& app) {
  const CLI::Option* flag = app.get_option_no_throw("--watch");
  if (flag == nullptr || flag->count() == 0) return std::nullopt;
  Watch watch{{}, app.get_option("--output")->results()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_positional()) watch.inputs = option->results();
    if (!option->check_lname("output") && std::ranges::count(option->results(), "-") > 0)
      throw CLI::ValidationError("--watch needs files, because standard input cannot be read again");
  }
  return watch;
}

}  // namespace isohull::cli
