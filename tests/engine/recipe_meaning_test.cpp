// Whether recipes mean what the manual says, judged by plain arithmetic and by counting.
#include <cmath>

#include "isohull/net.hpp"
#include "support/recipes.hpp"

namespace isohull::test {
namespace {

Cooked cooked(const std::string& recipe, Rect area, std::uint64_t seed = 1) {
  return {*recipe_generator(*compiled_text(recipe), seed), area};
}

Cooked ground_of(const std::string& value, Rect area) { return cooked(R"({"ground": )" + value + "}", area); }

double share_of_material(const Cooked& made, int material) {
  int count = 0;
  for (std::size_t i = 0; i < made.samples.size(); ++i)
    count += made.samples[i] > 127 && made.materials[i] == material ? 1 : 0;
  return count / static_cast<double>(made.samples.size());
}

TEST(RecipeMeaning, ValuesAreWhatDoublesGive) {
  using Formula = double (*)(double x, double y);
  const std::vector<std::pair<std::string, Formula>> cases{
      {R"j("y - 2 * x - -3 - 10 / 4")j", [](double x, double y) { return y - 2 * x + 0.5; }},
      {R"j("60 - length(x - 9, y / 2)")j", [](double x, double y) { return 60 - std::hypot(x - 9, y / 2); }},
      {R"j("x * y / 50 + 0.25")j", [](double x, double y) { return x * y / 50 + 0.25; }},
      {R"j("mix(x, y, (x + 50) / 100) - clamp(abs(y), 5, 20)")j",
       [](double x, double y) {
         return std::lerp(x, y, std::clamp((x + 50) / 100, 0.0, 1.0)) - std::clamp(std::abs(y), 5.0, 20.0);
       }},
      {R"j("-20 < x < 30 and not y > 8 or y > 70")j",
       [](double x, double y) {
         return std::max(std::min({x + 20, 30 - x, 8 - y}), y - 70);
       }},
      {R"({"type": "min", "of": ["x", "y"], "smooth": 40})",
       [](double x, double y) {
         return std::min(x, y) - std::pow(std::max(40 - std::abs(x - y), 0.0), 2) / 160;
       }},
      {R"({"type": "max", "of": ["x", "y"], "smooth": 40})",
       [](double x, double y) {
         return std::max(x, y) + std::pow(std::max(40 - std::abs(x - y), 0.0), 2) / 160;
       }},
      {R"({"type": "add", "of": ["y", {"type": "curve", "of": "x", "points": [[-40, 10], [0, -30], [60, 0]]}]})",
       [](double x, double y) { return y + (x < 0 ? std::min(-30 - x, 10.0) : std::min(x / 2 - 30, 0.0)); }},
      {R"({"type": "add", "of": ["y", {"type": "curve", "of": "x", "smooth": true, "points": [[0, 0], [50, 60]]}]})",
       [](double x, double y) {
         const double share = std::clamp(x / 50, 0.0, 1.0);
         return y + 60 * share * share * (3 - 2 * share);
       }},
      {R"({"type": "add", "of": [-0.5, {"type": "gradient", "from": [0, 0], "to": [30, 40]}]})",
       [](double x, double y) { return std::clamp((x * 30 + y * 40) / 2500, 0.0, 1.0) - 0.5; }},
      {R"({"type": "warp", "of": "y - x / 4", "x": 12, "y": "x / 2"})",
       [](double x, double y) { return y + x / 2 - (x + 12) / 4; }},
  };
  for (const auto& [value, formula] : cases) {
    const Cooked made = ground_of(value, {-100, -100, 200, 200});
    for (int y = -100; y < 100; y += 4) {
      for (int x = -100; x < 100; x += 4)
        ASSERT_NEAR(made.samples[made.index(x, y)], std::clamp(128 + 64 * formula(x, y), 0.0, 255.0), 4)
            << value << x << ',' << y;
    }
  }
}

TEST(RecipeMeaning, AConstantWarpOnlyMovesNoise) {
  const std::string noise = R"({"type": "noise", "size": 80, "amplitude": 30, "seed": 5})";
  EXPECT_TRUE(
      ground_of(R"({"type": "warp", "x": 20, "y": -8, "of": )" + noise + "}", {0, 0, 200, 200}).samples ==
      ground_of(noise, {20, -8, 200, 200}).samples);
}

TEST(RecipeMeaning, PlacesAreExactAnywhere) {
  const Cooked made = ground_of(R"("y - 4000000.5")", {-4'000'000, 3'999'990, 8, 20});
  EXPECT_FALSE(made.is_solid(-4'000'000, 4'000'000));
  EXPECT_TRUE(made.is_solid(-4'000'000, 4'000'001));
  EXPECT_EQ(share_of_material(ground_of(R"("x * x * x * x * 1000000000 - 5")", {3'000'000, 0, 9, 9}), 0), 1);
}

TEST(RecipeMeaning, PocketsTakeTheirShareAndTunnelsTheirWidth) {
  const Rect area{0, 0, 1024, 1024};
  for (const double share : {0.01, 0.1, 0.5, 0.9}) {
    const std::string node = R"({"type": "pockets", "size": 32, "share": )" + std::to_string(share) + "}";
    EXPECT_NEAR(share_of_material(ground_of(node, area), 0), share, 0.3 * std::min(share, 1 - share))
        << share;
  }
  EXPECT_EQ(share_of_material(ground_of(R"({"type": "pockets", "size": 32, "share": 0})", area), 0), 0);

  // A band's area is its width times half the length of its outline.
  const Cooked tunnels = ground_of(R"({"type": "tunnels", "size": 200, "width": 12})", area);
  int crossings = 0;
  for (int y = 1; y < area.height; ++y) {
    for (int x = 1; x < area.width; ++x)
      crossings += int{tunnels.is_solid(x, y) != tunnels.is_solid(x - 1, y)} +
                   int{tunnels.is_solid(x, y) != tunnels.is_solid(x, y - 1)};
  }
  const double outline = crossings * std::atan(1);
  EXPECT_NEAR(share_of_material(tunnels, 0) * area.width * area.height / (outline / 2), 12, 3);
}

TEST(RecipeMeaning, LaterMaterialsAndBiomesCoverEarlierOnes) {
  const Cooked made = cooked(R"({
    "biomes": [{"name": "west"}, {"name": "east", "where": "x > 0.5", "blend": 20}, {"name": "far", "where": "x > 80.5", "blend": 0}],
    "ground": {"type": "by_biome", "values": {"west": "y - 10.5", "far": "y - 50.5"}, "otherwise": "y - 30.5"},
    "materials": [{"name": "rock", "colour": "#000", "id": 9}, {"name": "soil", "colour": "#111", "where": "ground < 5"},
                  {"name": "sand", "colour": "#222", "where": "east and y < 60.5"}]})",
                             {-100, 0, 200, 100});
  const auto column = [&](int x, std::vector<int> ys) {
    for (int& y : ys) y = made.material(x, y);
    return ys;
  };
  EXPECT_EQ(column(-40, {10, 11, 15, 16}), (std::vector{-1, 1, 1, 9}));
  EXPECT_EQ(column(40, {30, 31, 60, 61}), (std::vector{-1, 2, 2, 9}));
  EXPECT_EQ(column(92, {50, 51, 56}), (std::vector{-1, 1, 9}));
  EXPECT_EQ(column(0, {19, 21}), (std::vector{-1, 1}));
  EXPECT_EQ(column(1, {40}), std::vector{2});
  EXPECT_EQ(made.materials[made.index(0, 0)], 0);
}

TEST(RecipeMeaning, NamesMayBeInAnyLanguage) {
  const Rect area{0, 0, 8, 20};
  EXPECT_TRUE(cooked(R"({"define": {"höhe": 4, "深さ": 6}, "ground": "y-höhe-深さ"})", area).samples ==
              ground_of(R"("y - 10")", area).samples);
}

TEST(RecipeMeaning, AnEditChangesNoOtherNoise) {
  const std::string rest = R"("hills": {"type": "noise", "size": 90, "amplitude": 40}}, "ground": "hills"})";
  const Rect area{0, 0, 128, 128};
  const Cooked before = cooked(R"({"define": {)" + rest, area);
  EXPECT_TRUE(cooked(R"({"define": {"a": {"type": "noise", "size": 90}, )" + rest, area).samples ==
              before.samples);
  EXPECT_FALSE(cooked(R"({"define": {)" + rest, area, 2).samples == before.samples);
}

/// A cave from y = 21 to 80, and posts of 3 x 10 px with a white tip.
Cooked cave_with_posts(const std::string& keys) {
  return cooked(R"j({"ground": "abs(y - 50.5) - 30",
    "materials": [{"name": "rock", "colour": "#000"}, {"name": "post", "colour": "#888"}, {"name": "tip", "colour": "#fff"}],
    "structures": [{"legend": {"p": "post", "t": "tip"}, "spacing": [40, 128],
                    "picture": [".t.", "ppp", "ppp", "ppp", "ppp", "ppp", "ppp", "ppp", "ppp", "ppp"], )j" +
                    keys + "}]}",
                {0, 0, 4000, 128});
}

/// The y of each post's tip.
std::vector<int> tips_in(const Cooked& made) {
  std::vector<int> ys;
  for (std::size_t i = 0; i < made.materials.size(); ++i) {
    if (made.materials[i] == 2) ys.push_back(static_cast<int>(i) / made.area.width);
  }
  return ys;
}

TEST(RecipeMeaning, StructuresStandWhereTheirRulesSay) {
  EXPECT_EQ(tips_in(cave_with_posts(R"("on": "floor")")), std::vector(100, 71));
  EXPECT_EQ(tips_in(cave_with_posts(R"("on": "ceiling")")), std::vector(100, 21));
  EXPECT_EQ(tips_in(cave_with_posts(R"("sink": 4, "where": "x > 1999")")), std::vector(50, 75));
  EXPECT_NEAR(static_cast<double>(tips_in(cave_with_posts(R"("chance": 0.3)")).size()), 30, 12);
  EXPECT_TRUE(tips_in(cave_with_posts(R"("scale": 7)")).empty()) << "it is taller than the cave";
  EXPECT_LT(share_of_material(cave_with_posts(R"("sink": 4, "behind": true)"), 1),
            0.6 * share_of_material(cave_with_posts(R"("sink": 4)"), 1));
  for (const bool is_buried : {false, true}) {
    const std::vector<int> tips =
        tips_in(cave_with_posts(is_buried ? R"("on": "ground")" : R"("on": "air")"));
    EXPECT_GT(tips.size(), 20U);
    for (const int y : tips) EXPECT_TRUE(is_buried ? y + 9 <= 20 || y > 80 : y > 20 && y + 9 <= 80) << y;
  }
}

TEST(RecipeMeaning, AStructureClearsAwayWholeOnes) {
  const Cooked made = cave_with_posts(
      R"("on": "floor"}, {"picture": ["_"], "legend": {"_": "air"}, "scale": 8, "spacing": [32, 128])");
  const auto posts = std::ssize(tips_in(made));
  EXPECT_TRUE(posts > 40 && posts < 90) << posts;
  EXPECT_EQ(std::ranges::count(made.materials, 1), 27 * posts);
}

TEST(RecipeMeaning, ALevelKeepsStructuresOffSlopes) {
  const Cooked made = cooked(R"j({"ground": "y - 100 + max(x - 400, 0) / 2",
    "materials": [{"name": "rock", "colour": "#000"}, {"name": "slab", "colour": "#888"}],
    "structures": [{"legend": {"#": "slab"}, "picture": ["####"], "scale": 8, "spacing": 64, "level": 4}]})j",
                             {0, -200, 800, 320});
  int rightmost = 0;
  for (std::size_t i = 0; i < made.materials.size(); ++i) {
    if (made.materials[i] == 1) rightmost = std::max(rightmost, static_cast<int>(i) % made.area.width);
  }
  EXPECT_TRUE(rightmost > 330 && rightmost < 416) << rightmost;
}

TEST(RecipeMeaning, PixelsTakeTheNearestColourAndTravelInTheBytes) {
  const std::array<std::uint8_t, 16> pixels{250, 5, 0, 255, 0, 0, 255, 255, 9, 9, 9, 0, 255, 0, 255, 255};
  const Recipe recipe = *compiled(RecipeJson::parse(R"({"ground": 9,
    "materials": [{"name": "rock", "colour": "#000"}, {"name": "red", "colour": "#f00"}, {"name": "blue", "colour": "#00f"}],
    "structures": [{"picture": "a.png", "legend": {"#ff00ff": "air"}, "on": "ground", "spacing": 64, "mirror": false}]})"),
                                  [&](const std::string&) {
                                    return Colours{pixels.data(), 4, 1};
                                  });
  const Cooked made(*recipe_generator(*Recipe::decode(recipe.bytes())), {0, 0, 64, 64});
  const auto first = static_cast<int>(std::ranges::find(made.materials, 1) - made.materials.begin());
  const auto at = [&](int right) { return made.material(first % 64 + right, first / 64); };
  EXPECT_EQ((std::vector{at(0), at(1), at(2), at(3), at(4)}), (std::vector{1, 2, 0, -1, 0}));
}

TEST(RecipeMeaning, ItsColoursReachPiecesAndAJoinerWhoLacksIt) {
  const Recipe recipe =
      *compiled_text(R"({"ground": "y - 10.2", "materials": [{"name": "moss", "colour": "#10e020"}]})");
  const WorldOptions options{{0, 0, 64, 64}};
  GeneratedTiles tiles(options, *recipe_generator(recipe));
  World server = *World::from_source(options, tiles);
  const auto join = *encode_join(server);
  World client = *World::blank(*world_options_of(join));
  Engine engine({.threads = 1});
  ASSERT_TRUE(apply_join(engine, client, join));
  for (World* world : {&server, &client}) {
    ASSERT_TRUE(world->load(options.bounds));
    const Snapshot before = world->snapshot();
    for (const Rect cut : {Rect{10, 0, 2, 30}, Rect{30, 0, 2, 30}, Rect{10, 28, 22, 2}})
      ASSERT_TRUE(world->edit(Edit::carve(Brush::rectangle(cut))));
    const Debris piece = world->cut_severed(engine, before)->debris.at(0);
    std::array<std::uint8_t, 4> rgba{};
    ASSERT_TRUE(piece.read_colours({8, 8, 1, 1}, rgba));
    EXPECT_EQ(rgba, (std::array<std::uint8_t, 4>{0x10, 0xe0, 0x20, 255}));
    ASSERT_TRUE(world->edit(Edit::paint(Brush::circle({45, 40}, 9), {0, 0, 0, 100})));
  }
  EXPECT_EQ(client.state_hash(), server.state_hash());
}

TEST(RecipeMeaning, AWorldShowsItsColoursAndHoldsNoPicture) {
  const Recipe recipe = *compiled_text(R"({"ground": "y - 10.2",
    "materials": [{"name": "rock", "colour": "#102030"}, {"name": "moss", "colour": "#00ff40", "where": "ground < 4"}]})");
  const WorldOptions options{{0, 0, 16, 300}};
  GeneratedTiles tiles(options, *recipe_generator(recipe));
  World world = *World::from_source(options, tiles);
  ASSERT_TRUE(world.load(options.bounds));
  const auto colour_at = [&](int y) {
    std::array<std::uint8_t, 4> rgba{};
    EXPECT_TRUE(world.read_colours({5, y, 1, 1}, rgba));
    return std::vector<int>(rgba.begin(), rgba.end());
  };
  EXPECT_EQ(colour_at(5), (std::vector{0, 0, 0, 0}));
  EXPECT_EQ(colour_at(10).at(1), 255) << "the soft edge has the colour of the ground beside it";
  EXPECT_EQ(colour_at(12), (std::vector{0, 255, 64, 255}));
  EXPECT_EQ(colour_at(290), (std::vector{16, 32, 48, 255}));
  EXPECT_TRUE(world.tile({0, 2}).value().is_uniform());
}

}  // namespace
}  // namespace isohull::test
