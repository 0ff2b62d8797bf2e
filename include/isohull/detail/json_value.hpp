// For isohull's own program, which then need not compile a library for JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isohull/status.hpp"

namespace isohull::detail {

struct JsonValue {
  enum class Kind { null, flag, number, string, list, object };

  /// The member of an object, or null.
  const JsonValue* find(std::string_view member) const;
  /// On one line.
  std::string to_text() const;

  Kind kind = Kind::null;
  /// Its name in the object that holds it.
  std::string key;
  /// A string's content, or a flag or a number as JSON. A whole number has no fraction.
  std::string text;
  double number = 0;
  /// The elements of a list, or the members of an object in the order of their keys.
  std::vector<JsonValue> items;
};

/// Takes what the readers of all JSON files take. A mistake is named by its line.
Result<JsonValue> parse_json_value(std::string_view text);

}  // namespace isohull::detail
