#include "text/quoting.hpp"

#include <algorithm>

#include "text/json_file.hpp"

namespace isohull::detail {

std::string json_string(std::string_view text) { return json_text(text); }

std::string valid_utf8(std::string_view text) {
  constexpr unsigned char last_ascii = 127;
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte <= last_ascii; }))
    return std::string(text);
  return parse_json_file(json_string(text));
}

std::string xml_text(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string escaped;
  for (const char byte : valid) {
    if (std::string_view("&<>\"\t\n\r").find(byte) != std::string_view::npos) {
      escaped.append("&#").append(std::to_string(int{byte})).append(";");
    } else if (static_cast<unsigned char>(byte) < ' ') {
      escaped += "\xef\xbf\xbd";
    } else {
      escaped += byte;
      if (escaped.ends_with("\xef\xbf\xbe") || escaped.ends_with("\xef\xbf\xbf")) escaped.back() = '\xbd';
    }
  }
  return escaped;
}

}  // namespace isohull::detail
