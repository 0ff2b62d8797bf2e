// Users' text, such as a file's name, made safe to write into a document. Bytes that are not UTF-8 become
// U+FFFD.
#pragma once

#include <string>
#include <unordered_map>

namespace isohull::detail {

std::string valid_utf8(std::string_view text);

/// With its quotes.
std::string json_string(std::string_view text);

/// For an attribute in double quotes. Characters that XML cannot hold become U+FFFD too.
std::string xml_text(std::string_view text);

class UniqueNames {
 public:
  /// The name, or if it was taken before, the name with -2, -3 and so on after it.
  std::string take(const std::string& wanted);

 private:
  /// For each name that is taken, the last number that was tried after it.
  std::unordered_map<std::string, int> last_number_;
};

}  // namespace isohull::detail
