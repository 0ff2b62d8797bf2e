#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

IsohullNoise from_noise(const NoiseOptions& noise) {
  return {0,           noise.surface,   noise.hill_height, noise.hill_size,
          noise.caves, noise.cave_size, noise.islands,     noise.island_size};
}

NoiseOptions to_noise(const IsohullNoise* noise) {
  const IsohullNoise in = read_struct(noise, "generator->noise");
  return {0, in.surface, in.hill_height, in.hill_size, in.caves, in.cave_size, in.islands, in.island_size};
}

Generator given_generator(const IsohullGenerator* generator, const IsohullRect* bounds) {
  return to_generator(&given(generator, "generator"), given_rect(bounds, "bounds"));
}

}  // namespace

Generator capi::own_generator(const IsohullGenerator* generator) {
  if (generator == nullptr) return {};
  const IsohullGenerator in = read_struct(generator, "generator");
  if (in.fill == nullptr && in.recipe != nullptr)
    return require(recipe_generator(in.recipe->recipe, in.seed, to_isa(in.isa)));
  if (in.fill == nullptr) return {};
  const auto fill = [callback = in.fill, user = in.user](Rect area, std::span<std::uint8_t> samples,
                                                         std::span<std::uint8_t> materials) {
    const IsohullRect rect = from_rect(area);
    const std::int32_t result = callback(user, &rect, samples.data(), materials.data());
    return result == 0 ? Status()
                       : Status(ErrorCode::cancelled, "the generator returned " + std::to_string(result));
  };
  return {&given(in.name, "generator->name"), fill};
}

Generator capi::to_generator(const IsohullGenerator* generator, Rect bounds) {
  if (generator == nullptr) return {};
  const IsohullGenerator in = read_struct(generator, "generator");
  if (in.fill != nullptr || in.recipe != nullptr) return own_generator(generator);
  const char* const preset = in.name != nullptr ? in.name : "mixed";
  NoiseOptions noise =
      in.noise != nullptr ? to_noise(in.noise) : require(noise_preset(preset, bounds.height));
  noise.seed = in.seed;
  return require(noise_generator(noise, to_isa(in.isa)));
}

void isohull_noise_init(IsohullNoise* noise, size_t size) { init_struct(noise, size, from_noise({})); }

IsohullStatus isohull_noise_preset(const char* name, int32_t height, IsohullNoise* noise) {
  return call(
      [&] { write_struct(noise, "noise", from_noise(require(noise_preset(&given(name, "name"), height)))); });
}

IsohullStatus isohull_generator_name(const IsohullGenerator* generator, const IsohullRect* bounds,
                                     IsohullBytes** name) {
  return give_bytes(name, [&] { return given_generator(generator, bounds).name; });
}

IsohullStatus isohull_generator_fill(const IsohullGenerator* generator, const IsohullRect* bounds,
                                     const IsohullRect* area, uint8_t* samples, uint8_t* materials,
                                     size_t room) {
  return call([&] {
    const Generator chosen = given_generator(generator, bounds);
    const Rect rect = given_rect(area, "area");
    const std::span out = given(samples, samples_in(rect, room), "samples");
    std::vector<std::uint8_t> made_materials(out.size());
    require(chosen.fill(rect, out, made_materials));
    if (materials != nullptr) std::ranges::copy(made_materials, materials);
  });
}

IsohullStatus isohull_source_from_generator(const IsohullGenerator* generator, const IsohullRect* bounds,
                                            const IsohullOptions* options, IsohullSource** source) {
  return create(source, [&] {
    return make_source(std::make_shared<GeneratedTiles>(to_world_options(bounds, options),
                                                        given_generator(generator, bounds)));
  });
}
