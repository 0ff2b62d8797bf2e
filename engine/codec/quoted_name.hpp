#pragma once

#include <string>
#include <string_view>

namespace isohull::detail::wire {

/// A name from a file, for a message. All but printable ASCII is escaped, since the name may be any bytes.
inline std::string quoted_name(std::string_view name) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out(1, '"');
  for (const char byte : name) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '"' || byte == '\\') out += '\\';
    if (code >= ' ' && code <= '~') {
      out += byte;
    } else {
      out.append({'\\', 'x', digits[code / digits.size()], digits[code % digits.size()]});
    }
  }
  return out += '"';
}

}  // namespace isohull::detail::wire
