// The paths on the command line, where "-" stands for a standard stream.
#pragma once

#include <algorithm>
#include <filesystem>
#include <span>
#include <vector>

#include "isohull/status.hpp"

namespace isohull::cli {

/// Arguments and the names in files are UTF-8. Always convert them with this: on Windows, MinGW takes the
/// bytes of a plain string for Latin-1.
inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

inline std::vector<std::filesystem::path> paths_of(const std::vector<std::string>& names) {
  std::vector<std::filesystem::path> paths(names.size());
  std::ranges::transform(names, paths.begin(), path_of);
  return paths;
}

inline std::vector<std::string> names_of(std::span<const std::filesystem::path> paths) {
  std::vector<std::string> names(paths.size());
  std::ranges::transform(paths, names.begin(),
                         [](const std::filesystem::path& path) { return path.string(); });
  return names;
}

/// Changes only the letters of ASCII.
inline std::string in_lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

/// PhysicsEditor's JSON has no extension of its own.
inline constexpr const char* matter_format = ".matter.json";

/// The extension in lower case, with its dot.
inline std::string format_of(const std::string& path) {
  if (in_lower_case(path).ends_with(matter_format)) return matter_format;
  return in_lower_case(path_of(path).extension().string());
}

/// Standard output is "-", followed by the extension of its format unless that is the default.
inline bool is_standard_output(const std::string& path) { return path == "-" + format_of(path); }

inline bool is_picture(const std::string& path) {
  return format_of(path) == ".svg" || format_of(path) == ".png";
}

/// The same failure, with the name of the input in front.
inline Status in_input(const std::string& path, const Status& failure) {
  return {failure.code(), (path == "-" ? "standard input" : path) + ": " + failure.message()};
}

}  // namespace isohull::cli
