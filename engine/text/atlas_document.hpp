// Shows the JSON of an atlas to the library's rule for atlases.
#pragma once

#include <memory>

#include "isohull/sheets.hpp"

namespace isohull::detail {

/// Throws a Failure that names the line of a mistake.
std::unique_ptr<Document> parse_atlas(const std::string& text);

}  // namespace isohull::detail
