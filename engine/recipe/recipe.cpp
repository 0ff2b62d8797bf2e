#include "recipe/compiler.hpp"
#include "tiles/bytes.hpp"

namespace isohull {

using namespace detail;

Result<Recipe> Recipe::from_document(const Document& document, const Pictures& pictures) {
  return guarded([&] {
    recipe::Source source{recipe::tree_of(document)};
    recipe::Program program = recipe::compile(source, pictures);
    return Recipe(std::make_shared<RecipeData>(RecipeData{recipe::encode(source), std::move(program)}));
  });
}

Result<Recipe> Recipe::decode(std::span<const std::byte> bytes) {
  Result<Recipe> decoded = guarded([&] {
    const std::string_view text = wire::as_text(bytes);
    recipe::Source source = recipe::decode(text);
    return Recipe(std::make_shared<RecipeData>(RecipeData{std::string(text), recipe::compile(source, {})}));
  });
  // Whole bytes were a good recipe when they were written, so this release must lack a node or a key.
  if (decoded.status().code() == ErrorCode::invalid_argument ||
      decoded.status().code() == ErrorCode::too_large)
    return Status(ErrorCode::unsupported, "the recipe needs a newer isohull: " + decoded.status().message());
  return decoded;
}

std::span<const std::byte> Recipe::bytes() const { return std::as_bytes(std::span(data_->bytes)); }
std::span<const NamedMaterial> Recipe::materials() const { return data_->program.materials; }

}  // namespace isohull
