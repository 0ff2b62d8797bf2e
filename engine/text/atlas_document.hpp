// Shows the JSON of an atlas or a recipe to the library's rules for those.
#pragma once

#include <memory>

#include "isohull/sheets.hpp"

namespace isohull::detail {

/// Throws a Failure that names the line of a mistake.
std::unique_ptr<Document> parse_atlas(const std::string& text);

}  // namespace isohull::detail
