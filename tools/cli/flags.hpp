// Flags that several commands take. Only arguments.cpp includes this and the other files of flags, because
// CLI11 is slow to compile.
#pragma once

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <map>
#include <sstream>

#include "command.hpp"
#include "option_flags.hpp"
#include "output_names.hpp"
#include "paths.hpp"

namespace isohull::cli {

template <class Enum>
void add_choice(CLI::App& app, const std::string& flag, Enum& target, std::initializer_list<Enum> choices,
                const std::string& help) {
  std::vector<std::string> names;
  std::map<std::string, Enum> by_name;
  for (const Enum choice : choices) by_name[names.emplace_back(name(choice))] = choice;
  app.add_option_function<std::string>(
         flag, [&target, by_name](const std::string& chosen) { target = by_name.at(chosen); }, help)
      ->check(CLI::IsMember(names))
      ->default_str("auto");
}

/// A flag whose value is whole numbers between separators, in a form such as "WxH".
template <class Take>
CLI::Option* add_numbers(CLI::App& app, const std::string& flag, const std::string& form, const Take& take,
                         const std::string& help) {
  const auto parse = [=](std::string text) {
    std::erase(text, ' ');
    const char separator = form[1];
    std::ranges::replace(text, 'X', 'x');
    std::istringstream parts(text + separator);
    std::vector<int> numbers;
    bool is_right = true;
    for (std::string part; std::getline(parts, part, separator);) {
      const auto [end, error] =
          std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
      is_right &= error == std::errc() && end == part.data() + part.size();
    }
    if (!is_right || 2 * numbers.size() != form.size() + 1)
      throw CLI::ValidationError(flag, "expected whole numbers as " + form + ", not " + text);
    take(numbers);
  };
  return app.add_option_function<std::string>(flag, parse, help)->type_name(form);
}

inline CLI::Option* add_size(CLI::App& app, int& width, int& height, const std::string& help,
                             const char* flag = "--size") {
  const auto take = [&width, &height, flag](const std::vector<int>& size) {
    width = size[0];
    height = size[1];
    if (std::min(width, height) < 1) throw CLI::ValidationError(flag, "it must be at least 1x1");
  };
  return add_numbers(app, flag, "WxH", take, help);
}

inline void add_region(CLI::App& app, std::optional<Rect>& region, const std::string& help,
                       const char* flag = "--region") {
  const auto take = [&region, flag](const std::vector<int>& rect) {
    if (std::min(rect[2], rect[3]) < 1)
      throw CLI::ValidationError(flag, "its width and height must be at least 1");
    region = Rect{rect[0], rect[1], rect[2], rect[3]};
  };
  add_numbers(app, flag, "X,Y,W,H", take, help);
}

inline void require_extension(const std::string& path, const std::vector<std::string>& known) {
  const std::string extension = format_of(path);
  if (extension.empty() || std::ranges::find(known, extension) != known.end()) return;
  throw CLI::ValidationError("cannot write " + extension + " files; use " +
                             fmt::to_string(fmt::join(known, ", ")));
}

inline void add_output_files(CLI::App& app, std::vector<std::string>& outputs, const std::string& what) {
  app.add_option("-o,--output", outputs, what + "; may be repeated (default: -, which is standard output)")
      ->allow_extra_args(false)
      ->default_str("");
}

inline void set_format_of_standard_output(std::string format, std::vector<std::string>& outputs) {
  format.erase(0, format.find_first_not_of('.'));
  const std::string name = "-." + in_lower_case(format);
  if (!is_standard_output(name) || format_of(name) == ".ihw")
    throw CLI::ValidationError("cannot write " + format + " to standard output");
  if (outputs.empty()) outputs.emplace_back("-");
  if (std::ranges::count(outputs, "-") == 0)
    throw CLI::ValidationError("--format is for -o -; a file's format is that of its extension");
  std::ranges::replace(outputs, std::string("-"), name);
}

/// CLI11 takes flags in the order of their declarations, so --format finds the outputs already read.
inline void add_outputs(CLI::App& app, std::vector<std::string>& outputs, const std::string& what) {
  add_output_files(app, outputs, what);
  app.add_option_function<std::string>(
      "--format", [&outputs](const std::string& format) { set_format_of_standard_output(format, outputs); },
      "The extension of the format for standard output (default: json)");
}

using Finish = std::function<Command()>;

inline std::vector<std::string> shape_formats_and(const std::vector<std::string>& more = {}) {
  std::vector<std::string> formats{".json", ".svg",     ".png",  ".tmx",
                                   ".tmj",  ".geojson", ".tscn", matter_format};
  formats.insert(formats.end(), more.begin(), more.end());
  return formats;
}

inline void require_apart(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
  if (const std::string clash = Inputs(inputs).clash_with(outputs); !clash.empty())
    throw CLI::ValidationError(clash);
}

inline void require_outputs(const std::vector<std::string>& outputs,
                            const std::vector<std::string>& formats) {
  for (const std::string& output : outputs) require_extension(output, formats);
}

/// The library's messages start with the option's member, which here becomes its flag.
inline void require_valid(const Status& status) {
  if (status) return;
  std::string message = status.message();
  std::ranges::replace(message, '_', '-');
  throw CLI::ValidationError(message.insert(0, "--"));
}

/// Left to itself, CLI11 reads an empty value, such as an unset shell variable, as 0, and 010 as 8.
inline void read_numbers_as_typed(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_expected_min() == 0) continue;
    const bool is_whole = option->get_type_name().find("INT") != std::string::npos;
    option->transform([is_whole](std::string value) {
      if (value.empty()) throw CLI::ValidationError("the value is empty");
      if (is_whole) value.erase(0, std::min(value.find_first_not_of('0'), value.size() - 1));
      return value;
    });
  }
}

inline void add_engine_flags(CLI::App& app, EngineOptions& options) {
  app.add_option("--threads", options.threads, "0 uses every core")->check(CLI::Range(0, 1024));
  add_choice(app, "--isa", options.isa,
             {Isa::automatic, Isa::scalar, Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon},
             "The instruction set; all give the same result");
}

inline void add_repeat(CLI::App& app, int& repeat) {
  app.add_option("--repeat", repeat, "Do the work this many times, for profiling")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
}

}  // namespace isohull::cli
