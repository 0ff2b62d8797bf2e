// Tiled maps whose authors said what is solid: by shapes, cells, properties and object layers.
#include <numbers>

#include "art.hpp"
#include "isohull/tile_map.hpp"
#include "support/judge_outlines.hpp"
#include "support/judge_shapes.hpp"

namespace isohull::test {
namespace {

using Corners = std::vector<Point>;

class MapShapes : public Art {
 protected:
  /// Tile 1 is a slope and the others are bricks, and each has the content given for it.
  static std::string tileset(const std::vector<std::string>& contents) {
    std::string text = R"(<tileset firstgid="1">)";
    for (std::size_t id = 0; id < contents.size(); ++id) {
      text += "<tile id=\"" + std::to_string(id) + "\"><image source=\"" + (id == 0 ? "slope" : "brick") +
              "-tile.png\"/>" + contents[id] + "</tile>";
    }
    return text + "</tileset>";
  }
  static std::string row(const std::string& cells, const std::string& attributes = "") {
    return "<layer height=\"1\" width=\"" + std::to_string(std::ranges::count(cells, ',') + 1) + "\" " +
           attributes + "><data encoding=\"csv\">" + cells + "</data></layer>";
  }
  static std::string objects(const std::string& content, const std::string& attributes = R"(name="o")") {
    return "<objectgroup " + attributes + ">" + content + "</objectgroup>";
  }
  static std::string rectangle(double x, double y, double width, double height,
                               const std::string& more = "") {
    return "<object x=\"" + json(x).dump() + "\" y=\"" + json(y).dump() + "\" width=\"" + json(width).dump() +
           "\" height=\"" + json(height).dump() + "\" " + more + "/>";
  }
  static std::string polygon(const Corners& corners) {
    std::string text = "<object><polygon points=\"";
    for (const auto [x, y] : corners) text += json(x).dump() + "," + json(y).dump() + " ";
    return text + "\"/></object>";
  }
  static std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name=\"" + name + "\" value=\"" + value + "\"/></properties>";
  }
  void put_map(const std::string& content) const {
    folder_.put("a.tmx",
                R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" width="4" height="1">)" +
                    content + "</map>");
  }
  json outline(const std::string& flags = "") const { return rings(result("bake a.tmx " + flags)); }
  static json one_box(double left, double top, double right, double bottom) {
    return json::array({box(left, top, right, bottom)});
  }
  TileMap object_map() const { return *read_tile_map(folder_.path() / "a.tmx", {.layers = {"o"}}); }

  static Shape covered_by(const Geometry& geometry) {
    std::vector<Shape> pieces;
    for (const Polygon& piece : geometry.polygons()) {
      Corners corners;
      for (const Vertex point : piece.points) corners.push_back(point.pixels());
      pieces.push_back(Shape::filled(corners));
    }
    return Shape::union_of(pieces);
  }

  /// Triangles on a coarse grid, so that many touch one another and the seams, or with a `grain` of 0,
  /// anywhere.
  Shape put_random_triangles(scenes::Random& random, double grain) const {
    std::string content;
    std::vector<Shape> triangles;
    while (triangles.size() < 12) {
      const auto coordinate = [&] {
        return 4 + (grain > 0 ? grain * random.between(0, 12) + 0.5 : random.between(0, 48'000) / 1000.0);
      };
      const Corners corners{
          {coordinate(), coordinate()}, {coordinate(), coordinate()}, {coordinate(), coordinate()}};
      if (const Shape triangle = Shape::filled(corners); triangle.area() > 4 && triangle.area() < 200) {
        triangles.push_back(triangle);
        content += polygon(corners);
      }
    }
    put_map(objects(content));
    return Shape::union_of(triangles);
  }
};

TEST_F(MapShapes, TilesShapesAreTheDefaultAndHaveNoSeam) {
  put_map(tileset({"", objects(rectangle(0, 4, 16, 12))}) + row("2,2,2,1"));
  EXPECT_EQ(outline(), one_box(0, 4, 48, 16));
  EXPECT_TRUE(said("solid from shapes: the collision shapes of 3 tiles"));
  EXPECT_TRUE(said("for want of a collision shape: 1 tile; --solid-from art"));
  EXPECT_EQ(outline("--solid-from cells"), one_box(0, 0, 64, 16));
  EXPECT_TRUE(said("the collision shapes of 3 tiles; --solid-from shapes"));
  EXPECT_EQ(outline("--grow 2"), one_box(-2, 2, 50, 18));
  EXPECT_EQ(outline("--grow -2.5"), one_box(2.5, 6.5, 45.5, 13.5));
  EXPECT_EQ(outline("--grow -6"), json::array());
  EXPECT_EQ(outline("--crop 8,2,16,10"), one_box(0, 2, 16, 10));
  EXPECT_EQ(outline("--crop 8,2,16,10 --invert"), one_box(0, 0, 16, 2));
  EXPECT_EQ(result("bake a.tmx --min-area 600")["dropped"], (json{{"shapes", 1}, {"area", 576}}));
  const std::string art = hash("a.tmx --solid-from art");
  put_map(tileset({"", ""}) + row("2,2,2,1"));
  EXPECT_EQ(hash("a.tmx"), art);
  EXPECT_TRUE(said("solid from art"));
  EXPECT_TRUE(fails("bake a.tmx --solid-from pictures", 2, "auto, art, shapes or cells"));
  EXPECT_TRUE(fails("bake crate.png --solid-from cells", 2, "is for Tiled maps"));
}

TEST_F(MapShapes, AShapeTurnsAsItsPictureDoes) {
  convert(
      "-size 10x20 xc:none -fill white -draw 'rectangle 0,0 2,19' -draw 'rectangle 0,0 9,4' PNG32:hook.png");
  const std::string hook =
      R"(<tileset firstgid="1"><tileoffset x="3" y="-2"/><tile id="0"><image source="hook.png"/>)" +
      objects(rectangle(0, 0, 3, 20) + rectangle(0, 0, 10, 5)) + "</tile></tileset>";
  for (std::uint32_t turns = 0; turns < 8; ++turns) {
    put_map(hook + row("0," + std::to_string(turns << 29 | 1)));
    EXPECT_EQ(outline(), outline("--solid-from art --outline blocky")) << turns;
  }
}

TEST_F(MapShapes, SlipsOfTheHandLeaveNoGapAndNoStep) {
  put_map(tileset({"", objects(rectangle(0.18, 4, 15.3, 12.4))}) + row("2,2,2,2"));
  EXPECT_EQ(outline(), one_box(0, 4, 64, 16));
  put_map(objects(rectangle(0, 4, 20, 8) + rectangle(20.6, 4, 19.4, 8)));
  EXPECT_EQ(outline("--layer o"), one_box(0, 4, 40, 12));
  EXPECT_EQ(outline("--layer o --epsilon 0").size(), 2U);
  put_map(objects(rectangle(0, 4, 20, 8) + rectangle(20, 4.25, 20, 7.75)));
  EXPECT_LE(outline("--layer o")[0].size(), 5U);
  put_map(objects(rectangle(0, 4, 20, 8) + rectangle(20, 5, 20, 7) + rectangle(41, 4, 20, 8)));
  const json meant = outline("--layer o");
  ASSERT_EQ(meant.size(), 2U);
  EXPECT_EQ(meant[0].size(), 6U);
}

TEST_F(MapShapes, PropertiesChooseTiles) {
  put_map(
      tileset({"", property("collides", "true"), property("collides", "false"), property("kind", "2.0")}) +
      row("2,3,4,1"));
  EXPECT_EQ(run("bake a.tmx"), 0);
  EXPECT_TRUE(said("--where collides"));
  EXPECT_EQ(outline("--where collides"), one_box(0, 0, 16, 16));
  EXPECT_EQ(outline("--where collides=false"), one_box(16, 0, 32, 16));
  EXPECT_EQ(outline("--where kind=2"), one_box(32, 0, 48, 16));
  EXPECT_TRUE(fails("bake a.tmx --where colides", 1, R"(only: "collides", "kind")"));
}

TEST_F(MapShapes, ObjectLayersCountWhenNamed) {
  put_map(tileset({"", ""}) + row("2", R"(name="art")") + R"(<group name="g" offsetx="100">)" +
          objects(rectangle(10, 20, 8, 4, R"(rotation="90")") + rectangle(0, 0, 5, 5, R"(visible="0")") +
                      R"(<object><point/></object><object><polyline points="0,0 9,9 9,0"/></object>)",
                  R"(name="my walls" offsety="-30" visible="1")") +
          "</group>");
  EXPECT_EQ(outline(), one_box(0, 0, 16, 16));
  EXPECT_TRUE(said(R"(--layer "my walls")"));
  EXPECT_EQ(outline("--layer g"), one_box(106, -10, 110, -2));
  EXPECT_TRUE(said("1 polyline"));
  EXPECT_EQ(outline("--layer 'my walls' --layer art"), (json{box(106, -10, 110, -2), box(0, 0, 16, 16)}));

  Engine engine;
  const auto area = [&](const Options& options) {
    return covered_by(*bake(engine, object_map(), options)).area();
  };
  put_map(objects(R"(<object width="200" height="100"><ellipse/></object>)"));
  EXPECT_NEAR(area({.emit = Emit::polygons}), std::numbers::pi * 100 * 50, 90);
  put_map(objects(polygon({{0, 0}, {20, 20}, {20, 0}, {0, 20}})));
  EXPECT_NEAR(area({.emit = Emit::polygons}), 200, 0.2);
  put_map(objects(rectangle(0, 0, 10, 10)));
  EXPECT_NEAR(area({.emit = Emit::polygons, .grow = 20}), 900 + std::numbers::pi * 400, 20);
}

TEST_F(MapShapes, TileObjectsAreStretchedAndMayComeFromTemplates) {
  fs::create_directory(folder_.path() / "parts");
  folder_.put("parts/set.tsx",
              R"(<tileset objectalignment="center"><tile id="7"><image source="../brick-tile.png"/>)" +
                  objects(rectangle(0, 0, 4, 16)) + "</tile></tileset>");
  folder_.put("parts/post.tx",
              R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="2147483656" )"
              R"(width="32" height="16">)" +
                  property("body", "static") + "</object></template>");
  put_map(objects(R"(<object template="parts/post.tx" x="100" y="50"/>)"
                  R"(<object template="parts/post.tx" x="200" y="50" height="32">)" +
                  property("body", "loose") + "</object>"));
  EXPECT_EQ(outline("--layer o --where body=static"), one_box(108, 42, 116, 58));
  EXPECT_EQ(outline("--layer o --where body=loose --solid-from cells"), one_box(184, 34, 216, 66));
  EXPECT_EQ(outline("--layer o --where body=loose --solid-from art"), one_box(184, 34, 216, 66));
  const TileMap map = object_map();
  std::vector<std::string> names;
  for (const fs::path& path : map.files()) names.push_back(path.filename().string());
  EXPECT_EQ(names, (std::vector<std::string>{"post.tx", "set.tsx", "brick-tile.png"}));
}

TEST_F(MapShapes, WhatIsShownDecidesWhatIsSolid) {
  const std::string tiles = tileset({R"(<animation><frame tileid="1"/><frame tileid="0"/></animation>)", ""});
  put_map(tiles + row("2,1,2"));
  EXPECT_EQ(outline(), one_box(0, 0, 48, 16));
  put_map(tiles + row("2,0,0,2", R"(offsetx="10" offsety="-3")") + row("2", R"(offsetx="-40" offsety="30")"));
  EXPECT_EQ(outline(), (json{box(10, -3, 26, 13), box(58, -3, 74, 13), box(-40, 30, -24, 46)}));
  put_map(tiles + row("2") + R"(<group name="far" parallaxx="0.5">)" + row("0,0,2") + "</group>");
  EXPECT_EQ(outline(), one_box(0, 0, 16, 16));
  EXPECT_TRUE(said("parallax: \"far\"; --layer NAME"));
  EXPECT_EQ(outline("--layer far"), one_box(32, 0, 48, 16));
  put_map(tiles + row("2") + objects(rectangle(0, 0, 9, 9), R"(name="bg0" parallaxx="0.5")"));
  EXPECT_EQ(outline(), one_box(0, 0, 16, 16));
  EXPECT_TRUE(said("parallax: \"bg0\"; --layer NAME"));
  EXPECT_TRUE(fails("bake - <a.tmx", 1, "give isohull bake its path"));
}

TEST_F(MapShapes, OnlyArtNeedsItsImage) {
  const std::string image = R"(<image source="gone.png" width="16" height="16"/>)";
  const std::string shape = objects(rectangle(0, 4, 16, 12));
  const std::string sheet = R"(tilewidth="16" tileheight="16">)" + image + R"(<tile id="0">)" + shape;
  const std::string collection = R"(><tile id="0">)" + image + shape;
  for (const std::string& content : {sheet, collection}) {
    put_map(R"(<tileset firstgid="1" tilecount="1" )" + content + "</tile></tileset>" + row("1,1"));
    EXPECT_EQ(outline(), one_box(0, 4, 32, 16));
    EXPECT_TRUE(said("gone.png"));
    EXPECT_EQ(outline("--solid-from cells"), one_box(0, 0, 32, 16));
    EXPECT_EQ(run("bake a.tmx -o a.png"), 0);
    EXPECT_TRUE(fails("bake a.tmx --solid-from art", 1, "gone.png: No such file"));
  }
}

TEST_F(MapShapes, TheRegionHoldsGrownArt) {
  put_map(tileset({"", ""}) + row("2,2"));
  const json grown = result("bake a.tmx --grow 6");
  EXPECT_EQ(rings(grown), one_box(-6, -6, 38, 22));
  EXPECT_EQ(grown["region"], (json{-6, -6, 70, 28}));
  EXPECT_EQ(result("bake a.tmx --grow 6 --per-tile --tile 16")["region"], (json{-16, -16, 80, 38}));
}

TEST_F(MapShapes, TheEndOfAThinPartIsNoSlip) {
  put_map(objects(rectangle(0, 20, 100, 0.5)));
  EXPECT_EQ(outline("--layer o"), one_box(0, 20, 100, 20.5));
  put_map(objects(rectangle(0, 20, 100, 0.5) + rectangle(0, 0, 10, 40)));
  Engine engine;
  EXPECT_EQ(covered_by(*bake(engine, object_map(), {.emit = Emit::polygons})).area(), 445);
}

TEST_F(MapShapes, APictureIsGrownAsItBecomesAWorld) {
  convert("-size 32x32 xc:black -fill white -draw 'rectangle 8,8 19,15' box.png");
  folder_.put("none.json", "[]");
  const std::string flags = " box.png --outline sharp --grow 2";
  const json polygons = result("bake" + flags + " --per-tile")["polygons"];
  EXPECT_EQ(polygons[0]["points"], box(6, 6, 22, 18));
  EXPECT_EQ(result("replay" + flags + " --edits none.json")["polygons"], polygons);
  ASSERT_EQ(run("bake" + flags + " -o a.ihw"), 0);
  EXPECT_EQ(result("export a.ihw")["polygons"], polygons);
  EXPECT_TRUE(fails("generate --size 8x8 --grow 2 -o b.ihw", 2, "grow must be 0"));
  ASSERT_EQ(run("help generate"), 0);
  EXPECT_EQ(file("out").find("--grow"), std::string::npos);
}

TEST_F(MapShapes, ATilesetOnStandardOutputIsNamedAfterItsPicture) {
  ASSERT_EQ(run("sprites brick-tile.png -o - --format tsx"), 0);
  EXPECT_NE(file("out").find(R"(name="brick-tile")"), std::string::npos);
}

TEST_F(MapShapes, JsonSaysTheSameInOldAndNewFormsAndWithIdsAsFractions) {
  const std::string details = R"("objectgroup": {"objects": [{"polygon": [{"x": 0, "y": 4}, {"x": 16, "y": 4},
      {"x": 16, "y": 16}, {"x": 0, "y": 16}]}]})";
  for (const std::string& tiles :
       {R"("tiles": [{"id": 0.0, "properties": [{"name": "p", "value": true}], )" + details + "}]",
        R"("tileproperties": {"0": {"p": true}}, "tiles": {"0": {)" + details + "}}"}) {
    folder_.put("a.tmj",
                R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1.0, 1e0]}],
        "tilesets": [{"firstgid": 1.0, "image": "brick-tile.png", "tilewidth": 16, "tileheight": 16, )" +
                    tiles + "}]}");
    EXPECT_EQ(rings(result("bake a.tmj --where p")), one_box(0, 4, 32, 16));
  }
  put_map(tileset({"", ""}) + row("2.0,2.00,0.0"));
  EXPECT_EQ(outline(), one_box(0, 0, 32, 16));
  put_map(tileset({"", ""}) + row("2.5,0"));
  EXPECT_TRUE(fails("bake a.tmx", 1, "cell 0 is not the id"));
}

TEST_F(MapShapes, ATilesetThatRefersToItselfIsNamed) {
  put_map(R"(<tileset firstgid="1" source="self.tsx"/>)" + row("1"));
  for (const char* content : {R"(<tileset source="./self.tsx"/>)", R"(<tileset source="a.tmx"/>)",
                              R"(<tileset><image source="self.tsx"/></tileset>)"}) {
    folder_.put("self.tsx", content);
    EXPECT_TRUE(fails("bake a.tmx", 1, "refers to itself")) << content;
  }
}

TEST_F(MapShapes, ShapesPastALimitAreRefused) {
  std::string lattice;
  for (int bar = 0; bar < 1500; ++bar)
    lattice += rectangle(2 * bar, 0, 1, 3000) + rectangle(0, 2 * bar, 3000, 1);
  put_map(objects(lattice));
  EXPECT_TRUE(fails("bake a.tmx --layer o", 1, "8388608 pairs"));
  put_map(objects(rectangle(0, 0, 1e9, 1)));
  EXPECT_TRUE(fails("bake a.tmx --layer o", 1, "4194304 px"));
  put_map(objects(rectangle(0, 0, 4e6, 4e6)));
  EXPECT_EQ(outline("--layer o"), one_box(0, 0, 4e6, 4e6));
  EXPECT_TRUE(fails("bake a.tmx --layer o --per-tile", 1, "fill over 2097152 tiles"));
}

TEST_F(MapShapes, TheUnionIsThatOfGeosWholeAndPerTile) {
  scenes::Random random(27);
  Engine engine;
  for (int round = 0; round < 24; ++round) {
    SCOPED_TRACE(round);
    const Shape expected = put_random_triangles(random, round % 2 == 0 ? 4 : 0);
    const TileMap map = object_map();
    for (const bool per_tile : {false, true}) {
      Options options{
          .epsilon = 0, .emit = chains_and_polygons | Emit::triangles, .per_tile = per_tile, .tile = 8};
      if (!per_tile) options.emit = options.emit | Emit::hulls;
      const Geometry exact = *bake(engine, map, options);
      std::vector<Ring> joined;
      ASSERT_TRUE(join_chains(exact, joined));
      ASSERT_TRUE(are_apart(joined));
      ASSERT_TRUE(has_sound_pieces(exact));
      const Shape covered = covered_by(exact);
      EXPECT_LT(covered.minus(expected.grown(0.05)).area(), 1e-6);
      EXPECT_LT(expected.minus(covered).area(), 1.5);
      const std::vector<std::int32_t> parents = parents_of(joined);
      for (std::size_t index = 0; index < exact.contours().size(); ++index)
        EXPECT_EQ(exact.contours()[index].parent, parents[index]);
      options.pixels_per_meter = 16;
      EXPECT_TRUE(has_fitted_shapes(*bake(engine, map, options), exact));
    }
  }
}

TEST_F(MapShapes, FarAndTurnedShapesHaveTheSameHashEverywhere) {
  std::string bars;
  for (int bar = 0; bar < 12; ++bar)
    bars += rectangle(3e6 + 9001.3 * bar, 2e6, 4e5, 700.7, "rotation=\"" + std::to_string(31 * bar) + ".5\"");
  put_map(objects(bars));
  EXPECT_EQ(hash("a.tmx --layer o --grow 2.5 --emit contours,polygons"), "255288a349c782df");
}

TEST_F(MapShapes, GrowingIsThatOfGeos) {
  scenes::Random random(7);
  Engine engine;
  for (const double grow : {0.5, 3.0, -0.75, -2.0, 11.0}) {
    const Shape expected = put_random_triangles(random, 0).grown(grow);
    const Shape covered =
        covered_by(*bake(engine, object_map(), {.epsilon = 0, .emit = Emit::polygons, .grow = grow}));
    EXPECT_TRUE(expected.grown(0.35).contains(covered)) << grow;
    EXPECT_TRUE(covered.grown(0.35).contains(expected.grown(-0.05))) << grow;
  }
}

}  // namespace
}  // namespace isohull::test
