// Generators, on one thread: whole world files with baking and compressing, and noise alone.
#include "isohull/world_file.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr int generated_width = 16384;
constexpr int generated_height = 4096;

void add_generated(const std::string& name, const Generator& generator, int top) {
  const auto body = [generator, top](benchmark::State& state) {
    const std::filesystem::path path = "generated.ihw";
    const WorldPlan plan{{{0, top, generated_width, generated_height}, {.pixels_per_meter = 32}}};
    Engine engine({.threads = 1});
    while (state.KeepRunning()) generate_world(engine, path, plan, generator).throw_if_failed();
    std::filesystem::remove(path);
  };
  add("generate_" + name + "/isohull", body);
}

/// Its values are 4 px apart, so it computes as many as a sixteenth of the samples.
void add_fractal() {
  add("fractal_of_5_octaves/isohull", [](benchmark::State& state) {
    constexpr int side = 128;
    const Generator generator =
        *recipe_generator(*parse_recipe(R"({"ground": {"type": "noise", "size": 256, "octaves": 5}})"));
    std::vector<std::uint8_t> samples(std::size_t{side} * side);
    while (state.KeepRunning()) {
      for (int y = 0; y < generated_height; y += side) {
        for (int x = 0; x < generated_width; x += side)
          generator.fill({x, y, side, side}, samples, {}).throw_if_failed();
      }
    }
  });
}

}  // namespace

void add_generators() {
  const auto bundled = [](const std::string& name) {
    return *recipe_generator(*read_recipe(ISOHULL_SOURCE_DIR "/assets/recipes/" + name + ".json"), 1);
  };
  NoiseOptions mixed = *noise_preset("mixed", generated_height);
  mixed.seed = 1;
  add_generated("mixed", *noise_generator(mixed), 0);
  add_generated("overworld", bundled("overworld"), 0);
  add_generated("asteroids", bundled("asteroids"), 0);
  add_generated("air", bundled("overworld"), -2 * generated_height);
  const Recipe hills = *parse_recipe(R"({
    "define": {"hills": {"type": "noise", "size": 800, "octaves": 5, "amplitude": 200}}, "ground": "y + hills",
    "materials": [{"name": "soil", "colour": "#753"}, {"name": "rock", "colour": "#777", "where": "ground > 90"}]})");
  add_generated("rock", *recipe_generator(hills, 1), generated_height);
  add_fractal();
}

}  // namespace isohull::bench
