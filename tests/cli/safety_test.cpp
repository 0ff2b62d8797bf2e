// The program loses nothing, and leaves nothing behind.
#include "cli.hpp"

namespace isohull::test {
namespace {

class Safety : public Cli {
 protected:
  bool has_leftovers() const {
    return std::ranges::any_of(fs::directory_iterator(folder_.path()), [](const fs::directory_entry& entry) {
      return entry.path().filename().string().starts_with(".isohull") ||
             entry.path().extension() == ".partial";
    });
  }
};

TEST_F(Safety, NoCommandReplacesItsInput) {
  const std::string points = R"({"points": [[0, 0], [4, 1], [2, 3]]})";
  const std::string picture = "P2 1 1 255 255";
  folder_.put("p.json", points);
  for (const char* name : {"in.pgm", "rock.pgm", "w.ihw.partial"}) folder_.put(name, picture);
  folder_.put("edits", R"({"op": "fill", "shape": "stamp", "x": 0, "y": 0, "image": "rock.pgm"})");
  for (const char* arguments :
       {"hull p.json -o p.json", "simplify p.json -o ./p.json", "hull - -o p.json <p.json",
        "replay in.pgm --edits edits --save-field in.pgm", "bake w.ihw.partial -o w.ihw"}) {
    EXPECT_TRUE(fails(arguments, 2, "would replace an input")) << arguments;
  }
  EXPECT_TRUE(fails("replay in.pgm --edits edits --save-field rock.pgm", 1, "would replace an input"));
  EXPECT_TRUE(file("p.json") == points && file("in.pgm") == picture && file("rock.pgm") == picture);
}

/// Nobody reads the pipe, so the program waits there with its first output written but not in place.
TEST_F(Safety, ASignalLeavesNoTemporaryFile) {
  ASSERT_EQ(shell("mkfifo pipe"), 0);
  for (const auto& [name, number] : {std::pair{"TERM", 15}, {"HUP", 1}}) {
    const std::string once_staged = " & until ls .isohull-* || ! kill -0 $!; do sleep 0.01; done; kill -s ";
    EXPECT_EQ(run("bake map.png -o a.json -o pipe" + once_staged + name + " $!; wait $!"), 128 + number);
    EXPECT_FALSE(has_leftovers());
    EXPECT_FALSE(fs::exists(folder_.path() / "a.json"));
  }
}

TEST_F(Safety, AClosedPipeLeavesNoTemporaryFile) {
  EXPECT_EQ(run("bake map.png --epsilon 0 --emit contours,polygons -o a.json -o - | head -c 1"), 0);
  EXPECT_FALSE(has_leftovers());
  EXPECT_FALSE(fs::exists(folder_.path() / "a.json"));
  EXPECT_EQ(file("err"), "");
}

TEST_F(Safety, ClosedStreamsAreNotTakenByFiles) {
  ASSERT_EQ(run("generate --size 300x200 -o expected.ihw"), 0);
  EXPECT_EQ(run("generate --size 300x200 -o w.ihw 2>&-"), 0);
  EXPECT_TRUE(file("w.ihw") == file("expected.ihw"));
  EXPECT_EQ(run("bake map.png -o a.json 2>&-"), 0);
  EXPECT_EQ(run("bake map.png -o a.json 2>/dev/full"), 0);
  EXPECT_TRUE(fails("bake map.png >&-", 1, "standard output"));
}

TEST_F(Safety, EditsAreReadAsPeopleSaveThem) {
  const std::string carve =
      R"({"op": "carve", "shape": "circle", "x": 500, "y": 300, "radius": 40, "spare": [2)";
  const std::string fill =
      R"({"op": "fill", "shape": "circle", "x": 500, "y": 100, "radius": 9, "material": 2)";
  folder_.put("clean", carve + "]}\n" + fill + "}\n");
  folder_.put("saved", "// note\r" + carve + ".0]}\r" + fill + ".0}\r");
  ASSERT_EQ(run("replay map.png --edits clean -o clean.json"), 0);
  ASSERT_EQ(run("replay map.png --edits saved"), 0);
  EXPECT_TRUE(file("out") == file("clean.json"));
  folder_.put("wrong", "\r\r" + fill + ".5}");
  EXPECT_TRUE(fails("replay map.png --edits wrong", 1, "line 3"));

  folder_.put("array", "\xef\xbb\xbf[\r\n" + carve + "]},\r\n" + fill + "\r\n}\r\n]");
  ASSERT_EQ(run("replay map.png --edits array"), 0);
  EXPECT_TRUE(file("out") == file("clean.json"));
  folder_.put("wrong", "[\n" + carve + "]},\n" + fill + ".5}]");
  EXPECT_TRUE(fails("replay map.png --edits wrong", 1, "line 3: \"material\""));
  folder_.put("wrong", "[" + carve + "]}," + fill + ".5}]");
  EXPECT_TRUE(fails("replay map.png --edits wrong", 1, "line 1, edit 2"));
}

TEST_F(Safety, AFormatThatIsNotReadIsNamed) {
  folder_.put("a.png", "....ftypavif....");
  EXPECT_TRUE(fails("bake a.png", 1, "AVIF"));
  EXPECT_FALSE(said("--size"));
  folder_.put("a.jxl", "some other format");
  EXPECT_TRUE(fails("bake a.jxl", 1, "save it as PNG"));
}

TEST_F(Safety, AnSvgStaysSmallEnoughToOpen) {
  scenes::Random random(141);
  const scenes::Bitmap grain = scenes::draw(3300, 3300, [&](int, int) { return random.next() % 128; });
  folder_.put("grain.png", to_png(*Image::from_samples(grain.width, grain.height, grain.samples)));
  ASSERT_GT(file("grain.png").size(), 8'000'000U);
  ASSERT_EQ(run("bake grain.png -o a.svg"), 0);
  EXPECT_LT(file("a.svg").size(), 9'000'000U);
  EXPECT_NE(file("a.svg").find("data:image/png"), std::string::npos);
}

}  // namespace
}  // namespace isohull::test
