// What a bad recipe is told, and that the schema and the manual list what the compiler takes.
#include <set>

#include "recipe/compiler.hpp"
#include "support/files.hpp"
#include "support/recipes.hpp"
#include "tiles/bytes.hpp"

namespace isohull::test {
namespace {

using namespace detail::recipe;

std::string repeated_text(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::string with_structure(const std::string& keys) {
  return R"({"ground": 1, "structures": [{"spacing": 64, )" + keys + "}]}";
}

TEST(RecipeMistakes, NameThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[]", "the recipe: it must be an object"},
      {"{}", R"(the recipe: "ground" is missing)"},
      {R"({"Ground": 1})", R"(there is no key "Ground"; did you mean "ground"?)"},
      {R"({"ground": {"type": "perlin"}})",
       R"(ground: there is no type "perlin"; choose from noise, ridges)"},
      {R"({"ground": {"type": "add", "of": [1, {"type": "noise", "szie": 9}]}})",
       R"(ground.of[1]: there is no key "szie"; did you mean "size"?)"},
      {R"({"ground": 1, "define": {"unused": {"type": "noise"}}})", R"(define.unused: "size" is missing)"},
      {R"({"ground": {"type": "noise", "size": [64, 2]}})", "ground.size[1]: it must be from 8 to 65536"},
      {R"({"ground": {"type": "noise", "size": "x"}})", "ground.size: it must be a number that is the same"},
      {R"({"ground": {"type": "noise", "size": 64, "octaves": 1.5}})", "ground.octaves: it must be a whole"},
      {R"({"ground": {"type": "cells", "size": 64, "gives": "edges"}})", R"(did you mean "edge"?)"},
      {R"({"ground": {"type": "pockets", "size": 64, "share": 30}})", "ground.share: it must be from 0 to 1"},
      {R"({"ground": {"type": "curve", "of": "x", "points": [[1, 0], [1, 2]]}})", "ground.points[1]: each"},
      {R"({"define": {"hills": 1}, "ground": "y - hils"})", R"(no name "hils"; did you mean "hills"?)"},
      {R"({"define": {"a": "b", "b": "a + 1"}, "ground": "a"})", R"(define.b: "a" depends on itself)"},
      {R"({"define": {"my hills": 1}, "ground": 1})", "a name has only"},
      {R"({"define": {"y": 1}, "ground": 1})", R"("y" already has a meaning)"},
      {R"({"ground": "y +"})", "ground: the formula needs a number or a name at its end"},
      {R"j({"ground": "(y 3)"})j", R"j(needs ")" before "3)")j"},
      {R"({"ground": "y > 1 && x > 1"})", R"(needs an operator, such as + or and, before "&& x > 1")"},
      {R"({"ground": "1 / y"})", "divides only by numbers"},
      {R"j({"ground": "y / (2 - 2)"})j", "divides by 0"},
      {R"j({"ground": "clamp(y, 1)"})j", "write it as clamp(value, least, most)"},
      {R"({"ground": 1e300})", "ground: a number must be within"},
      {R"({"biomes": [{"name": "a"}, {"name": "b"}], "ground": 1})", R"(biomes[1]: "where" is missing)"},
      {R"({"biomes": [{"name": "a"}, {"name": "b", "where": 1, "blend": "wide"}], "ground": 1})",
       "biomes[1].blend"},
      {R"({"biomes": [{"name": "sea"}], "ground": {"type": "by_biome", "values": {"see": 1}}})",
       R"(ground.values: there is no biome "see"; did you mean "sea"?)"},
      {R"({"ground": 1, "materials": [{"name": "a", "color": "#fff"}]})", R"(did you mean "colour"?)"},
      {R"({"ground": 1, "materials": [{"name": "a", "colour": "red"}]})", "materials[0].colour: a colour is"},
      {R"({"ground": 1, "materials": [{"name": "a", "colour": "#fff", "id": 1}, {"name": "b", "colour": "#fff"}]})",
       R"(materials[1]: "a" already has the id 1)"},
      {with_structure(R"("picture": ["#x"], "legend": {"#": "ground"})"),
       R"(picture[0]: the legend does not have "x")"},
      {with_structure(R"("picture": ["#"], "legend": {"#": "grund"})"), R"(did you mean "ground"?)"},
      {with_structure(R"("picture": "ruin.png")"),
       R"(structures[0].picture: the picture "ruin.png" was not given)"},
  };
  for (const auto& [text, words] : cases)
    EXPECT_TRUE(fails_with(compiled_text(text).status(), ErrorCode::invalid_argument, words)) << text;
  EXPECT_TRUE(
      fails_with(compiled_text(R"({"version": 2, "land": 1})").status(), ErrorCode::unsupported, "newer"));
}

TEST(RecipeMistakes, LimitsAreRefused) {
  RecipeJson doubling{{"ground", "n40"}, {"define", {{"n0", "y"}}}};
  for (int level = 1; level <= 40; ++level) {
    const RecipeJson half{{"type", "warp"}, {"x", 1}, {"of", "n" + std::to_string(level - 1)}};
    doubling["define"]["n" + std::to_string(level)] = {{"type", "add"}, {"of", {half, half}}};
  }
  const std::string noises =
      R"({"type": "add", "of": [0)" + repeated_text(R"(, {"type": "noise", "size": 64})", 63) + "]}";
  const std::string wide =
      R"({"ground": {"type": "add", "of": [0)" + repeated_text(", " + noises, 30) + "]}}";
  const auto formula = [](const std::string& text) { return RecipeJson{{"ground", text}}.dump(); };
  const std::vector<std::pair<std::string, std::string>> cases{
      {doubling.dump(), "over 20,000 nodes"},
      {wide, "over 4,096 steps"},
      {formula(repeated_text("(", 100'000)), "over 256 deep"},
      {formula(repeated_text("not ", 100'000)), "over 256 deep"},
      {formula("x" + repeated_text(" * y", 1500)), "over 1,024 steps in a row"},
      {formula(repeated_text(" ", 1 << 20)), "over 1 MiB"},
      {repeated_text("[", 70) + repeated_text("]", 70), "nested over 64 deep"},
      {with_structure(R"("picture": ["#########"], "legend": {"#": "air"}, "scale": 64)"), "512 px at most"},
  };
  for (const auto& [text, words] : cases)
    EXPECT_TRUE(fails_with(compiled_text(text).status(), ErrorCode::too_large, words));
}

TEST(RecipeBytes, DependOnNeitherOrderNorNotes) {
  const Recipe recipe = *compiled_text(R"({"ground": "y - a", "define": {"a": 2.0, "b": 0.5}})");
  EXPECT_TRUE(std::ranges::equal(
      recipe.bytes(),
      compiled_text(R"({"note": "Flat", "define": {"b": 0.5, "a": 2}, "biomes": null, "ground": "y - a"})")
          ->bytes()));
  EXPECT_EQ(recipe_generator(recipe, 5)->name, "isohull-recipe-1 f6ff9e302db774f6 seed 5");
}

TEST(RecipeBytes, DamageIsFoundAndNothingCrashes) {
  const Recipe recipe = *compiled(json_in_source("assets/recipes/island.json"));
  const std::string whole(detail::wire::as_text(recipe.bytes()));
  const auto decoded = [](const std::string& bytes) {
    return Recipe::decode(std::as_bytes(std::span(bytes)));
  };
  scenes::Random random(28);
  int accepted = 0;
  for (std::size_t place = 0; place + 8 < whole.size(); place += 2) {
    EXPECT_EQ(decoded(whole.substr(0, place)).status().code(), ErrorCode::corrupt);
    std::string changed = whole;
    changed[place] = static_cast<char>(changed[place] ^ 1 << random.between(0, 7));
    EXPECT_EQ(decoded(changed).status().code(), ErrorCode::corrupt);
    changed.resize(changed.size() - 8);
    detail::wire::put(changed, detail::wire::checksum(0, changed));
    if (const Result<Recipe> resealed = decoded(changed))
      accepted += Cooked(*recipe_generator(*resealed), {900, 500, 40, 40}).samples.empty() ? 0 : 1;
  }
  EXPECT_GT(accepted, 10);
}

TEST(RecipeSchema, HasTheKeysThatTheCompilerTakesAndSoDoesTheManual) {
  const RecipeJson schema = json_in_source("assets/recipes/schema/recipe.json");
  const std::string manual = content_of(source_path("docs/recipes.md"));
  const auto expect_keys = [&](const RecipeJson& part, std::string_view keys) {
    std::set<std::string> listed;
    for (const auto& item : part["properties"].items()) listed.insert(item.key());
    std::set<std::string> taken{"note"};
    for (const std::string_view key : words_in(keys)) taken.emplace(key);
    listed.erase("$schema");
    EXPECT_EQ(listed, taken);
    for (const std::string& key : taken) EXPECT_NE(manual.find('`' + key + '`'), std::string::npos) << key;
  };
  expect_keys(schema, recipe_keys);
  expect_keys(schema["definitions"]["biome"], biome_keys);
  expect_keys(schema["definitions"]["material"], material_keys);
  expect_keys(schema["definitions"]["structure"], structure_keys);
  std::vector<std::string> names;
  for (const NodeType& type : node_types()) {
    expect_keys(schema["definitions"][names.emplace_back(type.name)], type.keys);
    EXPECT_NE(manual.find('`' + names.back() + '`'), std::string::npos) << type.name;
  }
  EXPECT_EQ(schema["definitions"]["node"]["properties"]["type"]["enum"], RecipeJson(names));
}

}  // namespace
}  // namespace isohull::test
