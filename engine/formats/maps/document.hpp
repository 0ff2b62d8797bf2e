// Tiled saves maps and tilesets in XML or in JSON. One reader serves both, because XML is first put in the
// shape of the JSON. All of this throws a Failure.
#pragma once

#include <filesystem>

#include "formats/write/tiled.hpp"
#include "text/json_file.hpp"
#include "text/xml_file.hpp"

namespace isohull::detail {

TiledFormat format_of_document(std::string_view content);

/// Of XML it keeps only what says where the solid is, and leaves numbers, points and CSV as text.
nlohmann::json parse_tiled_document(const std::string& content);
/// Its errors name the file.
nlohmann::json read_tiled_document(const std::filesystem::path& file);

}  // namespace isohull::detail
