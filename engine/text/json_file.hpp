// Reading the JSON that other programs write. All of this throws a Failure that names what is wrong.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace isohull::detail {

/// It refuses nesting past `max_nesting`. The parser sorts an object's keys, so `key_order` gets those of the
/// outermost object's member `ordered_member` as they were written.
nlohmann::json parse_json_file(const std::string& text, std::string_view ordered_member = {},
                               std::vector<std::string>* key_order = nullptr);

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
  const nlohmann::json* object_;
  std::string what_;
};

}  // namespace isohull::detail
