// The commands for users' own points. tests/engine/free_shapes_test.cpp judges their geometry.
#include "art.hpp"

namespace isohull::test {
namespace {

using PointFiles = Art;

TEST_F(PointFiles, EveryFormOfPointsIsRead) {
  const std::string ring = "[[0,0],[4,0.1],[8,0],[8,8],[0,8]";
  const std::string polygon = R"({"type": "Polygon", "coordinates": [)" + ring + ",[0,0]]]}";
  for (
      const std::string& content : std::vector<std::string>{
          ring + "]", R"({"points": [[0,0,5],[4,0.1,5],[8,0,5],[8,8,5],[0,8,5]]})",
          R"([{"x":0,"y":0},{"y":0.1,"x":4},{"x":8,"y":0,"z":1},{"x":8,"y":8},{"x":0,"y":8}])", polygon,
          R"({"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null}, {"type": "Feature", "geometry": )" +
              polygon + "}]}",
          R"({"type": "LineString", "coordinates": )" + ring + "]}"}) {
    folder_.put("points", content);
    EXPECT_EQ(result("simplify points --closed")["points"], box(0, 0, 8, 8)) << content;
    EXPECT_EQ(result("hull points")["area"], 64) << content;
    EXPECT_EQ(result("decompose points")["polygons"].size(), 2U) << content;
  }
  folder_.put("points", R"({"type": "MultiPolygon", "coordinates": [[[[0,0],[1,"a"]]]]})");
  EXPECT_TRUE(fails("decompose points", 1, R"("/coordinates/0/0": point 1)"));
  folder_.put("points", std::string(50'000, '[') + std::string(50'000, ']'));
  EXPECT_TRUE(fails("hull points", 1, "nested over 100"));
}

TEST_F(PointFiles, AFaultIsNamedInPlainWords) {
  folder_.put("line", R"({"points": [[0,0],[1,1],[2,2]], "holes": []})");
  EXPECT_EQ(result("simplify line")["closed"], false);
  EXPECT_TRUE(fails("decompose line", 1, "3 points that are not collinear"));
  folder_.put("two", R"({"type": "MultiPolygon", "coordinates": [[[[0,0],[1,0],[0,1]]], [[[0,0],[1,1]]]]})");
  EXPECT_TRUE(fails("decompose - < two", 1, "standard input: shape 1: "));
  folder_.put("lower", R"({"type": "Feature", "geometry": {"type": "polygon", "coordinates": []}})");
  EXPECT_TRUE(fails("decompose lower", 1, R"("/geometry/type" is "polygon", which is not a type)"));
  for (const char* arguments : {"decompose crate.png", "sprites --atlas crate.png"}) {
    EXPECT_TRUE(fails(arguments, 1, "not UTF-8 JSON"));
    EXPECT_NO_THROW(json(file("err")).dump()) << "The message must itself be UTF-8";
  }
}

TEST_F(PointFiles, GeoJsonIsWrittenBackWithItsPropertiesAndHeights) {
  const std::string before =
      R"({"type": "Feature", "properties": {"name": "lake"}, "geometry": {"type": "MultiPolygon", "coordinates": )";
  folder_.put("in",
              before + "[[[[0,0,1],[4,0.1,2],[8,0,3],[8,8,4],[0,0,1]]], [[[20,0],[30,0],[30,9],[20,0]]]]}}");
  EXPECT_EQ(result("simplify in -o - -o out.geojson")["shapes"].size(), 2U);
  EXPECT_EQ(json::parse(file("out.geojson")),
            json::parse(before + "[[[[0,0,1],[8,0,3],[8,8,4],[0,0,1]]], [[[20,0],[30,0],[30,9],[20,0]]]]}}"));
  EXPECT_TRUE(fails("simplify plus.json -o out.geojson", 1, "only GeoJSON"));
}

TEST_F(PointFiles, TheFlagsOfSimplifyAndDecomposeTakeEffect) {
  EXPECT_EQ(result("simplify ring-mid-start.json")["points"].size(), 5U);
  EXPECT_EQ(result("simplify ring-mid-start.json --any-start")["points"], box(0, 0, 10, 10));
  EXPECT_EQ(result("simplify ring-crosses.json --epsilon 2")["points"].size(), 7U);
  EXPECT_EQ(result("simplify ring-crosses.json --epsilon 2 --keep-topology")["points"],
            json::parse(file("ring-crosses.json"))["points"]);
  EXPECT_LE(result("decompose plus.json")["polygons"].size(), 5U);
  EXPECT_EQ(result("decompose plus.json --max-vertices 3")["polygons"].size(), 10U);
  EXPECT_EQ(result("decompose plus.json --pixels-per-meter 1000")["dropped"]["shapes"], 1);

  folder_.put("frame", R"({"points": [[0,0],[9,0],[9,9],[0,9]], "holes": [[[3,3],[6,3],[6,6],[3,6]]]})");
  EXPECT_EQ(result("decompose frame --max-vertices 3")["polygons"].size(), 8U);
  EXPECT_EQ(result("simplify frame")["holes"], json::array({box(3, 3, 6, 6)}));
  folder_.put("bow", "[[0,0],[4,3],[4,0],[0,3]]");
  EXPECT_TRUE(fails("decompose bow", 1, "crosses itself at (2, 1.5)"));
  EXPECT_TRUE(fails("simplify bow --closed --keep-topology", 1, "(2, 1.5)"));
  EXPECT_TRUE(fails("decompose bow --max-vertices 9", 2, "--max-vertices"));
}

}  // namespace
}  // namespace isohull::test
