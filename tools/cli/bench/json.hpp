// Reading and writing the JSON of suites, jobs and results. What is wrong is thrown as a `StatusError`.
#pragma once

#include <string>
#include <vector>

#include "isohull/detail/json_string.hpp"
#include "isohull/detail/json_value.hpp"

namespace isohull::cli::bench {

using detail::json_string;
using Json = detail::JsonValue;
using Kind = Json::Kind;
using Words = std::vector<std::string>;

[[noreturn]] void refuse(const std::string& problem);

Json read_json(const std::string& path);

/// A member that must be there, and of that kind.
const Json& member(const Json& object, const std::string& key, Kind kind);
/// One that is empty or 0 if it is missing.
const Json& optional_member(const Json& object, const std::string& key, Kind kind);

std::string joined(const Words& words, std::string_view between);
std::string json_list(const Words& texts);

}  // namespace isohull::cli::bench
