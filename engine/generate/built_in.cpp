#include "generate/built_in.hpp"

#include <charconv>

#include "generate/noise_generator.hpp"
#include "geometry/digest.hpp"
#include "geometry/failure.hpp"
#include "recipe/cook.hpp"
#include "recipe/source.hpp"

namespace isohull::detail {
namespace {

std::string name_of_recipe(const Recipe& recipe, std::uint64_t seed) {
  std::string name = "isohull-recipe-" + std::to_string(recipe::format_version) + ' ';
  const std::uint64_t hash = digest(0, recipe.bytes());
  for (int shift = 60; shift >= 0; shift -= 4) name += "0123456789abcdef"[hash >> shift & 15];
  return name + " seed " + std::to_string(seed);
}

struct RecipeFill {
  Status operator()(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) const {
    return guarded([&] {
      require(check_fill(area, samples, materials));
      cook->fill(area, samples, materials);
    });
  }

  std::shared_ptr<const recipe::Cook> cook;
};

}  // namespace

std::optional<Tile> plain_tile_of(const Generator& generator, Rect area) {
  const RecipeFill* const fill = generator.fill.target<RecipeFill>();
  const std::optional<recipe::PlainGround> ground =
      fill != nullptr ? fill->cook->plain_ground(area) : std::nullopt;
  if (!ground) return std::nullopt;
  return Tile(ground->sample, ground->material);
}

const Kernels& kernels_for(Isa isa) {
  const Kernels* const kernels = find_kernels(isa);
  if (kernels == nullptr)
    fail(ErrorCode::unsupported, "this CPU or build cannot run " + std::string(name(isa)));
  return *kernels;
}

Status check_fill(Rect area, std::span<const std::uint8_t> samples, std::span<const std::uint8_t> materials) {
  const auto is_within_reach = [](int start, int length) {
    return length >= 0 && start >= -max_field_side && start <= max_field_side - length;
  };
  if (is_within_reach(area.x, area.width) && is_within_reach(area.y, area.height) &&
      std::ssize(samples) == std::int64_t{area.width} * area.height &&
      (materials.empty() || materials.size() == samples.size()))
    return {};
  return {ErrorCode::invalid_argument, "the area must lie within 4,194,304 px of 0, and match the samples"};
}

std::optional<std::uint64_t> seed_in_name(const std::string& name, const Recipe& recipe) {
  std::uint64_t seed = 0;
  std::from_chars(name.data() + (name.rfind(' ') + 1), name.data() + name.size(), seed);
  return name == name_of_recipe(recipe, seed) ? std::optional(seed) : std::nullopt;
}

std::optional<Generator> built_in_generator(const std::string& name, const std::optional<Recipe>& recipe) {
  if (const std::optional<NoiseOptions> noise = parse_noise_name(name))
    return require(noise_generator(*noise));
  if (!recipe) return std::nullopt;
  if (const std::optional<std::uint64_t> seed = seed_in_name(name, *recipe))
    return require(recipe_generator(*recipe, *seed));
  return std::nullopt;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Generator> recipe_generator(const Recipe& recipe, std::uint64_t seed, Isa isa) {
  return guarded([&] {
    const auto cook = std::make_shared<const recipe::Cook>(kernels_for(isa), recipe, seed);
    return Generator{name_of_recipe(recipe, seed), RecipeFill{cook}, recipe};
  });
}

}  // namespace isohull
