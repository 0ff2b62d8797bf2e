/// @file
/// Recipes from JSON text whose pictures a program supplies itself, as a game engine does. Link isohull::io
/// for this.
#pragma once

#include <string_view>

#include "isohull/recipe.hpp"

namespace isohull {

/// Compiles a recipe's JSON, which may have comments. Text that is not JSON gives `ErrorCode::corrupt`. It
/// can also fail as `Recipe::from_document` does.
Result<Recipe> recipe_from_json(std::string_view json, const Recipe::Pictures& pictures = {});

}  // namespace isohull
