#include <thread>

#include "recipe/compiler.hpp"
#include "recipe/evaluator.hpp"
#include "support/recipes.hpp"

namespace isohull::test {
namespace {

constexpr std::uint64_t pinned_seed = 2026;

struct PinnedRecipe {
  std::string name;
  std::string hash;
  Rect area;
  Recipe recipe;
};

std::vector<PinnedRecipe> pinned_recipes() {
  std::vector<PinnedRecipe> all;
  const RecipeJson pins = json_in_source("tests/portable/recipes.json");
  for (const RecipeJson& pin : pins["cases"]) {
    const std::array<int, 4> area = pin["area"];
    all.push_back({pin["name"],
                   pin["hash"],
                   {area[0], area[1], area[2], area[3]},
                   *compiled(pin.contains("file") ? json_in_source(pin["file"]) : pin["recipe"])});
  }
  return all;
}

TEST(Recipes, GivePinnedGroundWithEveryInstructionSet) {
  for (const auto& [title, pinned, area, recipe] : pinned_recipes()) {
    for (const Isa isa : available_isas()) {
      GeneratedTiles tiles({area}, *recipe_generator(*Recipe::decode(recipe.bytes()), pinned_seed, isa));
      World world = *World::from_source({area}, tiles);
      ASSERT_TRUE(world.load(area));
      EXPECT_EQ(world.state_hash(), std::stoull(pinned, nullptr, 16))
          << title << ' ' << name(isa) << " gives " << std::hex << world.state_hash();
    }
    const Cooked ground(*recipe_generator(recipe, pinned_seed), area);
    EXPECT_TRUE(std::ranges::min(ground.samples) <= 127 && std::ranges::max(ground.samples) > 127) << title;
  }
}

TEST(Recipes, EveryNodeAndEveryBundledRecipeIsPinned) {
  const std::string pins = json_in_source("tests/portable/recipes.json").dump();
  for (const detail::recipe::NodeType& type : detail::recipe::node_types())
    EXPECT_NE(pins.find("\"type\":\"" + std::string(type.name) + '"'), std::string::npos) << type.name;
  for (const auto& entry : std::filesystem::directory_iterator(ISOHULL_SOURCE_DIR "/assets/recipes")) {
    const bool is_pinned = pins.find(entry.path().filename().string()) != std::string::npos;
    EXPECT_TRUE(is_pinned || entry.is_directory()) << entry.path();
  }
}

// Small areas have tight bounds and large ones loose, so this also shows that no step is wrongly left out.
TEST(Recipes, AnyAreaAloneIsPartOfTheWhole) {
  scenes::Random random(26);
  for (const PinnedRecipe& pin : pinned_recipes()) {
    for (const int far : {0, max_field_side - 3000, 3000 - max_field_side}) {
      const Rect whole{pin.area.x + far + 1, pin.area.y + pin.area.height / 6, 400, 300};
      const std::uint64_t seed = random.next();
      const Cooked all(*recipe_generator(pin.recipe, seed), whole);
      const Generator other = *recipe_generator(pin.recipe, seed);
      for (int round = 0; round < 24; ++round) {
        const int most = round % 3 == 0 ? 150 : 12;
        const Rect area{whole.x + random.between(0, 250), whole.y + random.between(0, 150),
                        random.between(1, most), random.between(1, most)};
        const Cooked part(other, area);
        for (int y = area.y; y < area.y + area.height; ++y) {
          const std::size_t own = part.index(area.x, y);
          const std::size_t of_all = all.index(area.x, y);
          ASSERT_TRUE(
              std::equal(&part.samples[own], &part.samples[own] + area.width, &all.samples[of_all]) &&
              std::equal(&part.materials[own], &part.materials[own] + area.width, &all.materials[of_all]))
              << pin.name << " at " << area.x << ',' << y;
        }
      }
    }
  }
}

// A fill that straddles the districts of 512 px in which plain ground is found at one look gets no such help.
TEST(Recipes, PlainTilesAreWhatComputingThemGives) {
  const Generator generator = *recipe_generator(*compiled_text(R"({
    "define": {"hills": {"type": "noise", "size": 900, "amplitude": 90}}, "ground": "y + hills",
    "materials": [{"name": "a", "colour": "#000", "id": 4}, {"name": "b", "colour": "#000", "where": "ground > 1500"}],
    "structures": [{"picture": ["#"], "legend": {"#": "a"}, "scale": 60, "spacing": 128, "on": "air", "where": "y < -1050"}]})"));
  const WorldOptions options{{0, -2048, 1024, 5120}, {.tile = 16}};
  GeneratedTiles tiles(options, generator);
  for (int y = -2040; y < 3000; y += 16) {
    const Cooked row(generator, {500, y, 24, 1});
    for (const int x : {500, 523}) {
      const Tile tile = *tiles.read({x / 16, (y - 8) / 16});
      ASSERT_EQ(tile.sample(x % 16, 8), row.samples[row.index(x, y)]) << y;
      ASSERT_EQ(tile.material(x % 16, 8), row.materials[row.index(x, y)]) << y;
    }
  }
}

TEST(Recipes, BoundsOfNoiseHoldEveryValue) {
  using namespace detail;
  using namespace detail::recipe;
  scenes::Random random(27);
  const Kernels& kernels = *find_kernels(Isa::automatic);
  int tight = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto side = [&] {
      return random.between(0, 9) == 0 ? 0 : random.between(64, 128) << random.between(0, 9);
    };
    const Pattern pattern{.salt = random.next(),
                          .width = side(),
                          .height = side(),
                          .octaves = random.between(1, 4),
                          .roughness = random.between(0, one),
                          .is_folded = round % 3 == 0};
    const int x = random.between(-4'000'000, 4'000'000);
    const int y = random.between(-4'000'000, 4'000'000);
    const int reach = 1 << random.between(0, 9);
    const Interval bounds = noise_bounds(kernels, 1, pattern, {x, y, x + reach, y + reach});
    std::array<std::int32_t, 64> right{};
    std::array<std::int32_t, 64> down{};
    std::array<std::int32_t, 64> sums{};
    for (auto* offsets : {&right, &down})
      std::ranges::generate(*offsets, [&] { return random.between(0, reach * one); });
    for (int octave = 0; octave < pattern.octaves; ++octave)
      kernels.add_noise_at(octave_at(1, pattern, octave, x, y), right.data(), down.data(), sums.size(),
                           sums.data());
    ASSERT_GE(std::ranges::min(sums), bounds.low) << round;
    ASSERT_LE(std::ranges::max(sums), bounds.high) << round;
    tight += bounds.high - bounds.low < one ? 1 : 0;
  }
  EXPECT_GT(tight, 1000);
}

TEST(Recipes, ThreadsShareAGenerator) {
  const Recipe recipe = *compiled(json_in_source("assets/recipes/overworld.json"));
  const Rect area{0, 200, 1024, 512};
  const Cooked alone(*recipe_generator(recipe, 3), area);
  const Generator shared = *recipe_generator(recipe, 3);
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&] {
      const Cooked own(shared, area);
      EXPECT_TRUE(own.samples == alone.samples && own.materials == alone.materials);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace isohull::test
