#include "text/recipe_document.hpp"

#include "geometry/failure.hpp"
#include "isohull/recipe_json.hpp"
#include "text/atlas_document.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {

Recipe compile_json(std::string_view source, const Recipe::Pictures& pictures) {
  constexpr std::size_t longest_json = 16 << 20;
  if (source.size() > longest_json) fail(ErrorCode::too_large, "a recipe's JSON may have at most 16 MiB");
  const std::unique_ptr<Document> document = parse_atlas(std::string(source));
  require_unique_keys(source);
  return require(Recipe::from_document(*document, pictures));
}

}  // namespace isohull::detail

namespace isohull {

Result<Recipe> recipe_from_json(std::string_view json, const Recipe::Pictures& pictures) {
  return detail::guarded([&] { return detail::compile_json(json, pictures); });
}

}  // namespace isohull
