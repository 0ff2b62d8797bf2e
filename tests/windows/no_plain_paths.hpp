// Put before every file of the program. MinGW reads a plain string as Latin-1 when it makes a path of it, so
// here that does not compile. Use path_of, from tools/cli/paths.hpp.
#pragma once

#include <filesystem>

template <>
std::filesystem::path::path(const std::string&, format) = delete;
template <>
std::filesystem::path::path(const std::string_view&, format) = delete;
template <>
std::filesystem::path& std::filesystem::path::operator/=(const std::string&) = delete;
template <>
std::filesystem::path& std::filesystem::path::operator+=(const std::string&) = delete;
