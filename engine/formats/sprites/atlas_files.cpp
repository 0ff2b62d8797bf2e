#include "formats/sprites/atlas_files.hpp"

#include <cmath>

#include "geometry/failure.hpp"
#include "text/atlas_document.hpp"

namespace isohull::detail {

std::vector<AtlasPage> read_atlas_file(const std::string& text, std::string_view extension) {
  const std::size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");  // Blanks, or a byte-order mark.
  if (start == text.npos) fail(ErrorCode::corrupt, "the file is empty");
  const std::string_view rest = std::string_view(text).substr(start);
  if (extension == ".json" || rest.starts_with('{') || rest.starts_with("//") || rest.starts_with("/*"))
    return read_atlas(*parse_atlas(text));
  // Adobe Animate saves its XML as UTF-16.
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  if (is_utf16 && extension != ".xml") fail(ErrorCode::corrupt, "the file is UTF-16; save it as UTF-8");
  if (!is_utf16 && text.find('\0') != text.npos)
    fail(ErrorCode::corrupt, "it is not UTF-8 JSON, XML or other text, so it is not an atlas");
  if (!is_utf16 && !rest.starts_with('<')) return read_libgdx_atlas(text);
  std::vector<AtlasPage> pages;
  pages.push_back(read_starling_atlas(text));
  return pages;
}

std::optional<int> atlas_pixels(std::string_view text) {
  const std::optional<double> number = decimal_of(text);
  if (!number || !(std::abs(*number) <= max_field_side)) return std::nullopt;
  return static_cast<int>(std::lround(*number));
}

}  // namespace isohull::detail
