// The flags of isohull bench, as arguments.cpp has those of the other commands.
#pragma once

#include "flags.hpp"

namespace isohull::cli {

inline Finish declare_bench(CLI::App& app) {
  constexpr int most_repetitions = 1000;
  auto command = std::make_shared<BenchCommand>();
  app.add_option("SUITE", command->suite, "A .json file that lists the cases")->required();
  app.add_option("-o,--output", command->outputs,
                 "A result in .json, or a report in .md or .html; may be repeated")
      ->allow_extra_args(false)
      ->default_str("");
  CLI::Option* const against = app.add_option("--against", command->against,
                                              "Compare with this result, or with the latest in this folder");
  CLI::Option* const program = app.add_option("--against-program", command->against_program,
                                              "Compare with another isohull, taking turns with it")
                                   ->excludes(against);
  app.add_option("--baseline-output", command->baseline_output, "A .json file for that program's result")
      ->needs(program);
  app.add_option("--history", command->history,
                 "Add the result to this folder, and chart those that it holds");
  app.add_option("--label", command->label, "A name for this run in the reports, such as its commit");
  app.add_option("--filter", command->filter, "Run only the cases that match")->type_name("REGEX");
  app.add_option_function<std::string>(
         "--accept-hashes", [command](const std::string& names) { command->accepted_hashes = names; },
         "The cases whose shapes are meant to change; . accepts all")
      ->type_name("REGEX");
  CLI::Option* const counts = app.add_flag_callback(
      "--instructions", [command] { command->instructions = true; }, "Need valgrind, and compare no times");
  app.add_flag_callback(
         "--no-instructions", [command] { command->instructions = false; },
         "Do not use valgrind, even if it is present")
      ->excludes(counts);
  app.add_option_function<double>(
      "--threshold", [command](double percent) { command->threshold = percent; },
      "The slowdown that is allowed, in percent (default: 2 for instructions, 5 for times)");
  app.add_option("--repetitions", command->repetitions, "How many processes time each case")
      ->check(CLI::Range(1, most_repetitions).description(""));
  app.add_flag("--worker", command->is_worker)->group("");
  return [command] {
    for (const std::string& output : command->outputs) {
      if (format_of(output).empty()) throw CLI::ValidationError("-o needs a .json, .md or .html file");
    }
    require_outputs(command->outputs, {".json", ".md", ".html"});
    require_extension(command->baseline_output, {".json"});
    if (!(command->threshold.value_or(0) >= 0)) throw CLI::ValidationError("--threshold must be at least 0");
    return *command;
  };
}

}  // namespace isohull::cli
