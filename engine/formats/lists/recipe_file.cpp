// Recipes as JSON, with their pictures in files.
#include "geometry/failure.hpp"
#include "isohull/io.hpp"
#include "isohull/world_picture.hpp"
#include "platform/file.hpp"
#include "recipe/source.hpp"
#include "text/recipe_document.hpp"

namespace isohull {

using namespace detail;

Result<Recipe> parse_recipe(std::string_view json, const std::filesystem::path& folder) {
  return guarded([&] {
    std::optional<Image> latest;
    const auto load = [&](const std::string& name) -> Result<Colours> {
      Result<Image> image = read_image(folder / std::u8string(name.begin(), name.end()),
                                       {.max_pixels = recipe::most_picture_pixels, .keeps_colours = true});
      if (!image) return image.status();
      return colours_of(latest.emplace(*std::move(image)));
    };
    return compile_json(json, load);
  });
}

Result<Recipe> read_recipe(const std::filesystem::path& path) {
  const Result<std::string> json = read_whole_file(path);
  if (!json) return json.status();
  Result<Recipe> read = parse_recipe(*json, path.parent_path());
  if (!read) return in_file(path, read.status());
  return read;
}

}  // namespace isohull
