// What users expect of any command line.
#include "art.hpp"

namespace isohull::test {
namespace {

class Habits : public Art {
 protected:
  /// Runs each step once the program has come to rest, and keeps out.json as it was before step N in N.json.
  void watch(const std::string& arguments, const std::vector<std::string>& steps) const {
    std::string script = ": >log; '" ISOHULL_PROGRAM "' " + arguments + R"( -o out.json --watch 2>log & pid=$!
      trap 'kill $pid' EXIT
      rest() {
        for try in $(seq 3000); do
          [ $(grep -c ^watching log) -gt $1 ] && cp out.json $1.json && return
          sleep 0.02
        done
        exit 1
      }
      rest 0)";
    for (std::size_t step = 0; step < steps.size(); ++step)
      script += "; " + steps[step] + "; rest " + std::to_string(step + 1);
    ASSERT_EQ(shell(script), 0) << file("log");
  }
};

TEST_F(Habits, HelpIsEasyToFind) {
  EXPECT_TRUE(fails("", 2, "  decompose"));
  for (const std::string command : {"", "bake"}) {
    ASSERT_EQ(run(command + " --help"), 0);
    const std::string help = file("out");
    ASSERT_EQ(run("help " + command), 0);
    EXPECT_EQ(file("out"), help);
  }
}

TEST_F(Habits, AMisspeltWordGetsASuggestion) {
  EXPECT_TRUE(fails("bkae map.png", 2, "did you mean bake?"));
  EXPECT_TRUE(fails("help sprite", 2, "did you mean sprites?"));
  EXPECT_TRUE(fails("bake map.png --epsilom 2", 2, "did you mean --epsilon?"));
  EXPECT_TRUE(fails("bake map.png --pixels_per_meter=2", 2, "did you mean --pixels-per-meter?"));
  EXPECT_TRUE(fails("replay map.png --edit x", 2, "did you mean --edits?"));
  EXPECT_TRUE(fails("bake map.png --banana", 2, "--banana is not an option of bake\n"));
}

TEST_F(Habits, QuietLeavesOnlyWarningsAndErrors) {
  for (const char* arguments :
       {"bake crate.png -q", "--quiet sprites crate.png", "generate --size 64x64 -o a.ihw -q"}) {
    EXPECT_EQ(run(arguments), 0);
    EXPECT_EQ(file("err"), "");
  }
  convert("crate.png crate.png moving.gif");
  EXPECT_EQ(run("bake moving.gif --quiet"), 0);
  EXPECT_EQ(file("err"), "warning: the GIF is an animation, and only its first frame is read\n");
  EXPECT_TRUE(fails("sprites crate.png none.png -o a.json --quiet", 1, "none.png"));
}

TEST_F(Habits, AnyFormatGoesToStandardOutput) {
  const auto expect_same = [&](const std::string& command, const std::string& format) {
    ASSERT_EQ(run(command + " -o shapes." + format), 0);
    ASSERT_EQ(run(command + " -o - --format " + format), 0) << file("err");
    EXPECT_EQ(file("out"), file("shapes." + format)) << format;
  };
  for (const char* format : {"json", "svg", "png", "tmx", "tmj", "geojson", "tscn", "matter.json"})
    expect_same("bake crate.png", format);
  expect_same("sprites crate.png", "tscn");
  ASSERT_EQ(run("generate --size 64x64 -o a.ihw"), 0);
  expect_same("export a.ihw", "svg");
  EXPECT_TRUE(fails("bake crate.png -o - --format ihw", 2, "standard output"));
  EXPECT_TRUE(fails("sprites crate.png -o a.json --format svg", 2, "--format is for -o -"));
}

TEST_F(Habits, WatchOutlivesBadSaves) {
  ASSERT_EQ(shell("cp crate.png art.png"), 0);
  watch("bake art.png", {"head -c 50 slope-tile.png >new; mv new art.png", "rm art.png",
                         "cp slope-tile.png new; mv new art.png"});
  EXPECT_NE(file("log").find("isohull: art.png"), std::string::npos);
  EXPECT_EQ(json::parse(file("2.json")), result("bake crate.png"));
  EXPECT_EQ(json::parse(file("3.json")), result("bake slope-tile.png"));
  EXPECT_TRUE(fails("bake - --watch", 2, "standard input"));
}

TEST_F(Habits, WatchSeesTheFilesThatOthersNameAndNewOnesInAFolder) {
  ASSERT_EQ(shell("mkdir more; cp crate.png more; cp crate.png page.png"), 0);
  folder_.put("a.atlas", "page.png\nall\nbounds:0,0,16,16");
  watch("sprites a.atlas more",
        {"cp slope-tile.png new; mv new page.png", "cp crate.png new; mv new more/b.png"});
  EXPECT_NE(file("0.json"), file("1.json"));
  EXPECT_EQ(json::parse(file("2.json"))["frames"].size(), 3U);
}

}  // namespace
}  // namespace isohull::test
