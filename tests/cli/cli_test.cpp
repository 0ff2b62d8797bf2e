#include "cli.hpp"

namespace isohull::test {
namespace {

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

TEST_F(Cli, ProfileListsTheStagesThatRan) {
  const auto mentions = [&](const char* stage) { return file("err").find(stage) != std::string::npos; };
  ASSERT_EQ(run("bake map.png"), 0);
  const std::string result = file("out");
  EXPECT_FALSE(mentions("simplify"));
  ASSERT_EQ(run("bake map.png --profile"), 0);
  EXPECT_EQ(file("out"), result);
  EXPECT_TRUE(mentions("simplify") && mentions("serial") && !mentions("decompose"));
  ASSERT_EQ(run("bake map.png --profile -o map.ihw"), 0);
  EXPECT_TRUE(mentions("decompose"));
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
      R"({"op": "fill", "shape": "rectangle", "x": 20, "y": 100, "width": 3, "height": 1})"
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
  EXPECT_EQ((std::vector<int>{end.at(22, 100), end.at(23, 100), end.at(22, 101)}),
            (std::vector<int>{255, 0, 0}));
}

TEST_F(Cli, AMistakeInTheEditsNamesItsLineAndKey) {
  for (const auto& [line, words] :
       {std::pair{R"({"op": "dig"})", "line 2: \"op\""},
        {R"({"op": "fill", "shape": "circle", "x": 1, "radius": 1})", "\"y\" is missing"},
        {R"({"op": "fill", "shape": "circle", "x": 1, "y": 1, "radius": -1})", "line 2: radius"},
        {R"({"op": "fill", "shape": "circle", "x": 1, "y": 1, "radius": 1, "spare": [300]})", "\"spare\""},
        {R"({"op": "fill", "shape": "stamp", "x": 1, "y": 1, "image": "none.png"})", "none.png"},
        {R"({"op": "fill", "shape": "rectangle", "x": 0.5})", "\"x\" must be a whole number"},
        {R"({"op": "fill", "x": .5})", "line 2, at or after \"x\""},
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
  for (const auto& [content, words] :
       {std::pair{"", "empty"},
        {"[1", "line 1"},
        {"{\"points\": [\r\n[0,0],\r\n\r\n[1,1],]}", "line 4, at or after \"points\""},
        {"{\"points\": [\n[0,0],\n[1,\"1\"],\n[2,2]]}", "line 3: \"points\": point 1"},
        {"{\"points\": [],\n\"closed\": \"yes\"\n}", "line 2: \"closed\""},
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

TEST_F(Cli, AllSolidOrAllEmptyComesWithAHint) {
  for (const auto& [arguments, words] : {std::pair{"--level 255", "all empty"},
                                         {"--level -1", "all solid"},
                                         {"--level 254 --channel blue -o w.ihw", "all empty"}}) {
    ASSERT_EQ(run(std::string("bake map.png ") + arguments), 0);
    EXPECT_TRUE(said(words) && said("--channel, --level or --invert")) << file("err");
  }
  ASSERT_EQ(run("bake map.png"), 0);
  EXPECT_FALSE(said("hint"));
}

TEST_F(Cli, ManyImagesGoIntoAFolderDespiteABadOne) {
  fs::create_directory(folder_.path() / "sub");
  folder_.put("sub/map.png", "P2 2 1 1 1 0");
  folder_.put("île à moi.PNG", file("map.png"));
  folder_.put("cut.png", file("map.png").substr(0, 900));
  EXPECT_TRUE(
      fails("bake cut.png sub/map.png map.png ./map.png 'île à moi.PNG' -o new/shapes --format json,svg", 1,
            "1 of 4 images failed"));
  EXPECT_TRUE(said("cut.png: the file is truncated"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path() / "new/shapes"), {}), 6);
  EXPECT_EQ(json::parse(file("new/shapes/sub-map.json"))["width"], 2);
  ASSERT_EQ(run("bake map.png"), 0);
  EXPECT_EQ(file("new/shapes/île à moi.json"), file("out"));
  EXPECT_TRUE(fails("bake map.png -o . --format png", 1, "replace an input"));
  EXPECT_TRUE(fails("bake map.png cut.png -o one.json", 2, "FOLDER"));
}

TEST_F(Cli, EachImageOfALongBatchIsWrittenOrCountedAsFailed) {
  constexpr int images = 20;
  std::string names;
  for (int width = 1; width <= images; ++width) {
    const std::string name = std::to_string(width);
    const std::string row(static_cast<std::size_t>(width), 'x');
    folder_.put(name + ".pgm", std::string("P5 ").append(name).append(" 1 255 ").append(row));
    names.append(" ").append(name).append(".pgm");
  }
  for (const char* blocked : {"shapes/2.json", "shapes/9.json"})
    fs::create_directories(folder_.path() / blocked);
  EXPECT_TRUE(fails(std::string("bake --threads 1 -o shapes").append(names), 1, "2 of 20 images failed"));
  EXPECT_TRUE(said("cannot write shapes/2.json") && said("cannot write shapes/9.json"));
  for (int width = 1; width <= images; ++width) {
    if (width == 2 || width == 9) continue;
    EXPECT_EQ(
        json::parse(file(std::string("shapes/").append(std::to_string(width)).append(".json")))["width"],
        width);
  }
}

TEST_F(Cli, ThePreviewShowsOutlinesOverTheGround) {
  folder_.put("half.pgm", "P2 4 4 1  0 0 0 0  0 0 0 0  1 1 1 1  1 1 1 1");
  ASSERT_EQ(run("bake half.pgm -o half.png"), 0);
  const auto green = samples_of(*read_image(folder_.path() / "half.png", {.channel = Channel::green}));
  ASSERT_EQ(green.width, 1024);
  EXPECT_GT(green.at(512, 500), 230);
  EXPECT_LT(green.at(512, 512), 90);
  EXPECT_NEAR(green.at(512, 530), 165, 20);
}

TEST_F(Cli, WritingThroughALinkKeepsTheLink) {
  fs::create_symlink("real.json", folder_.path() / "link.json");
  ASSERT_EQ(run("bake map.png -o link.json"), 0);
  EXPECT_TRUE(fs::is_symlink(folder_.path() / "link.json"));
  EXPECT_TRUE(json::accept(file("real.json")));
}

}  // namespace
}  // namespace isohull::test
