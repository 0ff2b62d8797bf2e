// Edits as JSON lines. docs/formats.md has the format.
#pragma once

#include <string>
#include <vector>

#include "isohull/edit.hpp"

namespace isohull::cli {

struct Edits {
  std::vector<Edit> list;
  /// The images that were read for them.
  std::vector<std::string> stamp_files;
};

/// `text` is the content of the file at `path`. A mistake is named by its line and key. Stamps are found
/// relative to the file.
Result<Edits> parse_edits(const std::string& path, const std::string& text);

}  // namespace isohull::cli
