// What needs valgrind is in tests/regress_test.sh.
#include "cli.hpp"

namespace isohull::test {
namespace {

class Bench : public Cli {
 protected:
  Bench() {
    fs::create_directories(folder_.path() / "game/levels/more");
    put_square("game/levels/one.pgm", 4);
    put_square("game/levels/more/two.pgm", 6);
    folder_.put("game/siege.jsonl", "// A note\n" + std::string(crate) + "\n");
  }

  /// At the top left of 32 x 32 px.
  void put_square(const std::string& name, std::size_t side) const {
    constexpr std::size_t width = 32;
    std::string samples(width * width, '\0');
    for (std::size_t y = 0; y < side; ++y) samples.replace(y * width, side, side, '\xff');
    folder_.put(name, "P5 32 32 255\n" + samples);
  }

  void put_cases(const std::string& cases) const {
    folder_.put("game/suite.json", R"({"cases": [)" + cases + "]}");
  }

  int bench(const std::string& flags = "", int repetitions = 1) const {
    return run("bench game/suite.json --no-instructions --repetitions " + std::to_string(repetitions) + " " +
               flags);
  }

  json rows(const std::string& name = "result.json") const {
    return json::parse(file(name)).at("benchmarks");
  }
  bool has(const std::string& name, const std::string& words) const {
    return file(name).find(words) != std::string::npos;
  }

  json printed_by(const std::string& arguments) const {
    EXPECT_EQ(run(arguments), 0) << file("err");
    return json::parse(file("out"));
  }

  /// A program that gives the row of result.json, with these two times by turns.
  void put_stand_in(double first_ms, double second_ms) const {
    json result = json::parse(file("result.json"));
    for (const auto& [name, ms] : {std::pair{"first", first_ms}, {"second", second_ms}}) {
      result["benchmarks"][0]["real_time"] = ms;
      folder_.put(name, result.dump());
    }
    folder_.put("other", "#!/bin/sh\ncat first; mv first spare; mv second first; mv spare second\n");
    fs::permissions(folder_.path() / "other", fs::perms::owner_all);
  }

  static constexpr const char* crate =
      R"({"op": "fill", "shape": "rectangle", "x": 20, "y": 12, "width": 5, "height": 5})";
  static constexpr const char* level = R"({"name": "level", "bake": "levels/one.pgm"})";
};

TEST_F(Bench, GivesEachCaseTheShapesOfItsCommand) {
  fs::copy(source_path("assets/recipes/island.json"), folder_.path() / "game/recipe.json");
  put_cases(R"(
    {"name": "all", "bake": "levels/**/*.pgm", "options": {"emit": ["polygons", "chains"], "per_tile": true}},
    {"name": "siege", "replay": "levels/one.pgm", "edits": "siege.jsonl", "threads": [1, 3]},
    {"sprites": "levels/one.pgm", "options": {"grid": [16, 16], "channel": "luma"}},
    {"name": "seed", "generate": {"seed": 18446744073709551615, "size": "256x256", "recipe": "recipe.json"}})");
  ASSERT_EQ(bench("-o result.json"), 0) << file("err");
  const json found = rows();
  std::vector<std::string> names;
  for (const json& row : found) names.push_back(row.at("name"));
  ASSERT_EQ(names,
            (std::vector<std::string>{"all/levels/more/two.pgm", "all/levels/one.pgm", "siege/threads:1",
                                      "siege/threads:3", "levels/one.pgm", "seed"}));
  const json baked = printed_by("bake game/levels/one.pgm --emit polygons,chains --per-tile");
  EXPECT_EQ(found[1]["hash"], baked.at("hash"));
  EXPECT_EQ(found[1]["polygons"], baked.at("polygons").size());
  EXPECT_EQ(found[3]["hash"], printed_by("replay game/levels/one.pgm --edits game/siege.jsonl").at("hash"));
  EXPECT_EQ(found[3]["threads"], 3);
  EXPECT_EQ(found[4]["contours"], 1);
  ASSERT_EQ(run("generate --seed 18446744073709551615 --size 256x256 --recipe game/recipe.json -o w.ihw"), 0);
  const json world = printed_by("inspect w.ihw");
  EXPECT_EQ(found[5]["hash"], world.at("hash"));
  double mapped = 0;
  for (const double cost : found[5].at("tiles").at("costs")) mapped += cost;
  EXPECT_EQ(mapped, world.at("vertices").get<double>());
}

TEST_F(Bench, GivesEachCaseItsOwnPeakMemory) {
  folder_.put("game/large.pgm", "P5 4096 4096 255\n" + std::string(std::size_t{4096} * 4096, '\0'));
  put_cases(R"({"bake": "large.pgm"},)" + std::string(level));
  ASSERT_EQ(bench("-o result.json"), 0) << file("err");
  EXPECT_GT(rows()[0].at("peak_mib").get<double>(), rows()[1].at("peak_mib").get<double>() + 12);
}

TEST_F(Bench, NamesTheCaseAndTheEditThatPassABudget) {
  put_cases(R"({"name": "thrifty", "bake": "levels/one.pgm", "budget": {"contours": 1}},
    {"name": "lavish", "bake": "levels/one.pgm", "budget": {"contours": 0, "hash": "00"}},
    {"name": "siege", "replay": "levels/one.pgm", "edits": "siege.jsonl", "budget": {"p99_ms": 0}})");
  EXPECT_EQ(bench("-o report.md"), 1);
  EXPECT_FALSE(said("thrifty"));
  EXPECT_TRUE(said(R"(case "lavish": contours is 1, over its budget of 0)")) << file("err");
  EXPECT_TRUE(said("its budget names 00"));
  EXPECT_TRUE(said(R"(case "siege": p99_ms is)") && said("edit 1, on line 2, at (20, 12)")) << file("err");
  EXPECT_TRUE(has("report.md", "2 of 3 cases failed"));
}

TEST_F(Bench, ComparesShapesExactlyAndDoubtsOneTiming) {
  put_cases(level);
  ASSERT_EQ(bench("-o result.json"), 0) << file("err");
  EXPECT_EQ(bench("--against result.json"), 3);
  json miscounted = json::parse(file("result.json"));
  miscounted["benchmarks"][0]["vertices"] = 99;
  folder_.put("miscounted.json", miscounted.dump());
  EXPECT_EQ(bench("--against miscounted.json"), 1);
  EXPECT_TRUE(said("vertices from 99"));
  put_square("game/levels/one.pgm", 5);
  EXPECT_EQ(bench("--against result.json"), 1);
  EXPECT_TRUE(said(R"(case "level": the hash changed)"));
  EXPECT_EQ(bench("--against result.json --accept-hashes ^other"), 1);
  EXPECT_EQ(bench("--against result.json --accept-hashes ^lev"), 3);
  EXPECT_EQ(bench("--against result.json -o result.json"), 2);
  EXPECT_EQ(bench("--against game/suite.json"), 2);
  put_cases(R"({"bake": "levels/one.pgm"})");
  EXPECT_EQ(bench("--against result.json"), 2);
}

TEST_F(Bench, JudgesTimesOnlyBeyondTheirNoise) {
  put_cases(level);
  ASSERT_EQ(bench("-o result.json"), 0) << file("err");
  for (const auto& [first_ms, second_ms, status] :
       {std::tuple{1e-9, 1e-9, 1}, {1e9, 1e9, 0}, {1e-9, 1e9, 3}}) {
    put_stand_in(first_ms, second_ms);
    EXPECT_EQ(bench("--against-program ./other", 8), status) << file("out") << file("err");
  }
}

TEST_F(Bench, ChartsItsHistoryAndKeepsNamesAsText) {
  const std::string name = "<script>a|`b`\n\"";
  put_cases(json{{"name", name}, {"bake", "levels/one.pgm"}}.dump());
  ASSERT_EQ(bench("--history past --against past --label '<img>'"), 0) << file("err");
  folder_.put("past/2000T0Z.json", "{");
  ASSERT_EQ(bench("--history past --label later -o result.json -o report.html -o report.md"), 0)
      << file("err");
  EXPECT_TRUE(said("warning: past/2000T0Z.json"));
  EXPECT_EQ(rows()[0]["name"], name);
  EXPECT_FALSE(has("report.html", "<script") || has("report.html", "<img") || has("report.html", "http"));
  for (const char* part : {"&#60;img&#62;: ", "later: ", "Stages", "Costliest tiles"})
    EXPECT_TRUE(has("report.html", part)) << part;
  EXPECT_TRUE(has("report.md", "| `` <script>a\\|`b` \" `` | ok |")) << file("report.md");
}

TEST_F(Bench, NamesTheCaseAndTheKeyOfAMistake) {
  const std::string bake = R"("bake": "levels/one.pgm", )";
  const std::pair<std::string, std::string> mistakes[] = {
      {R"("bake": "levels/*.png")", R"("bake": no file matches)"},
      {R"("bake": "siege.jsonl")", "siege.jsonl"},
      {R"("replay": "levels/one.pgm")", R"("edits" is missing)"},
      {R"("generate": {"size": "wide"})", R"("size")"},
      {bake + R"("sprites": "levels/one.pgm")", "exactly one"},
      {bake + R"("budgets": {})", R"("budgets" is not a key)"},
      {bake + R"("budget": {"p99_ms": 1})", R"("p99_ms" is a budget for replays)"},
      {bake + R"("budget": {"vertices": "many"})", R"("vertices" must be a number)"},
      {bake + R"("budget": {"polygons": 1})", R"(it has no "polygons")"},
      {bake + R"("threads": [1, 1.5])", R"("threads" must be)"},
      {bake + R"("options": {"max_vertices": 99})", R"("max_vertices")"},
      {bake + R"("options": {"epsilom": 1})", R"("epsilom")"},
      {bake + R"("options": {"output": "a.json"})", R"("output" is not an option)"}};
  for (const auto& [members, words] : mistakes) {
    put_cases(R"({"name": "bad", )" + members + "}");
    EXPECT_EQ(bench(), 2) << members;
    EXPECT_TRUE(said(R"(case "bad": )") && said(words)) << file("err");
  }
  put_cases(std::string(level) + "," + level);
  EXPECT_EQ(bench(), 2);
  EXPECT_TRUE(said("already a case"));
}

}  // namespace
}  // namespace isohull::test
