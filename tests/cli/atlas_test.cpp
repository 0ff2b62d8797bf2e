// Each packer's frames give the shapes of the picture that was packed.
#include "art.hpp"

namespace isohull::test {
namespace {

class Atlases : public Art {
 protected:
  /// page.png holds the 16 x 12 px of hook.png from (3, 2) on. It is upright at x = 0, and turned
  /// anticlockwise by one, two and three quarters at 20, 40 and 60.
  Atlases() {
    convert("-size 24x20 xc:none -fill white -draw 'polygon 4,3 17,3 17,7 9,7 6,12 4,12' PNG32:hook.png");
    std::string command = "-size 80x20 xc:none";
    for (int turns = 0; turns < 4; ++turns) {
      command += " '(' hook.png -crop 16x12+3+2 +repage -rotate " + std::to_string(-90 * turns) +
                 " ')' -geometry +" + std::to_string(20 * turns) + "+1 -composite";
    }
    convert(command + " PNG32:page.png");
  }

  void expect_hooks(const std::string& atlas, const std::vector<std::string>& names) const {
    const std::string command = "sprites " + atlas;
    for (const std::string options : {"", " --invert", " --grow 1.5"}) {
      const json hook = result("sprites hook.png" + options)["frames"][0];
      const json frames = result(command + options)["frames"];
      ASSERT_EQ(frames.size(), names.size());
      for (std::size_t index = 0; index < names.size(); ++index) {
        EXPECT_EQ(frames[index]["name"], names[index]);
        for (const char* key : {"width", "height", "contours"})
          EXPECT_EQ(frames[index][key], hook[key]) << names[index] << options;
      }
    }
  }
};

TEST_F(Atlases, OfLibgdxInBothSyntaxesAndOfSpine) {
  folder_.put(
      "old.atlas",
      "\r\npage.png\r\nformat: RGBA8888\r\nfilter: Nearest,Nearest\r\nrepeat: none\r\n"
      "run\r\n  rotate: true\r\n  xy: 20, 1\r\n  size: 16, 12\r\n  orig: 24, 20\r\n  offset: 3, 6\r\n  "
      "index: 7\r\n"
      "\r\nhook.png\r\nsize: 24,20\r\n"
      "whole one\r\n  rotate: false\r\n  xy: 0, 0\r\n  size: 24, 20\r\n  orig: 24, 20\r\n  index: -1\r\n");
  expect_hooks("old.atlas", {"run_7", "whole one"});
  expect_hooks("hook.png --atlas old.atlas", {"whole one"});

  std::string text = "\xef\xbb\xbfpage.png\n\tsize:80,20\n\tscale:0.25";
  for (int turns = 0; turns < 4; ++turns) {
    text += "\nhook\n\tbounds:" + std::to_string(20 * turns) +
            ",1,16,12\n\toffsets:3,6,24,20\n\trotate:" + std::to_string(90 * turns);
  }
  folder_.put("new.atlas.txt", text);
  expect_hooks("new.atlas.txt", {"hook", "hook-2", "hook-3", "hook-4"});
  EXPECT_TRUE(said("a scale of 0.25"));

  folder_.put("bad.atlas", "page.png\nhook\nbounds: 1, 2, 3\n");
  EXPECT_TRUE(fails("sprites bad.atlas", 1, R"(line 3: frame "hook": "bounds" must be 4 numbers)"));
  EXPECT_TRUE(fails("bake old.atlas", 1, "isohull sprites"));
}

TEST_F(Atlases, OfStarlingInAnyEncoding) {
  const std::string trim = R"(frameX="-3" frameY="-2.0" frameWidth="24" frameHeight="20"/>)";
  folder_.put("page.xml", R"(<TextureAtlas imagePath="stale.png"><SubTexture name="a&amp;b" x="0" y="1" )"
                          R"(width="16" height="12" )" +
                              trim +
                              R"(<SubTexture name="c" x="60" y="1" width="12" height="16" rotated="true" )" +
                              trim + "</TextureAtlas>");
  expect_hooks("page.xml", {"a&b", "c"});
  ASSERT_EQ(shell("iconv -t UTF-16 page.xml >wide.xml"), 0);
  expect_hooks("page.png --atlas wide.xml", {"a&b", "c"});
  folder_.put("other.xml", "<svg/>");
  EXPECT_TRUE(fails("sprites other.xml", 1, "not an atlas"));
}

TEST_F(Atlases, AsepritesInnerPaddingIsNotPartOfThePicture) {
  convert("hook.png -bordercolor none -border 2 PNG32:padded.png");
  folder_.put("a.json", R"({"meta": {"image": "padded.png", "scale": "1"}, "frames": {
    "whole": {"frame": {"x": 0, "y": 0, "w": 28, "h": 24}, "trimmed": false,
              "spriteSourceSize": {"x": 0, "y": 0, "w": 24, "h": 20}, "sourceSize": {"w": 24, "h": 20}},
    "trimmed": {"frame": {"x": 3, "y": 2, "w": 20, "h": 16}, "trimmed": true,
                "spriteSourceSize": {"x": 3, "y": 2, "w": 16, "h": 12}, "sourceSize": {"w": 24, "h": 20}}}})");
  expect_hooks("a.json", {"whole", "trimmed"});
  EXPECT_FALSE(said("scale"));
}

TEST_F(Atlases, OnlyWhatIsInItsMeshBelongsToAFrame) {
  convert("page.png -fill red -draw 'rectangle 10,10 14,12 rectangle 60,11 62,15' PNG32:tight.png");
  const json common{{"spriteSourceSize", {{"x", 3}, {"y", 2}}}, {"sourceSize", {{"w", 24}, {"h", 20}}}};
  json upright = common;
  upright["frame"] = {{"x", 0}, {"y", 1}, {"w", 16}, {"h", 12}};
  upright["verticesUV"] = {{0, 1}, {16, 1}, {16, 9}, {9, 9}, {9, 13}, {0, 13}};
  json turned = common;
  turned["frame"] = {{"x", 60}, {"y", 1}, {"w", 16}, {"h", 12}};
  turned["rotated"] = true;
  turned["verticesUV"] = {{72, 1}, {72, 17}, {64, 17}, {64, 10}, {60, 10}, {60, 1}};
  turned["triangles"] = {{0, 1, 2}, {3, 2, 0}, {0, 3, 4}, {0, 4, 5}};
  json atlas{{"frames", {{"a", upright}, {"b", turned}}}, {"meta", {{"image", "tight.png"}, {"scale", 0.5}}}};
  folder_.put("a.json", atlas.dump());
  expect_hooks("a.json", {"a", "b"});
  EXPECT_TRUE(said("a scale of 0.5 (meta.scale)"));

  atlas["frames"]["b"] = upright;
  atlas["frames"]["b"].erase("verticesUV");
  folder_.put("a.json", atlas.dump());
  EXPECT_EQ(result("sprites a.json")["frames"][1]["contours"].size(), 2U);
  atlas["frames"]["a"]["triangles"] = {{0, 1, 6}};
  folder_.put("a.json", atlas.dump());
  EXPECT_TRUE(fails("sprites a.json", 1, R"("triangles" names a point)"));
}

}  // namespace
}  // namespace isohull::test
