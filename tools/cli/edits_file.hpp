// Edits as JSON lines. docs/formats.md has the format.
#pragma once

#include <string>
#include <vector>

#include "isohull/edit.hpp"

namespace isohull::cli {

/// A mistake is named by its line and key. Stamps are found relative to the file.
Result<std::vector<Edit>> read_edits(const std::string& path);

}  // namespace isohull::cli
