// A flag for each row of the table of options. Its form follows from the member's type.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "isohull/option_table.hpp"

namespace isohull::cli {

inline std::string flag_of(const OptionRow& row) {
  std::string flag = std::string("--").append(row.name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

inline void add_option_flag(CLI::App& app, const OptionRow& row, bool& value) {
  app.add_flag(flag_of(row), value, std::string(row.help));
}

inline void add_option_flag(CLI::App& app, const OptionRow& row, int& value) {
  CLI::Option* flag = app.add_option(flag_of(row), value, std::string(row.help));
  if (row.range.zero_is_off) flag->default_str("");
}

inline void add_option_flag(CLI::App& app, const OptionRow& row, double& value) {
  CLI::Option* flag = app.add_option(flag_of(row), value, std::string(row.help));
  // A measure of 0 is more likely a slip than a wish to turn the option off, which leaving the flag out does.
  if (row.range.zero_is_off)
    flag->check(CLI::Range(row.range.least, row.range.most).description(""))->default_str("");
}

inline void add_option_flag(CLI::App& app, const OptionRow& row, std::optional<double>& value) {
  app.add_option_function<double>(
      flag_of(row), [&value](double given) { value = given; }, std::string(row.help));
}

inline void add_option_flag(CLI::App& app, const OptionRow& row, Emit& value) {
  static const std::map<std::string, Emit> lists(emit_names.begin(), emit_names.end());
  const auto add_lists = [&value](const std::vector<std::string>& names) {
    for (const std::string& list : names) value = value | lists.at(list);
  };
  app.add_option_function<std::vector<std::string>>(flag_of(row), add_lists, std::string(row.help))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(lists));
}

template <WordOption Enum>
void add_option_flag(CLI::App& app, const OptionRow& row, Enum& value) {
  static const std::vector<std::string> names(words_of(value).begin(), words_of(value).end());
  const auto choose = [&value](const std::string& chosen) {
    value = static_cast<Enum>(std::ranges::find(names, chosen) - names.begin());
  };
  app.add_option_function<std::string>(flag_of(row), choose, std::string(row.help))
      ->check(CLI::IsMember(names))
      ->default_str(names.at(static_cast<std::size_t>(value)));
}

/// `options` must last until the command line is parsed.
inline void add_geometry_flags(CLI::App& app, Options& options) {
  visit_options([&app](const OptionRow& row, auto& value) { add_option_flag(app, row, value); }, options);
}

}  // namespace isohull::cli
