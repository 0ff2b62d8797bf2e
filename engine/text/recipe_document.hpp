#pragma once

#include <string_view>

#include "isohull/recipe.hpp"

namespace isohull::detail {

/// Throws a Failure that names the line or the place of a mistake.
Recipe compile_json(std::string_view source, const Recipe::Pictures& pictures);

}  // namespace isohull::detail
