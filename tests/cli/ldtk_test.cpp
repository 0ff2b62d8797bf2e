#include "art.hpp"
#include "isohull/tile_map.hpp"
#include "support/judge_outlines.hpp"
#include "support/judge_shapes.hpp"

namespace isohull::test {
namespace {

class Ldtk : public Art {
 protected:
  static json grid(const std::vector<int>& cells, int columns, const std::string& name = "Walls") {
    return {{"__identifier", name},
            {"__type", "IntGrid"},
            {"__gridSize", 16},
            {"__cWid", columns},
            {"__cHei", std::ssize(cells) / columns},
            {"intGridCsv", cells}};
  }
  static json level(const std::string& name, int x, int y, const json& layer = grid({1, 0}, 2)) {
    return {{"identifier", name},
            {"worldX", x},
            {"worldY", y},
            {"pxWid", 16 * layer["__cWid"].get<int>()},
            {"pxHei", 16 * layer["__cHei"].get<int>()},
            {"externalRelPath", nullptr},
            {"layerInstances", json::array({layer})}};
  }
  static json world(const std::string& layout, const std::vector<json>& levels,
                    const std::string& name = "") {
    return {{"identifier", name}, {"worldLayout", layout}, {"levels", levels}};
  }
  void put_project(json project) const {
    project["defs"] = json::parse(R"({"layers": [{"identifier": "Far", "parallaxFactorX": 0.5},
        {"identifier": "Walls", "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": null},
                                                  {"value": 3, "identifier": "ladder"}]}]})");
    folder_.put("a.ldtk", project.dump());
  }
  json corners(const std::string& flags = "") const {
    json firsts = json::array();
    for (const json& ring : rings(result("bake a.ldtk " + flags))) firsts.push_back(ring[0]);
    return firsts;
  }
};

TEST_F(Ldtk, ValuesAreSolidAndAreTheMaterials) {
  put_project(world("Free", {level("A", 0, 0, grid({0, 3, 0, 1, 1, 2}, 3))}));
  json contour = result("bake a.ldtk --solid 1,2")["contours"][0];
  EXPECT_EQ(contour["points"], (json{{0, 16}, {32, 16}, {48, 16}, {48, 32}, {32, 32}, {0, 32}}));
  EXPECT_EQ(contour["materials"], (json{1, 2, 2, 2, 1, 1}));
  contour = result("bake a.ldtk --solid 1,2 --grow 3")["contours"][0];
  EXPECT_EQ(contour["points"], (json{{-3, 13}, {32, 13}, {51, 13}, {51, 35}, {32, 35}, {-3, 35}}));
  EXPECT_EQ(contour["materials"], (json{1, 2, 2, 2, 1, 1}));
  EXPECT_EQ(corners(), json::array({{16, 0}}));
  EXPECT_TRUE(said("Walls (1 dirt, 2, 3 ladder)"));
  EXPECT_TRUE(said("--solid 1,2 leaves out"));
  EXPECT_EQ(hash("a.ldtk --solid dirt,2"), hash("a.ldtk --solid 1,2"));
  EXPECT_TRUE(said("Walls (1 dirt, 2; left out: 3 ladder)"));
  EXPECT_TRUE(fails("bake a.ldtk --solid rock", 1, R"(no value named "rock", only: "dirt", "ladder")"));
  EXPECT_TRUE(fails("bake map.png --solid dirt", 2, "names only for LDtk"));
  EXPECT_TRUE(fails("sprites map.png --solid dirt", 2, "names only for LDtk"));
  EXPECT_TRUE(fails("bake - <a.ldtk", 1, "give isohull bake its path"));
  EXPECT_EQ(run("bake a.ldtk -o a.png -o a.svg -o a.tmx -o a.tmj -o a.tscn -o a.geojson"), 0);
  EXPECT_TRUE(fails("bake a.ldtk --solid 7", 1, "no value 7"));
  EXPECT_TRUE(fails("bake a.ldtk --where solid", 1, "for Tiled maps"));
  EXPECT_TRUE(fails("sprites a.ldtk", 1, "isohull bake takes it"));
}

TEST_F(Ldtk, LevelsLieWhereTheirWorldPutsThem) {
  json cellar = level("Cellar", 0, 500);
  cellar["worldDepth"] = -1;
  put_project(world("GridVania", {level("A", -64, -32), level("B", 128, 0), cellar}));
  EXPECT_EQ(corners(), (json{{-64, -32}, {128, 0}}));
  EXPECT_TRUE(said("--ldtk-level Cellar"));
  EXPECT_EQ(corners("--ldtk-level Cellar --ldtk-level B"), (json{{128, 0}, {0, 500}}));
  EXPECT_TRUE(fails("bake a.ldtk --ldtk-level C", 1, R"("A", "B", "Cellar")"));

  const std::vector<json> line{level("A", -1, -1, grid({1, 0, 0, 0}, 2)), level("B", -1, -1)};
  put_project({{"worldLayout", nullptr},
               {"worlds", {world("LinearHorizontal", line, "Wide"), world("LinearVertical", line, "Tall")}}});
  EXPECT_EQ(corners(), (json{{0, 0}, {32, 0}}));
  EXPECT_TRUE(said("--ldtk-level Tall"));
  EXPECT_EQ(corners("--ldtk-level Tall"), (json{{0, 0}, {0, 32}}));
  EXPECT_EQ(corners("--ldtk-level Tall/B"), json::array({{0, 0}}));
  EXPECT_TRUE(fails("bake a.ldtk --ldtk-level B", 1, "Wide/B"));
}

TEST_F(Ldtk, ALevelMayHaveAFileOfItsOwn) {
  json listed = level("A", 40, 8);
  folder_.put("A.ldtkl", listed.dump());
  listed["layerInstances"] = nullptr;
  listed["externalRelPath"] = "A.ldtkl";
  put_project(world("Free", {listed}));
  EXPECT_EQ(corners(), json::array({{40, 8}}));
  EXPECT_EQ(hash("A.ldtkl"), hash("a.ldtk"));
  EXPECT_EQ(read_tile_map(folder_.path() / "a.ldtk")->files().size(), 1U);
  fs::remove(folder_.path() / "A.ldtkl");
  EXPECT_TRUE(fails("bake a.ldtk", 1, "A.ldtkl"));
}

TEST_F(Ldtk, LayersAreChosenByName) {
  json far = grid({0, 1}, 2, "Far");
  far["__pxTotalOffsetY"] = 100;
  json tiles = grid({0, 0}, 2, "Decor");
  tiles["__type"] = "Tiles";
  tiles["gridTiles"] = json::parse(R"([{"px": [16, 0]}])");
  json layered = level("A", 0, 0);
  layered["layerInstances"].push_back(far);
  put_project(world("Free", {layered}));
  EXPECT_EQ(corners(), json::array({{0, 0}}));
  EXPECT_TRUE(said(R"(parallax: "Far"; --layer NAME)"));
  EXPECT_EQ(corners("--layer Far"), json::array({{16, 100}}));
  put_project(world("Free", {level("A", 0, 0, tiles)}));
  EXPECT_TRUE(fails("bake a.ldtk", 1, "no IntGrid layer"));
  EXPECT_EQ(corners("--layer Decor"), json::array({{16, 0}}));

  json old = grid({0, 0}, 2);
  old.erase("intGridCsv");
  old["intGrid"] = json::parse(R"([{"coordId": 1, "v": 0}])");
  put_project(world("Free", {level("A", 0, 0, old)}));
  EXPECT_EQ(corners("--solid 1"), json::array({{16, 0}}));
  put_project(world("Free", {level("A", 0, 0, grid({1, 1, 1}, 2))}));
  EXPECT_TRUE(fails("bake a.ldtk", 1, "has 3 cells"));
}

TEST_F(Ldtk, RandomCellsAreCoveredByPiecesOfTheirOwnMaterial) {
  constexpr int side = 14;
  scenes::Random random(6);
  std::vector<int> cells(std::size_t{side} * side);
  for (int& cell : cells) cell = random.between(0, 2);
  put_project(world("Free", {level("A", 0, 0, grid(cells, side))}));
  const TileMap map = *read_tile_map(folder_.path() / "a.ldtk");
  const auto value_at = [&](double x, double y) {
    return cells.at(static_cast<std::size_t>(y / 16) * side + static_cast<std::size_t>(x / 16));
  };
  Engine engine;
  for (const bool per_tile : {false, true}) {
    const Geometry baked =
        *bake(engine, map, {.emit = chains_and_polygons, .per_tile = per_tile, .tile = 12});
    std::vector<Ring> joined;
    ASSERT_TRUE(join_chains(baked, joined));
    EXPECT_TRUE(are_apart(joined));
    EXPECT_TRUE(has_sound_pieces(baked));
    double area = 0;
    for (const Polygon& piece : baked.polygons()) {
      area += area_of(Ring(piece.points.begin(), piece.points.end()));
      EXPECT_NE(piece.material, 0);
    }
    EXPECT_NEAR(area, 256.0 * static_cast<double>(std::ssize(cells) - std::ranges::count(cells, 0)), 8);
    for (const Chain& chain : baked.chains()) {
      for (std::size_t edge = 0; edge < chain.materials.size(); ++edge) {
        const Point from = chain.points[edge].pixels();
        const Point to = chain.points[(edge + 1) % chain.points.size()].pixels();
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        EXPECT_EQ(chain.materials[edge], value_at((from.x + to.x) / 2 - (to.y - from.y) / length,
                                                  (from.y + to.y) / 2 + (to.x - from.x) / length));
      }
    }
  }
}

}  // namespace
}  // namespace isohull::test
