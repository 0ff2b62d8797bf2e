// Reading JSON, whether a program wrote it or a person. All of this throws a Failure that names what is
// wrong.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "isohull/point.hpp"

namespace isohull::detail {

/// Takes a byte-order mark and comments, and refuses nesting past `max_nesting`. `text` starts at line
/// `first_line` of its file. The parser sorts an object's keys, so `key_order` gets those of the outermost
/// object's member `ordered_member` as they were written.
nlohmann::json parse_json_file(std::string_view text, std::string_view ordered_member = {},
                               std::vector<std::string>* key_order = nullptr, std::size_t first_line = 1);

/// Refuses an object that has a key twice, of which the parser would keep only the last.
void require_unique_keys(std::string_view text);

/// The line of a key of the outermost object, or of an element of its list. `text` must be valid JSON.
std::size_t line_of(std::string_view text, std::string_view key,
                    std::optional<std::size_t> element = std::nullopt);

/// The line of each element of the outermost list. `text` must be valid JSON.
std::vector<std::size_t> lines_of_elements(std::string_view text);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const nlohmann::json& value);

/// All of the text as a finite decimal number, whatever the locale. Anything else gives none.
std::optional<double> number_in_text(std::string_view text);

/// [x, y], with or without more numbers after those, or {"x": x, "y": y}. Anything else gives none.
std::optional<Point> point_of(const nlohmann::json& value);

/// Hands out the members of an object, which must outlive it. Numbers may be written as text, as in XML.
class Members {
 public:
  /// `what` names the object in messages.
  Members(const nlohmann::json& object, std::string what);

  bool has(const std::string& key) const { return object_->contains(key); }
  const nlohmann::json& any(const std::string& key) const;
  Members object(const std::string& key) const;
  /// Empty if it is missing.
  const nlohmann::json& list(const std::string& key) const;
  /// Empty if it is missing.
  std::string text(const std::string& key) const;
  double number(const std::string& key, double if_missing) const;
  bool flag(const std::string& key, bool if_missing) const { return number(key, if_missing ? 1 : 0) != 0; }
  /// From `least` to `most`. Without `if_missing`, it must be there.
  int whole(const std::string& key, int least, int most, std::optional<int> if_missing = std::nullopt) const;

  [[noreturn]] void refuse(const std::string& problem) const;

 private:
  [[noreturn]] void refuse(const std::string& key, const std::string& problem) const;

  const nlohmann::json* object_;
  std::string what_;
};

}  // namespace isohull::detail
