// What counts as solid: colour keys, indices, no-data, crops and materials.
#include "art.hpp"

namespace isohull::test {
namespace {

using Solid = Art;

TEST_F(Solid, AColourKeyIsEmptyHoweverItIsWritten) {
  const json squares{box(2, 4, 10, 12), box(14, 4, 22, 12)};
  convert("magenta-key.png PNG48:deep.png");
  convert("magenta-key.png -flip -orient bottom-left turned.tif");
  for (const std::string reading :
       {"magenta-key.png --key ff00ff", "magenta-key.png --key '#FF00FF'", "magenta-key.png --key f0f",
        "magenta-key.png --key corner", "deep.png --key ff00ff", "turned.tif --key corner"}) {
    EXPECT_EQ(rings(result("bake --outline sharp " + reading)), squares) << reading;
  }
  EXPECT_EQ(result("bake magenta-key.png --key ff00fe")["contours"].size(), 1U);
  EXPECT_TRUE(fails("bake magenta-key.png --key pink", 2, "such as ff00ff"));
  EXPECT_TRUE(fails("bake magenta-key.png --key corner --channel red", 2, "--key"));
}

TEST_F(Solid, TransparentPixelsStayEmptyUnderAKey) {
  convert("-size 8x8 xc:none -fill black -draw 'rectangle 2,2 5,5' PNG32:black.png");
  for (const std::string key : {"corner", "ff00ff"})
    EXPECT_EQ(rings(result("bake black.png --outline sharp --key " + key)), json::array({box(2, 2, 6, 6)}))
        << key;
}

TEST_F(Solid, IndicesAreReadFromEveryFormatWithAPalette) {
  const auto indices = [&](const std::string& name) {
    return samples_of(*read_image(folder_.path() / name, {.channel = Channel::index})).samples;
  };
  folder_.put("three.ppm", "P3 4 1 255  200 0 0  0 200 0  0 0 200  200 0 0\n");
  for (const std::string form :
       {"PNG8", "-define png:color-type=3 -define png:bit-depth=2 PNG", "GIF", "-type palette BMP3",
        "-type palette TGA", "-type palette -compress rle TGA", "-type palette TIFF"}) {
    convert("three.ppm " + form + ":copy");
    std::vector<std::uint8_t> found = indices("copy");
    EXPECT_EQ(found[3], found[0]) << form;
    found.pop_back();
    std::ranges::sort(found);
    EXPECT_EQ(found, (std::vector<std::uint8_t>{0, 1, 2})) << form;
  }
  EXPECT_TRUE(fails("bake three.ppm --solid 1", 1, "no palette"));

  folder_.put("labels.pgm", "P2 4 1 255  0 7 2 1");
  EXPECT_EQ(indices("labels.pgm"), (std::vector<std::uint8_t>{0, 7, 2, 1}));
  EXPECT_EQ(samples_of(*read_image(folder_.path() / "labels.pgm", {.solid_indices = {2, 0}})).samples,
            (std::vector<std::uint8_t>{255, 0, 255, 0}));
}

TEST_F(Solid, EveryIndexButZeroEndsAtTheEdgeOfItsPixels) {
  EXPECT_EQ(rings(result("sprites three-materials.bmp --channel index")["frames"][0]),
            json::array({box(0, 12, 32, 24)}));
  EXPECT_EQ(hash("three-materials.bmp --channel index"), hash("three-materials.bmp --solid 1,2,3"));
  EXPECT_TRUE(said("by palette index"));
  EXPECT_EQ(rings(result("bake three-materials.bmp --channel index --level 2.5 --outline blocky")),
            json::array({box(22, 12, 32, 24)}));
  EXPECT_FALSE(
      read_image(folder_.path() / "three-materials.bmp", {.solid_indices = {1}, .empty_indices = {0}}));
}

TEST_F(Solid, MaterialsReachBakesReplaysAndWorldFiles) {
  const std::string reading = "three-materials.bmp --solid 1,2,3 --materials three-materials.bmp ";
  const json contours = result("bake " + reading)["contours"];
  ASSERT_EQ(contours.size(), 1U);
  std::vector<double> changes;
  for (std::size_t i = 1; i < contours[0]["points"].size(); ++i) {
    const json& point = contours[0]["points"][i];
    if (point[1] == 12 && contours[0]["materials"][i] != contours[0]["materials"][i - 1])
      changes.push_back(point[0]);
  }
  ASSERT_EQ(changes.size(), 2U) << contours;
  EXPECT_NEAR(changes[0], 12, 1);
  EXPECT_NEAR(changes[1], 22, 1);

  ASSERT_EQ(run("bake " + reading + "--emit contours,polygons -o a.tmj -o a.tmx"), 0);
  EXPECT_NE(file("a.tmx").find(R"(<property name="material" type="int" value="3"/>)"), std::string::npos);
  const std::string listed = json::parse(file("a.tmj"))["layers"][1]["objects"][0]["properties"][0]["value"];
  EXPECT_EQ("[" + listed + "]", contours[0]["materials"].dump());

  const std::string per_tile = hash(reading + "--per-tile --tile 16");
  EXPECT_NE(per_tile, hash("three-materials.bmp --solid 1,2,3 --per-tile --tile 16"));
  ASSERT_EQ(run("bake " + reading + "--tile 16 -o world.ihw"), 0);
  EXPECT_EQ(result("inspect world.ihw")["hash"], per_tile);
  folder_.put("none", "");
  EXPECT_EQ(result("replay " + reading + "--tile 16 --edits none")["hash"], per_tile);
  folder_.put("fill", R"({"op": "fill", "shape": "circle", "x": 16, "y": 5, "radius": 3, "material": 9})");
  const json polygons = result("replay " + reading + "--edits fill")["polygons"];
  EXPECT_TRUE(std::any_of(polygons.begin(), polygons.end(),
                          [](const json& polygon) { return polygon["material"] == 9; }));

  EXPECT_TRUE(fails("bake map.png --materials crate.png", 1, "crate.png: the materials are 20 x 20"));
  EXPECT_TRUE(fails("bake crate.png --materials map.png -o map.png", 2, "replace an input"));
}

TEST_F(Solid, NoDataIsEmptyWhicheverSideIsSolid) {
  const json own = result("bake nodata.tif --level 400");
  ASSERT_EQ(own["contours"].size(), 1U);
  for (const json& point : own["contours"][0]["points"]) EXPECT_LE(point[0], 24);

  folder_.put("heights.pgm", "P2 4 2 65535  9000 9000 65535 65535  9000 9000 65535 65535");
  for (const std::string side : {"--level 400", "--level 70000 --invert"})
    EXPECT_EQ(rings(result("bake heights.pgm --nodata 65535 --outline blocky " + side)),
              json::array({box(0, 0, 2, 2)}))
        << side;
  const std::vector<float> floats{1, -9999.9F};
  folder_.put("a.f32", {reinterpret_cast<const char*>(floats.data()), 8});
  EXPECT_EQ(rings(result("bake a.f32 --size 2x1 --nodata -9999.9 --level 5 --invert --outline blocky")),
            json::array({box(0, 0, 1, 1)}));
}

TEST_F(Solid, NoDataHoldsForOneColourAndUnderAlpha) {
  folder_.put("bands.ppm", "P3 2 1 255  200 0 0  255 7 7");
  folder_.put("grey.pgm", "P2 2 1 255  200 255");
  for (const std::string reading : {"bands.ppm --channel red", "grey.pgm --channel alpha"}) {
    const std::string arguments = reading + " --nodata 255 --outline blocky";
    EXPECT_EQ(rings(result("bake " + arguments)), json::array({box(0, 0, 1, 1)})) << reading;
    ASSERT_EQ(run("bake " + arguments + " -o streamed.ihw"), 0);
    EXPECT_EQ(result("inspect streamed.ihw")["hash"], hash(arguments + " --per-tile")) << reading;
  }
}

TEST_F(Solid, ACropEqualsAFileCutToIt) {
  convert("map.png -crop 301x170+333+150 +repage PNG32:cut.png");
  convert("map.png -rotate -90 -orient right-top turned.tif");
  convert("map.png -transverse -orient right-bottom mirrored.tif");
  for (const std::string whole : {"map.png", "turned.tif", "mirrored.tif"})
    EXPECT_EQ(result("bake " + whole + " --crop 333,150,301,170"), result("bake cut.png")) << whole;
  ASSERT_EQ(run("bake map.png --crop 333,150,301,170 -o cut.ihw"), 0);
  EXPECT_EQ(result("inspect cut.ihw")["hash"], hash("cut.png --per-tile"));
  // The corner is that of the crop.
  EXPECT_EQ(rings(result("bake magenta-key.png --crop 2,4,10,8 --key corner --outline sharp")),
            json::array({box(8, 0, 10, 8)}));
  EXPECT_TRUE(fails("bake map.png --crop 1000,0,25,10", 1, "1024 x 448"));
}

TEST_F(Solid, AKeyOrAnIndexThatMatchesNothingIsNamed) {
  for (const std::string command : {"bake", "sprites"}) {
    ASSERT_EQ(run(command + " magenta-key.png --key fe00fe"), 0);
    EXPECT_TRUE(said("the colour of --key") && !said("--channel")) << file("err");
    ASSERT_EQ(run(command + " three-materials.bmp --solid 9"), 0);
    EXPECT_TRUE(said("all empty; --solid names")) << file("err");
  }
}

TEST_F(Solid, TheSummaryNamesTheFlagThatHelps) {
  for (const std::string output : {"", " -o brick.ihw"}) {
    ASSERT_EQ(run("bake brick-tile.png" + output), 0);
    EXPECT_TRUE(said("by brightness") && said("--key") && said("--channel")) << file("err");
  }
  ASSERT_EQ(run("bake crate.png"), 0);
  EXPECT_TRUE(said("--outline sharp"));
  convert("map.png -alpha extract -type truecolor PNG24:grey.png");
  convert("-size 40x40 xc:black +antialias -fill white -draw 'circle 20,20 20,5' disc.png");
  for (const std::string arguments :
       {"crate.png --outline sharp", "brick-tile.png --channel luma --level 100 --outline smooth", "grey.png",
        "disc.png"}) {
    ASSERT_EQ(run("bake " + arguments), 0);
    EXPECT_FALSE(said("brightness") || said("--outline")) << arguments;
  }
}

}  // namespace
}  // namespace isohull::test
