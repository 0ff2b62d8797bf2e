// Users' text, such as a file's name, made safe to write into a document. Bytes that are not UTF-8 become
// U+FFFD.
#pragma once

#include <string>

#include "isohull/detail/json_string.hpp"

namespace isohull::detail {

std::string valid_utf8(std::string_view text);

/// For an attribute in double quotes. Characters that XML cannot hold become U+FFFD too.
std::string xml_text(std::string_view text);

}  // namespace isohull::detail
