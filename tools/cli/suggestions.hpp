// Finds the word that a misspelt one was meant to be.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace isohull::cli {

/// The known word that takes the fewest slips of typing, if that is few, or else one that starts the same.
std::optional<std::string> likely_meant(const std::string& typed, const std::vector<std::string>& known);

}  // namespace isohull::cli
