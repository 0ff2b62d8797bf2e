// Runs the program as a user would, in a folder of its own.
#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

using nlohmann::json;
namespace fs = std::filesystem;

class Cli : public testing::Test {
 protected:
  Cli() { fs::copy(source_path("assets/island.png"), folder_.path() / "map.png"); }

  /// Returns the exit status. `setup` is shell code that runs first.
  int run(const std::string& arguments, const std::string& setup = "") const {
    const std::string command = "cd '" + folder_.path().string() + "' && (" + setup +
                                " '" ISOHULL_PROGRAM "' " + arguments + ") >out 2>err";
    const int status = std::system(command.c_str());
    return WEXITSTATUS(status);
  }
  std::string file(const std::string& name) const { return content_of(folder_.path() / name); }

  testing::AssertionResult fails(const std::string& arguments, int status, const std::string& words,
                                 const std::string& setup = "") const {
    const int actual = run(arguments, setup);
    return testing::AssertionResult(actual == status && file("err").find(words) != std::string::npos &&
                                    file("out").empty())
           << "exit " << actual << ": " << file("err");
  }

  TemporaryFolder folder_;
};

json to_list(std::span<const Vertex> vertices) {
  json list = json::array();
  for (const Point point : in_pixels(vertices)) list.push_back({point.x, point.y});
  return list;
}

TEST_F(Cli, BakePrintsTheLibrarysResultExactly) {
  ASSERT_EQ(run("bake map.png --epsilon 0.5 --threads 3 --isa scalar --repeat 2"), 0);
  EXPECT_NE(file("err").find("alpha"), std::string::npos);
  const json result = json::parse(file("out"));
  const Geometry expected = baked(bundled("assets/island.png").field(), {.epsilon = 0.5});
  EXPECT_EQ(result["format"], "isohull");
  EXPECT_EQ(result["width"], expected.width());
  EXPECT_EQ(std::stoull(result["hash"].get<std::string>(), nullptr, 16), expected.hash());
  EXPECT_FALSE(result.contains("polygons") || result.contains("chains"));
  ASSERT_EQ(result["contours"].size(), expected.contours().size());
  for (std::size_t i = 0; i < expected.contours().size(); ++i) {
    const Contour& contour = expected.contours()[i];
    const json& listed = result["contours"][i];
    EXPECT_EQ(listed["points"], to_list(contour.points));
    EXPECT_EQ(listed.value("hull", json::array()), to_list(contour.hull));
    EXPECT_EQ(listed["hole"], contour.hole);
    EXPECT_EQ(listed["parent"], contour.parent < 0 ? json() : json(contour.parent));
  }
}

TEST_F(Cli, BakePrintsPerTileShapesExactly) {
  ASSERT_EQ(
      run("bake map.png --per-tile --tile 64 --pixels-per-meter 32 --max-vertices 6 --max-chain-vertices 5 "
          "--min-area 20 -o out.json -o out.svg"),
      0);
  const json result = json::parse(file("out.json"));
  const Geometry expected = baked(bundled("assets/island.png").field(), {.min_area = 20,
                                                                         .per_tile = true,
                                                                         .tile = 64,
                                                                         .max_vertices = 6,
                                                                         .pixels_per_meter = 32,
                                                                         .max_chain_vertices = 5});
  EXPECT_FALSE(result.contains("contours"));
  EXPECT_EQ(result["dropped"],
            (json{{"shapes", expected.dropped().shapes}, {"area", expected.dropped().area}}));
  json polygons;
  for (const Polygon& polygon : expected.polygons()) {
    json edges;
    for (const EdgeKind kind : std::span(polygon.edges).first(polygon.points.size())) {
      edges.push_back(kind == EdgeKind::surface ? "surface" : kind == EdgeKind::seam ? "seam" : "internal");
    }
    polygons.push_back({{"points", to_list(polygon.points)},
                        {"edges", edges},
                        {"tile", {polygon.tile.column, polygon.tile.row}}});
  }
  EXPECT_EQ(result["polygons"], polygons);
  json chains;
  for (const Chain& chain : expected.chains()) {
    chains.push_back({{"points", to_list(chain.points)},
                      {"loop", chain.loop},
                      {"prev", to_list({&chain.prev, 1})[0]},
                      {"next", to_list({&chain.next, 1})[0]},
                      {"tile", {chain.tile.column, chain.tile.row}}});
  }
  EXPECT_EQ(result["chains"], chains);
  for (const char* part : {"id=\"polygons\"", "id=\"chains\"", "id=\"seams\""}) {
    EXPECT_NE(file("out.svg").find(part), std::string::npos) << part;
  }
}

TEST_F(Cli, BakeWritesEachOutputInTheFormatOfItsExtension) {
  ASSERT_EQ(run("bake -o a.json -o b.SVG - < map.png"), 0);
  EXPECT_EQ(file("out"), "");
  EXPECT_TRUE(json::accept(file("a.json")));
  const std::string svg = file("b.SVG");
  EXPECT_TRUE(svg.starts_with("<svg") && svg.ends_with("</svg>\n"));
  for (const char* part : {"data:image/png;base64,iVBORw0KGgo", "id=\"contours\"", "id=\"hulls\""}) {
    EXPECT_NE(svg.find(part), std::string::npos) << part;
  }
}

TEST_F(Cli, ReplayEqualsABakeOfTheFieldThatItSaves) {
  folder_.put("stamp.pgm", "P2 2 2 1 1 1 1 0");
  folder_.put(
      "edits.jsonl",
      "\xef\xbb\xbf"
      R"({"op": "carve", "shape": "circle", "x": 500.5, "y": 330, "radius": 30, "frame": 7})"
      "\r\n\r\n"
      R"({"op": "fill", "shape": "capsule", "x": 420, "y": 60, "x2": 560, "y2": 90, "radius": 6, "material": 3})"
      "\n"
      R"({"op": "carve", "shape": "polygon", "points": [[0, 0], [600, 0], [600, 120]], "spare": [3]})"
      "\n"
      R"({"op": "fill", "shape": "stamp", "x": 5, "y": 100, "image": "stamp.pgm"})");
  ASSERT_EQ(run("replay map.png --edits edits.jsonl --save-field end.pgm --tile 64 --pixels-per-meter 32 -o "
                "live.json"),
            0);
  EXPECT_NE(file("err").find("line 1: \"frame\""), std::string::npos);
  ASSERT_EQ(run("bake end.pgm --per-tile --tile 64 --pixels-per-meter 32"), 0);
  EXPECT_EQ(file("live.json"), file("out"));
  const scenes::Bitmap end = samples_of(*read_image(folder_.path() / "end.pgm"));
  EXPECT_EQ((std::vector<int>{end.at(500, 330), end.at(490, 75), end.at(5, 101), end.at(6, 101)}),
            (std::vector<int>{0, 255, 255, 0}));
}

TEST_F(Cli, AMistakeInTheEditsNamesItsLineAndKey) {
  for (const auto& [line, words] :
       {std::pair{R"({"op": "dig"})", "line 2: \"op\""},
        {R"({"op": "fill", "shape": "circle", "x": 1, "radius": 1})", "\"y\" is missing"},
        {R"({"op": "fill", "shape": "circle", "x": 1, "y": 1, "radius": -1})", "line 2: radius"},
        {R"({"op": "fill", "shape": "circle", "x": 1, "y": 1, "radius": 1, "spare": [300]})", "\"spare\""},
        {R"({"op": "fill", "shape": "stamp", "x": 1, "y": 1, "image": "none.png"})", "none.png"},
        {"{op", "line 2: not UTF-8 JSON"}}) {
    folder_.put("edits.jsonl", std::string("\n") + line);
    EXPECT_TRUE(fails("replay map.png --edits edits.jsonl", 1, words));
  }
}

TEST_F(Cli, SimplifyAndHullReadAndWritePoints) {
  folder_.put(
      "ring.json",
      "\xef\xbb\xbf{\"points\": [[0,0],[5,0],[10,0],[10,10],[5,10.5],[0.1,10]],\r\n\"closed\": true}");
  ASSERT_EQ(run("simplify ring.json"), 0);
  EXPECT_EQ(file("out"), "{\"points\":[[0,0],[10,0],[10,10],[0.1,10]],\"closed\":true}\n");
  folder_.put("square.json", R"({"points": [[0,0],[0,2],[1,1],[2,2],[2,0]]})");
  ASSERT_EQ(run("hull square.json -o hull.json"), 0);
  EXPECT_EQ(json::parse(file("hull.json")), json::parse(R"({"points": [[2,0],[2,2],[0,2],[0,0]],
      "normals": [[1,0],[0,1],[-1,0],[0,-1]], "centroid": [1,1], "area": 4})"));
}

TEST_F(Cli, BadInputExitsWithOne) {
  EXPECT_TRUE(fails("bake missing.png", 1, "missing.png: No such file"));
  folder_.put("cut.png", file("map.png").substr(0, 2000));
  EXPECT_TRUE(fails("bake cut.png", 1, "truncated"));
  for (const auto& [content, words] : {std::pair{"", "empty"},
                                       {"[1", "line 1"},
                                       {"[]", "\"points\""},
                                       {R"({"points": [[0,0],[1]]})", "point 1"},
                                       {R"({"points": [[0,1e999]]})", "finite"},
                                       {R"({"points": [[0,NaN]]})", "finite"},
                                       {R"({"points": [[0,0],[1,0],[2,0]]})", "collinear"}}) {
    folder_.put("points.json", content);
    EXPECT_TRUE(fails("hull points.json", 1, words));
  }
}

TEST_F(Cli, BadUsageExitsWithTwo) {
  for (const auto& [arguments, words] : {std::pair{"", "command"},
                                         {"cook", "cook"},
                                         {"bake map.png --level ''", "--level: the value is empty"},
                                         {"bake map.png --max-vertices 010", "--max-vertices"},
                                         {"bake", "IMAGE"},
                                         {"bake map.png --epsilon -1", "epsilon"},
                                         {"bake map.png --epsilon nan", "epsilon"},
                                         {"simplify x.json --epsilon nan", "epsilon"},
                                         {"bake map.png --emit circles", "circles"},
                                         {"bake map.png --per-tile --emit contours", "per-tile"},
                                         {"bake map.png -o ./map.png", "replace an input"},
                                         {"bake map.png -o map.gif", ".gif"},
                                         {"bake map.png --channel cyan", "cyan"}}) {
    EXPECT_TRUE(fails(arguments, 2, words));
  }
}

TEST_F(Cli, AFailedWriteLeavesTheOldFileAndNothingElse) {
  folder_.put("old.json", "precious");
  EXPECT_TRUE(fails("bake map.png -o old.json", 1, "cannot write old.json", "ulimit -f 2;"));
  EXPECT_EQ(file("old.json"), "precious");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 4);  // with map.png, out and err
  EXPECT_TRUE(fails("bake map.png -o old.json -o no/folder.svg", 1, "No such file"));
  EXPECT_EQ(file("old.json"), "precious");
  EXPECT_TRUE(fails("bake map.png > /dev/full", 1, "No space left"));
}

TEST_F(Cli, WritingThroughALinkKeepsTheLink) {
  fs::create_symlink("real.json", folder_.path() / "link.json");
  ASSERT_EQ(run("bake map.png -o link.json"), 0);
  EXPECT_TRUE(fs::is_symlink(folder_.path() / "link.json"));
  EXPECT_TRUE(json::accept(file("real.json")));
}

}  // namespace
}  // namespace isohull::test
