// The paths on the command line, where "-" stands for a standard stream.
#pragma once

#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>

#include "isohull/status.hpp"

namespace isohull::cli {

/// PhysicsEditor's JSON has no extension of its own.
inline constexpr const char* matter_format = ".matter.json";

/// The extension in lower case, with its dot.
inline std::string format_of(const std::string& path) {
  if (boost::to_lower_copy(path).ends_with(matter_format)) return matter_format;
  return boost::to_lower_copy(std::filesystem::path(path).extension().string());
}

inline bool is_picture(const std::string& path) {
  return format_of(path) == ".svg" || format_of(path) == ".png";
}

/// The same failure, with the name of the input in front.
inline Status in_input(const std::string& path, const Status& failure) {
  return {failure.code(), (path == "-" ? "standard input" : path) + ": " + failure.message()};
}

}  // namespace isohull::cli
