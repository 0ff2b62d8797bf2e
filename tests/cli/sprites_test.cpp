#include "isohull/sprites.hpp"

#include "art.hpp"

namespace isohull::test {
namespace {

class SpriteSheets : public Art {
 protected:
  json frames(const std::string& arguments) const { return result("sprites " + arguments).at("frames"); }

  static std::vector<std::string> names(const json& frames) {
    std::vector<std::string> list;
    for (const json& frame : frames) list.push_back(frame["name"]);
    return list;
  }

  /// As a packer would: sheet.png holds hook.png trimmed at (1, 2), and trimmed and turned clockwise at (20,
  /// 3).
  void pack_hook() const {
    convert("-size 24x20 xc:none -fill white -draw 'polygon 4,3 17,3 17,7 9,7 6,12 4,12' PNG32:hook.png");
    convert("hook.png -crop 16x12+3+2 +repage PNG32:trimmed.png");
    convert(
        "-size 40x24 xc:none trimmed.png -geometry +1+2 -composite '(' trimmed.png -rotate 90 ')' -geometry "
        "+20+3 -composite PNG32:sheet.png");
  }

  static std::string packed(int x, int y, bool is_rotated) {
    const json frame{{"frame", {{"x", x}, {"y", y}, {"w", 16}, {"h", 12}}},
                     {"rotated", is_rotated},
                     {"trimmed", true},
                     {"spriteSourceSize", {{"x", 3}, {"y", 2}, {"w", 16}, {"h", 12}}},
                     {"sourceSize", {{"w", 24}, {"h", 20}}}};
    return frame.dump();
  }
};

TEST_F(SpriteSheets, AnOpaquePictureIsOneSquare) {
  const json found = frames("brick-tile.png");
  EXPECT_TRUE(said("no transparency") && said("--key"));
  ASSERT_EQ(names(found), std::vector<std::string>{"brick-tile"});
  EXPECT_EQ(rings(found[0]), json::array({box(0, 0, 16, 16)}));
  EXPECT_EQ(found[0]["polygons"][0]["points"], box(0, 0, 16, 16));
}

TEST_F(SpriteSheets, GridFramesGoRowByRowWithTheEmptyOnes) {
  const json two = frames("two-frames.png --grid 16x16");
  ASSERT_EQ(two.size(), 2U);
  EXPECT_EQ(rings(two[0]), json::array({box(4, 8, 16, 16)}));
  EXPECT_EQ(rings(two[1]), json::array({box(0, 4, 8, 16)}));

  convert(
      "-size 17x15 xc:none -fill white -draw 'rectangle 11,3 13,4' -draw 'rectangle 2,9 7,12' "
      "PNG32:spaced.png");
  const json four = frames("spaced.png --grid 6x4 --margin 2 --spacing 3");
  EXPECT_EQ(names(four), (std::vector<std::string>{"spaced_0", "spaced_1", "spaced_2", "spaced_3"}));
  EXPECT_EQ(four[3]["rect"], (json{11, 9, 6, 4}));
  EXPECT_EQ(
      (json{rings(four[0]), rings(four[1]), rings(four[2]), rings(four[3])}),
      (json{json::array(), json::array({box(0, 1, 3, 3)}), json::array({box(0, 0, 6, 4)}), json::array()}));
}

TEST_F(SpriteSheets, EachFrameIsABakeOfItsRectangleOnAnyThreads) {
  const json found = frames("map.png --grid 64x56 --threads 3 --pixels-per-meter 32");
  ASSERT_EQ(found.size(), 128U);
  EXPECT_EQ(found, frames("map.png --grid 64x56 --threads 1 --pixels-per-meter 32"));
  const scenes::Bitmap map = bundled("assets/island.png");
  Options options = sprite_defaults;
  options.pixels_per_meter = 32;
  for (int index = 0; index < 128; ++index) {
    const scenes::Bitmap cut =
        scenes::draw(64, 56, [&](int x, int y) { return map.at(index % 16 * 64 + x, index / 16 * 56 + y); });
    EXPECT_EQ(std::stoull(found[static_cast<std::size_t>(index)]["hash"].get<std::string>(), nullptr, 16),
              baked(cut.field(), options).hash());
  }
}

TEST_F(SpriteSheets, TrimmingAndRotationAreUndone) {
  pack_hook();
  const json original = frames("hook.png")[0];
  const std::string meta = R"(, "meta": {"image": "sheet.png"}})";
  const std::string list = R"([{"filename": "z", )" + packed(1, 2, false).substr(1) +
                           R"(, {"filename": "a", )" + packed(20, 3, true).substr(1) + "]";
  folder_.put("hash.json", "\xef\xbb\xbf{\"frames\": {\"z\": " + packed(1, 2, false) +
                               ",\r\n\"a\": " + packed(20, 3, true) + "}" + meta);
  folder_.put("array.JSON", R"({"frames": )" + list + meta);
  folder_.put("phaser.json", R"({"textures": [{"image": "sheet.png", "frames": )" + list + "}]}");
  for (const std::string arguments :
       {"sheet.png --atlas hash.json", "--atlas hash.json", "array.JSON", "phaser.json"}) {
    const json found = frames(arguments);
    ASSERT_EQ(names(found), (std::vector<std::string>{"z", "a"})) << arguments;
    EXPECT_EQ(found[1]["rect"], (json{20, 3, 16, 12}));
    for (const json& frame : found) {
      for (const char* key : {"width", "height", "contours", "polygons"})
        EXPECT_EQ(frame[key], original[key]) << arguments;
    }
  }
}

TEST_F(SpriteSheets, ABadAtlasIsNamedWithTheCause) {
  const std::string huge =
      R"("spriteSourceSize": {"x": 0, "y": 0}, "sourceSize": {"w": 5000000, "h": 4000000})";
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 21, "h": 1}}}})",
            R"("a" of the atlas reaches outside)"},
           {R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": -1, "h": 1}}}})",
            R"(frame "a", "frame": "w" must be)"},
           {R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, )" + huge + "}]}", "4194304"},
           {"{\n\"frames\": [,", "line 2"},
           {"{}", R"("frames" is missing)"},
           {std::string(100'000, '['), "nested over 100"}}) {
    folder_.put("atlas.json", content);
    EXPECT_TRUE(fails("sprites crate.png --atlas atlas.json", 1, words));
  }
  EXPECT_TRUE(fails("sprites map.png --grid 1x1", 1, "250000"));
  EXPECT_TRUE(fails("sprites crate.png --grid 32x32", 1, "20 x 20"));
  EXPECT_TRUE(fails("sprites crate.png --margin 1", 2, "--grid"));
  EXPECT_TRUE(fails("sprites crate.png --grid 2x2 --atlas atlas.json", 2, "--atlas"));
}

TEST_F(SpriteSheets, AFolderIsDoneDespiteABadFile) {
  fs::create_directories(folder_.path() / "art/foes");
  for (const char* name : {"art/b.PNG", "art/foes/b.png", "art/a.png", "art/a.gif"})
    folder_.put(name, file("crate.png"));
  for (const char* name : {"art/cut.png", "art/._b.png", "art/notes.txt"})
    folder_.put(name, file("crate.png").substr(0, 50));
  EXPECT_TRUE(fails("sprites art missing.png -o all.json", 1, "2 of 6 files failed"));
  EXPECT_TRUE(said("art/cut.png: the file is truncated") && said("missing.png: No such file"));
  EXPECT_EQ(names(json::parse(file("all.json"))["frames"]),
            (std::vector<std::string>{"art/a.gif", "art/a.png", "b", "foes/b"}));
  EXPECT_TRUE(fails("sprites art -o art/a.png", 1, "replace an input"));
}

TEST_F(SpriteSheets, APictureThatFailedIsNotReplaced) {
  const std::string before = file("crate.png");
  folder_.put("atlas.json",
              R"({"frames": [)" + packed(20, 3, false) + R"(], "meta": {"image": "crate.png"}})");
  EXPECT_TRUE(fails("sprites atlas.json brick-tile.png -o crate.png", 1, "replace an input"));
  EXPECT_TRUE(fails("sprites . --grid 32x32 -o crate.png", 1, "replace an input"));
  EXPECT_EQ(file("crate.png"), before);
}

TEST_F(SpriteSheets, AnAtlasFindsItsPictureBesideItAndTakesItsPlace) {
  folder_.put("atlas.json", R"({"frames": {"a": )" + packed(1, 2, false) +
                                R"(}, "meta": {"image": "C:\\art\\crate.png"}})");
  EXPECT_EQ(frames("atlas.json")[0]["image"], "crate.png");
  EXPECT_EQ(names(frames("./crate.png atlas.json brick-tile.png")),
            (std::vector<std::string>{"a", "brick-tile"}));
  folder_.put("atlas.json", R"({"frames": {}})");
  EXPECT_EQ(frames("crate.png --atlas atlas.json"), json::array());
}

TEST_F(SpriteSheets, TheSummaryPointsAtWhatLooksWrong) {
  convert("-size 40x40 pattern:gray50 -transparent black PNG32:dither.png");
  ASSERT_EQ(run("sprites crate.png dither.png"), 0);
  EXPECT_TRUE(said(R"(frame "dither" has)") && said("--min-area")) << file("err");
  ASSERT_EQ(run("sprites nodata.tif --level 70000"), 0);
  EXPECT_TRUE(said("all empty by its alpha")) << file("err");
  ASSERT_EQ(run("sprites crate.png --grid 16x20"), 0);
  EXPECT_TRUE(said("the grid ends at 16 x 20"));
  ASSERT_EQ(run("sprites crate.png"), 0);
  EXPECT_FALSE(said("note") || said("hint"));
}

TEST_F(SpriteSheets, AContactSheetShowsEachFrameInColourUnderItsShapes) {
  convert("-size 32x32 xc:none -fill '#00ff00' -draw 'rectangle 8,8 23,23' PNG32:'a<b.png'");
  ASSERT_EQ(run("sprites 'a<b.png' -o sheet.svg -o sheet.png"), 0);
  for (const char* part : {">a&#60;b</text>", "data:image/png", R"(points="12,12 28,12 28,28 12,28")"})
    EXPECT_NE(file("sheet.svg").find(part), std::string::npos) << part;
  const auto channel = [&](Channel wanted) {
    return samples_of(*read_image(folder_.path() / "sheet.png", {.channel = wanted}));
  };
  const scenes::Bitmap red = channel(Channel::red);
  const scenes::Bitmap green = channel(Channel::green);
  const int zoom = red.width / 40;
  EXPECT_GT(green.at(20 * zoom, 20 * zoom), red.at(20 * zoom, 20 * zoom) + 100);
  EXPECT_GT(red.at(20 * zoom, 12 * zoom), green.at(20 * zoom, 12 * zoom) + 50);
}

TEST_F(SpriteSheets, EnginesGetThePolygonsUnderNamesThatStayText) {
  const std::string name = "a.b\"c\\]\n<é>";
  const json place{{"frame", {{"x", 0}, {"y", 0}, {"w", 20}, {"h", 20}}}};
  const json nothing{{"frame", {{"x", 0}, {"y", 0}, {"w", 1}, {"h", 1}}}};
  folder_.put("atlas.json",
              json{{"frames", {{name, place}, {"a_b_c_]_<é>", place}, {"empty", nothing}}}}.dump());
  ASSERT_EQ(run("sprites crate.png --atlas atlas.json -o a.tscn -o a.matter.json -o a.tsx"), 0);

  const json bodies = json::parse(file("a.matter.json"));
  EXPECT_EQ(bodies.size(), 2U);
  EXPECT_EQ(bodies.at(name)["type"], "fromPhysicsEditor");
  EXPECT_EQ(bodies.at(name)["fixtures"][0]["vertices"],
            json::parse(R"([[{"x":2,"y":2},{"x":18,"y":2},{"x":18,"y":18},{"x":2,"y":18}]])"));
  for (const char* part :
       {"[gd_scene format=3]", R"([node name="a_b_c_]_<é>-2" type="StaticBody2D" parent="."])",
        R"(metadata/frame = "a.b\"c\\]\n<é>")",
        "parent=\"a_b_c_]_<é>\"]\nposition = Vector2(2, 2)\npolygon = PackedVector2Array(0,0, 16,0, 16,16, "
        "0,16)"})
    EXPECT_NE(file("a.tscn").find(part), std::string::npos) << part;
  for (const char* part :
       {R"(value="a.b&#34;c\]&#10;&#60;é&#62;")", R"(x="2" y="2"><polygon points="0,0 16,0 16,16 0,16"/>)"})
    EXPECT_NE(file("a.tsx").find(part), std::string::npos) << part;

  ASSERT_EQ(run("bake crate.png --outline sharp --emit contours -o level.tscn"), 0);
  EXPECT_NE(file("level.tscn").find("build_mode = 1\npolygon = PackedVector2Array(0,0, 16,0, 16,16, 0,16)"),
            std::string::npos);
  EXPECT_TRUE(fails("bake crate.png --emit chains -o a.matter.json", 2, "polygons"));
  EXPECT_TRUE(fails("sprites crate.png --emit hulls -o a.tscn", 2, "polygons"));
  pack_hook();
  folder_.put("turned.json", R"({"frames": [)" + packed(20, 3, true) + "]}");
  EXPECT_TRUE(fails("sprites sheet.png --atlas turned.json -o b.tsx", 1, "without rotation"));
}

}  // namespace
}  // namespace isohull::test
