/// @file
/// Generators that are written as data. See docs/recipes.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "isohull/colours.hpp"
#include "isohull/status.hpp"

namespace isohull {

class Document;

namespace detail {
struct RecipeData;
}

/// A recipe that has been checked and compiled, for `recipe_generator`. It never changes, so copies are cheap
/// and any number of threads may use it at once. For JSON text and files, see `read_recipe` in io.hpp.
class Recipe {
 public:
  /// Gives the picture that a recipe names. The pixels must stay valid until it is next called.
  using Pictures = std::function<Result<Colours>(const std::string& name)>;

  /// Compiles JSON that is already parsed; sheets.hpp has `Document`. A mistake gives
  /// `ErrorCode::invalid_argument`, and a recipe past a limit `ErrorCode::too_large`. The message names the
  /// place in the recipe.
  static Result<Recipe> from_document(const Document& document, const Pictures& pictures = {});

  /// Portable bytes that hold all of it, with its pictures. They do not depend on the order of its keys, or
  /// on its notes. docs/formats.md has the format.
  std::span<const std::byte> bytes() const;
  /// Reads what `bytes` gave. Damaged bytes give `ErrorCode::corrupt`, and those of a newer format
  /// `ErrorCode::unsupported`.
  static Result<Recipe> decode(std::span<const std::byte> bytes);

  /// In the recipe's order. There is at least one.
  std::span<const NamedMaterial> materials() const;

 private:
  friend struct detail::RecipeData;
  explicit Recipe(std::shared_ptr<const detail::RecipeData> data) : data_(std::move(data)) {}
  std::shared_ptr<const detail::RecipeData> data_;
};

}  // namespace isohull
