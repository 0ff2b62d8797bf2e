// The kinds of file that describe an atlas. All of this throws a Failure.
#pragma once

#include "pixels/sheets.hpp"

namespace isohull::detail {

/// Tells the kind from the text, unless the extension is .json. It gives at least one page.
std::vector<AtlasPage> read_atlas_file(const std::string& text, std::string_view extension);

/// The text format of libGDX and Spine, in its old or its new syntax.
std::vector<AtlasPage> read_libgdx_atlas(std::string_view text);
/// The XML of Starling and Sparrow.
AtlasPage read_starling_atlas(const std::string& text);

/// A coordinate or a size, rounded to whole px. Nothing if it is no number, or is out of range.
std::optional<int> atlas_pixels(std::string_view text);

}  // namespace isohull::detail
