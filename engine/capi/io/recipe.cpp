#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_recipe_read(const char* path, IsohullRecipe** recipe) {
  return create(recipe, [&] { return IsohullRecipe{require(read_recipe(to_path(path)))}; });
}
