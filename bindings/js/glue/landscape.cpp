#include "landscape.hpp"

#include <algorithm>

#include "samples.hpp"
#include "value_document.hpp"

namespace isohull::js {
namespace {

Generator noise_of(Settings& landscape, int height) {
  NoiseOptions noise = require(noise_preset(as<std::string>(landscape["preset"], "mixed"), height));
  landscape.take("seed", noise.seed);
  landscape.take("surface", noise.surface);
  landscape.take("hill_height", noise.hill_height);
  landscape.take("hill_size", noise.hill_size);
  landscape.take("caves", noise.caves);
  landscape.take("cave_size", noise.cave_size);
  landscape.take("islands", noise.islands);
  landscape.take("island_size", noise.island_size);
  return require(noise_generator(noise));
}

Recipe recipe_of(Value json, Value pictures) {
  if (json.kind() != Kind::object) json.refuse("must be an object, such as JSON.parse gives");
  const std::vector<std::string> names = pictures.is_missing() ? std::vector<std::string>() : pictures.keys();
  std::optional<Picture> latest;
  const auto find = [&](const std::string& name) -> Result<Colours> {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return Status(ErrorCode::invalid_argument, "pictures has no \"" + name + "\"");
    return latest.emplace(pictures.values().at(static_cast<std::size_t>(found - names.begin()))).view();
  };
  return require(Recipe::from_document(ValueDocument(json), find));
}

}  // namespace

Landscape landscape_of(Value given) {
  Settings settings(given);
  Landscape landscape{.bounds = {as(settings["x"], 0), as(settings["y"], 0), as<int>(settings["width"]),
                                 as<int>(settings["height"])},
                      .generator = {}};
  if (const Value json = settings["recipe"]; json.is_missing()) {
    landscape.generator = noise_of(settings, landscape.bounds.height);
  } else {
    const Recipe recipe = recipe_of(json, settings["pictures"]);
    landscape.generator = require(recipe_generator(recipe, as<std::uint64_t>(settings["seed"], 0)));
  }
  settings.refuse_others();
  return landscape;
}

}  // namespace isohull::js
