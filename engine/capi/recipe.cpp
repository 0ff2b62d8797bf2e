#include "capi/handles.hpp"
#include "text/recipe_document.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_recipe_parse(const char* json, const IsohullRecipePicture* pictures,
                                   size_t picture_count, IsohullRecipe** recipe) {
  return create(recipe, [&] {
    const std::span listed = given(pictures, picture_count, "pictures");
    const auto load = [listed](const std::string& name) -> Result<Colours> {
      for (const IsohullRecipePicture& picture : listed) {
        if (name == &given(picture.name, "a picture's name"))
          return Colours{picture.rgba, picture.width, picture.height};
      }
      return Status(ErrorCode::invalid_argument, "the picture \"" + name + "\" was not given");
    };
    return IsohullRecipe{compile_json(&given(json, "json"), load)};
  });
}

IsohullStatus isohull_recipe_encode(const IsohullRecipe* recipe, IsohullBytes** bytes) {
  return give_bytes(bytes, [&] { return given(recipe, "recipe").recipe.bytes(); });
}

IsohullStatus isohull_recipe_decode(const void* bytes, size_t length, IsohullRecipe** recipe) {
  return create(recipe,
                [&] { return IsohullRecipe{require(Recipe::decode(given_bytes(bytes, length, "bytes")))}; });
}

void isohull_recipe_destroy(IsohullRecipe* recipe) { delete recipe; }

IsohullStatus isohull_recipe_materials(const IsohullRecipe* recipe, IsohullNamedMaterials** materials) {
  return give(materials, [&](Keeper& keeper) {
    const std::span listed = given(recipe, "recipe").recipe.materials();
    const auto convert = [&](const NamedMaterial& material) {
      return IsohullNamedMaterial{keeper.text(material.name), material.id, from_colour(material.colour)};
    };
    return IsohullNamedMaterials{keeper.array(listed, convert), listed.size()};
  });
}
