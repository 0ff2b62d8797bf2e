// For isohull's own program, which then need not compile a library for JSON.
#pragma once

#include <string>
#include <string_view>

namespace isohull::detail {

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace isohull::detail
