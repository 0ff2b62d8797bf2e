// Small files that describe a great deal. Below a limit, cost follows what is really there, and past it the
// file is refused at once.
#include "art.hpp"
#include "support/capped.hpp"

namespace isohull::test {
namespace {

class Cost : public Art {
 protected:
  static constexpr Caps small{.megabytes = 128, .cpu_seconds = 5};
  static constexpr Caps large{.megabytes = 512, .cpu_seconds = 10};

  testing::AssertionResult says(const std::string& arguments, const std::string& words,
                                Caps caps = small) const {
    const int status = run(arguments + " --threads 2", capped(caps));
    return testing::AssertionResult(status == 0 && said(words)) << arguments << ": " << file("err");
  }
  testing::AssertionResult refuses(const std::string& arguments, const std::string& words,
                                   Caps caps = small) const {
    return fails(arguments + " --threads 2", 1, words, capped(caps));
  }

  static json frame(int x, int y, int side) {
    return {{"frame", {{"x", x}, {"y", y}, {"w", side}, {"h", side}}}};
  }
  void put_atlas(const json& frames, const std::string& image) const {
    folder_.put("atlas.json", json{{"frames", frames}, {"meta", {{"image", image}}}}.dump());
  }

  /// A square map of 16 px cells. `row` is Python for the ids of row `y`: 1 is a slope and 2 a brick.
  void put_map(int side, const std::string& row, std::size_t layers = 1) const {
    folder_.put("cells.py", "import array, base64, zlib\nside = " + std::to_string(side) +
                                "\nrows = (array.array('I', " + row +
                                ").tobytes() for y in range(side))\n"
                                "print(base64.b64encode(zlib.compress(b''.join(rows), 1)).decode())\n");
    ASSERT_EQ(shell("python3 cells.py"), 0) << file("err");
    const json layer{{"type", "tilelayer"},  {"width", side},         {"height", side},
                     {"encoding", "base64"}, {"compression", "zlib"}, {"data", file("out")}};
    put_map_of({tileset(1, "slope-tile.png"), tileset(2, "brick-tile.png")}, std::vector<json>(layers, layer),
               side);
  }
  void put_map_of(const std::vector<json>& tilesets, const std::vector<json>& layers, int side) const {
    const json map{{"orientation", "orthogonal"},
                   {"width", side},
                   {"height", side},
                   {"tilewidth", 16},
                   {"tileheight", 16},
                   {"tilesets", tilesets},
                   {"layers", layers}};
    folder_.put("a.tmj", map.dump());
  }
  static json tileset(int first_id, const std::string& image) {
    return {{"firstgid", first_id}, {"tilewidth", 16}, {"tileheight", 16}, {"image", image}};
  }

  /// It takes 16 MB once it is read.
  void put_large_picture() const {
    constexpr std::size_t side = 4096;
    folder_.put("large.pbm", "P4 4096 4096\n" + std::string(side * side / 8, '\0'));
  }
  static std::string another_path_to_large_picture(int number) {
    std::string path;
    for (int step = 0; step < number; ++step) path += "./";
    return path + "large.pbm";
  }
};

TEST_F(Cost, AFrameCostsWhatIsDrawnInIt) {
  json huge = frame(0, 0, 20);
  huge["spriteSourceSize"] = {{"x", 50'000}, {"y", 1}};
  huge["sourceSize"] = {{"w", 60'000}, {"h", 60'000}};
  put_atlas(json::array({huge}), "crate.png");
  ASSERT_TRUE(says("sprites atlas.json -o a.json -o a.svg -o a.png -o a.tscn -o a.tsx -o a.matter.json",
                   "1 contour"));
  const json baked = json::parse(file("a.json"))["frames"][0];
  EXPECT_EQ(baked["width"], 60'000);
  EXPECT_EQ(rings(baked), json::array({box(50'002, 3, 50'018, 19)}));
  EXPECT_TRUE(says("sprites atlas.json --per-tile --emit polygons --pixels-per-meter 32", "1 polygon"));
  EXPECT_TRUE(refuses("sprites atlas.json --level -1", "the level or invert makes it solid"));
}

TEST_F(Cost, FramesOnOneRectangleAreBakedOnceAndTheirCopiesAreLimited) {
  put_large_picture();
  put_atlas(std::vector<json>(250, frame(0, 0, 4096)), "large.pbm");
  EXPECT_TRUE(says("sprites atlas.json", "250 contours"));

  convert("-seed 1 -size 256x256 xc: +noise Random -channel R -separate -threshold 50% noise.pgm");
  put_atlas(std::vector<json>(5000, frame(0, 0, 256)), "noise.pgm");
  EXPECT_TRUE(refuses("sprites atlas.json --channel luma", "repeat another's rectangle"));
  json sliding;
  for (int place = 0; place < 5000; ++place) sliding.push_back(frame(place % 100, place / 100, 150));
  put_atlas(sliding, "noise.pgm");
  EXPECT_TRUE(refuses("sprites atlas.json --channel luma", "cover their sheet over 16 times"));
}

TEST_F(Cost, APictureThatIsNamedManyTimesIsReadOnce) {
  constexpr int times = 100;
  put_large_picture();
  json pages;
  std::vector<json> tilesets;
  json ids;
  for (int number = 0; number < times; ++number) {
    pages.push_back(
        {{"image", another_path_to_large_picture(number)}, {"frames", json::array({frame(number, 0, 8)})}});
    tilesets.push_back(tileset(number + 1, another_path_to_large_picture(number)));
    ids.push_back(number + 1);
  }
  folder_.put("atlas.json", json{{"textures", pages}}.dump());
  EXPECT_TRUE(says("sprites atlas.json", "100 frames in 1 image"));
  const std::vector<json> layers(1, {{"type", "tilelayer"}, {"width", 10}, {"height", 10}, {"data", ids}});
  put_map_of(tilesets, layers, 10);
  EXPECT_TRUE(says("bake a.tmj", "1 contour"));

  for (json& each : tilesets) {
    each["image"] = "brick-tile.png";
    each["transparentcolor"] = std::to_string(100'000 + each["firstgid"].get<int>());
  }
  put_map_of(tilesets, layers, 10);
  EXPECT_TRUE(refuses("bake a.tmj", "over 16 transparent colours"));
}

TEST_F(Cost, ALoneTileCostsItsShapesEvenInsideAWall) {
  const std::string lone = "(([0] * 8 + [2] + [0] * 7) * (side // 16) if y % 16 == 8 else [0] * side)";
  put_map(1600, lone);
  EXPECT_TRUE(says("bake a.tmj -o a.json", "10000 contours"));
  EXPECT_TRUE(says("bake a.tmj --per-tile -o a.json", "40000 polygons"));
  put_map(1600, "[2] * side if y in (0, side - 1) else [2] + " + lone + "[1:-1] + [2]");
  EXPECT_TRUE(says("bake a.tmj -o a.json", "10002 contours"));
}

TEST_F(Cost, MillionsOfTilesAreBakedIfTheirOutlineIsShortAndElseRefused) {
  put_map(2048, "[2] * side");
  EXPECT_TRUE(says("bake a.tmj", "1 contour with 4 vertices", large));
  put_map(2048, "[1] * side");
  EXPECT_TRUE(refuses("bake a.tmj", "px of outline", large));
  EXPECT_TRUE(refuses("bake a.tmj --per-tile", "px of outline", large));
}

TEST_F(Cost, StackedLayersGiveTheShapesOfOne) {
  put_map(8, "[2, 0, 2, 2] * 2 if y % 3 else [0] * side");
  const std::string expected = hash("a.tmj");
  put_map(8, "[2, 0, 2, 2] * 2 if y % 3 else [0] * side", 5000);
  EXPECT_TRUE(says("bake a.tmj", expected));
}

TEST_F(Cost, AnEditsFileHoldsOneBrushAtATime) {
  put_large_picture();
  std::string lines;
  for (int number = 0; number < 20; ++number) {
    const json stamp{{"op", "fill"},
                     {"shape", "stamp"},
                     {"x", 0},
                     {"y", 0},
                     {"image", another_path_to_large_picture(number)}};
    lines += stamp.dump() + "\n";
    lines += R"({"op": "carve", "shape": "rectangle", "x": 10, "y": 0, "width": 4096, "height": 4096})"
             "\n";
  }
  folder_.put("edits.jsonl", lines);
  EXPECT_TRUE(says("replay crate.png --edits edits.jsonl", "40 edits"));
}

}  // namespace
}  // namespace isohull::test
