// Flags that several commands take. Only arguments.cpp includes this, because CLI11 is slow to compile.
#pragma once

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <map>
#include <sstream>

#include "command.hpp"
#include "option_flags.hpp"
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

inline CLI::Option* add_size(CLI::App& app, int& width, int& height, const std::string& help) {
  const auto take = [&width, &height](const std::vector<int>& size) {
    width = size[0];
    height = size[1];
    if (std::min(width, height) < 1) throw CLI::ValidationError("--size", "it must be at least 1x1");
  };
  return add_numbers(app, "--size", "WxH", take, help);
}

inline void add_region(CLI::App& app, std::optional<Rect>& region, const std::string& help) {
  const auto take = [&region](const std::vector<int>& rect) {
    if (std::min(rect[2], rect[3]) < 1)
      throw CLI::ValidationError("--region", "its width and height must be at least 1");
    region = Rect{rect[0], rect[1], rect[2], rect[3]};
  };
  add_numbers(app, "--region", "X,Y,W,H", take, help);
}

inline void require_extension(const std::string& path, const std::vector<std::string>& known) {
  const std::string extension = format_of(path);
  if (extension.empty() || std::ranges::find(known, extension) != known.end()) return;
  throw CLI::ValidationError("cannot write " + extension + " files; use " +
                             fmt::to_string(fmt::join(known, ", ")));
}

inline void add_outputs(CLI::App& app, std::vector<std::string>& outputs, const std::string& what) {
  app.add_option("-o,--output", outputs, what + "; may be repeated (default: JSON to stdout)")
      ->allow_extra_args(false)
      ->default_str("");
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

inline void add_bake_flags(CLI::App& app, BakeCommand& command) {
  ImageOptions& reading = command.image_options;
  add_choice(app, "--channel", reading.channel,
             {Channel::automatic, Channel::alpha, Channel::luma, Channel::red, Channel::green, Channel::blue},
             "auto takes alpha if any pixel is not opaque, else luma");
  add_size(app, reading.raw_width, reading.raw_height, "The size of raw samples, such as .raw, .r16 or .f32");
  add_geometry_flags(app, command.options);
  add_engine_flags(app, command.engine_options);
  add_repeat(app, command.repeat);
  app.add_option("--max-pixels", reading.max_pixels, "Refuse larger images")
      ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 44).description(""));
}

}  // namespace isohull::cli
