// Reading JSON that people type, so that a mistake can be named by its line and key.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "isohull/point.hpp"

namespace isohull::cli {

/// Throws a `StatusError` for a file whose content is wrong.
[[noreturn]] void refuse_input(std::string problem);

/// With CRLF and CR turned into LF.
std::string with_plain_line_ends(std::string text);

/// Takes a byte-order mark and comments. `text` starts at line `first_line` of its file. It may
/// `refuse_input`.
nlohmann::json parse_json(const std::string& text, std::size_t first_line = 1);

/// The line of a key of the outermost object, or of an element of its list. `text` must be valid.
std::size_t line_of(const std::string& text, const std::string& key,
                    std::optional<std::size_t> element = std::nullopt);

/// [x, y], with or without more numbers after those, or {"x": x, "y": y}.
bool is_point(const nlohmann::json& value);
Point to_point(const nlohmann::json& point);

}  // namespace isohull::cli
