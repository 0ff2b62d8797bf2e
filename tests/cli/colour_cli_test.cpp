#include "cli.hpp"
#include "support/layers.hpp"

namespace isohull::test {
namespace {

class ColourCli : public Cli {
 protected:
  SeenGround picture(const std::string& name) {
    return SeenGround(*read_world_picture(folder_.path() / name));
  }
};

TEST_F(ColourCli, ReplayPaintsAndWearsGround) {
  const std::string hit =
      R"({"op": "carve", "shape": "circle", "y": 330, "radius": 6, "strengths": {"0": 3}, )";
  folder_.put("edits.jsonl", hit + R"("x": 480, "power": 2})" + "\n" + hit + R"("x": 520, "power": 3}
{"op": "paint", "shape": "circle", "x": 500, "y": 330, "radius": 4, "colour": "#102030"}
{"op": "fill", "shape": "circle", "x": 9, "y": 9, "radius": 4, "colour": [1, 2, 3, 255]})");
  ASSERT_EQ(run("replay map.png --edits edits.jsonl -o end.png"), 0) << file("err");
  const SeenGround end = picture("end.png");
  EXPECT_EQ(end.colour(480, 330), picture("map.png").colour(480, 330));
  EXPECT_EQ(end.colour(480, 330).alpha, 255);
  EXPECT_EQ(end.colour(520, 330), Rgba());
  EXPECT_EQ(end.colour(500, 330), (Rgba{16, 32, 48, 255}));
  EXPECT_EQ(end.colour(9, 9), (Rgba{1, 2, 3, 255}));
}

TEST_F(ColourCli, ReplayNamesAWrongKey) {
  const std::pair<const char*, const char*> mistakes[] = {
      {R"("op": "paint")", R"("colour" is missing)"},
      {R"("op": "paint", "colour": "#12345")", R"("colour" must be)"},
      {R"("op": "fill", "colour": [1, 2])", R"("colour" must be)"},
      {R"("op": "carve", "power": 0)", R"("power" must be)"},
      {R"("op": "carve", "strengths": {"256": 2})", R"("strengths" must be)"}};
  for (const auto& [keys, words] : mistakes) {
    folder_.put("edits.jsonl",
                std::string(R"({"shape": "circle", "x": 1, "y": 1, "radius": 1, )") + keys + "}");
    EXPECT_EQ(run("replay map.png --edits edits.jsonl"), 1);
    EXPECT_NE(file("err").find(words), std::string::npos) << file("err");
  }
}

TEST_F(ColourCli, ExportShowsTheColoursOfAWorld) {
  ASSERT_EQ(run("bake map.png --colours -o world.ihw"), 0) << file("err");
  ASSERT_EQ(run("bake map.png -o plain.ihw"), 0);
  const auto hash_of = [&](const std::string& world) {
    EXPECT_EQ(run("inspect " + world), 0);
    return json::parse(file("out")).at("hash");
  };
  EXPECT_EQ(hash_of("world.ihw"), hash_of("plain.ihw"));
  ASSERT_EQ(run("export world.ihw -o world.png"), 0);
  EXPECT_TRUE(picture("world.png") == picture("map.png"));
  EXPECT_EQ(run("bake map.png --colours"), 2);
}

}  // namespace
}  // namespace isohull::test
