#include "isohull/tile_map.hpp"

#include "art.hpp"

namespace isohull::test {
namespace {

class TileMaps : public Art {
 protected:
  static constexpr const char* tilesets =
      R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="slope-tile.png"/></tileset>)"
      R"(<tileset firstgid="2" tilewidth="16" tileheight="16"><image source="brick-tile.png"/></tileset>)";

  void put_map(const std::string& content, const std::string& size = R"(width="5" height="3")") const {
    folder_.put("a.tmx", R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" )" + size + ">" +
                             tilesets + content + "</map>");
  }
  static std::string layer(const std::string& cells, const std::string& attributes = "",
                           const std::string& encoding = R"(encoding="csv")") {
    return R"(<layer width="5" height="3" )" + attributes + "><data " + encoding + ">" + cells +
           "</data></layer>";
  }
  static std::string chunk(int x, int y, int width, const std::vector<std::uint32_t>& cells) {
    const std::string list = json(cells).dump();
    return "<chunk x=\"" + std::to_string(x) + "\" y=\"" + std::to_string(y) + "\" width=\"" +
           std::to_string(width) + "\" height=\"" + std::to_string(std::ssize(cells) / width) + "\">" +
           list.substr(1, list.size() - 2) + "</chunk>";
  }
  void put_infinite_map(const std::string& chunks) const { put_map(layer(chunks), R"(infinite="1")"); }

  const std::vector<std::uint32_t> cells_{0, 0, 0, 0, 0, 0, 0x80000001, 2, 1, 0, 2, 2, 2, 2, 2};
  const std::string one_brick_ = "2,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0";
};

TEST_F(TileMaps, TilesJoinWithoutASeam) {
  convert(
      "-size 80x48 xc:none '(' slope-tile.png -flop ')' -geometry +16+16 -composite slope-tile.png -geometry "
      "+48+16 -composite "
      "-fill white -draw 'rectangle 32,16 47,31' -draw 'rectangle 0,32 79,47' PNG32:drawn.png");
  for (const std::string options :
       {"", " --per-tile --tile 32", " --emit polygons,chains,triangles --pixels-per-meter 16"})
    EXPECT_EQ(result("bake tiles.tmx" + options), result("bake drawn.png --outline sharp" + options))
        << options;
  const json found = rings(result("bake tiles.tmx"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_LE(found[0].size(), 12U);
  EXPECT_EQ(hash("tiles.tmx --outline smooth"), hash("drawn.png"));
  EXPECT_EQ(hash("tiles.tmx --crop 20,10,40,30"), hash("drawn.png --outline sharp --crop 20,10,40,30"));
}

TEST_F(TileMaps, EveryEncodingGivesTheSame) {
  const std::string expected = hash("tiles.tmx");
  const std::string bytes(reinterpret_cast<const char*>(cells_.data()), 60);
  // A zstd frame of one stored block.
  folder_.put("zstd", std::string("\x28\xb5\x2f\xfd\x20\x3c\xe1\x01\0", 9) + bytes);
  folder_.put("cells", bytes);
  for (const auto& [compression, command] :
       {std::pair<std::string, std::string>{"", "cat cells"},
        {"gzip", "gzip < cells"},
        {"zstd", "cat zstd"},
        {"zlib",
         "python3 -c 'import sys, zlib; sys.stdout.buffer.write(zlib.compress(sys.stdin.buffer.read()))' < "
         "cells"}}) {
    ASSERT_EQ(shell(command + " | base64"), 0);
    const std::string text = file("out");
    const std::string encoding = R"(encoding="base64" compression=")" + compression + "\"";
    put_map(layer(text, "", encoding));
    EXPECT_EQ(hash("a.tmx"), expected) << compression;
    put_map(layer(text.substr(0, 20), "", encoding));
    EXPECT_TRUE(fails("bake a.tmx", 1, compression.empty() ? "its size needs 15" : "damaged"));
  }
  std::string elements;
  for (const std::uint32_t cell : cells_)
    elements += cell == 0 ? "<tile/>" : "<tile gid=\"" + std::to_string(cell) + "\"/>";
  put_map(layer(elements, "", ""));
  EXPECT_EQ(hash("a.tmx"), expected);

  fs::create_directory(folder_.path() / "sets");
  folder_.put("sets/slope.tsx",
              R"(<tileset tilewidth="16" tileheight="16"><image source="..\slope-tile.png"/></tileset>)");
  folder_.put("sets/brick.tsj",
              R"({"tiles": [{"id": 0, "image": "../brick-tile.png"}, {"id": 5, "image": "unused.png"}]})");
  folder_.put("a.TMJ",
              R"({"orientation": "orthogonal", "width": 5, "height": 3, "tilewidth": 16, "tileheight": 16,
      "tilesets": [{"firstgid": 1, "source": "sets/slope.tsx"}, {"firstgid": 2, "source": "sets/brick.tsj"}],
      "layers": [{"type": "tilelayer", "width": 5, "height": 3, "data": )" +
                  json(cells_).dump() + "}]}");
  EXPECT_EQ(hash("a.TMJ"), expected);
}

TEST_F(TileMaps, AllEightTurnsOfATallTileStandOnTheCellsCorner) {
  convert(
      "-size 10x20 xc:magenta -fill white -draw 'rectangle 0,0 2,19' -draw 'rectangle 0,0 9,4' "
      "PNG24:hook.png");
  const std::string tileset =
      R"(<tileset firstgid="3"><tileoffset x="3" y="-2"/><tile id="0"><image source="hook.png" trans="ff00ff"/></tile></tileset>)";
  for (std::uint32_t turns = 0; turns < 8; ++turns) {
    put_map(tileset + layer("0,0,0,0,0, 0,0,0,0,0, 0," + std::to_string(turns << 29 | 3) + ",0,0,0"));
    std::string steps = turns % 2 != 0 ? " -transpose" : "";
    steps.append((turns & 4) != 0 ? " -flop" : "").append((turns & 2) != 0 ? " -flip" : "");
    convert("-size 80x48 xc:none '(' hook.png -transparent magenta" + steps +
            " +repage ')' -gravity southwest -geometry +19+2 -composite PNG32:drawn.png");
    EXPECT_EQ(hash("a.tmx"), hash("drawn.png --outline sharp")) << turns;
  }
}

TEST_F(TileMaps, VisibleLayersAreBakedOrThoseNamed) {
  put_map(
      layer(one_brick_, R"(name="plain")") + layer(one_brick_, R"(name="hidden" visible="0" offsetx="20")") +
      R"(<group name="group" offsetx="30" offsety="4">)" + layer(one_brick_, R"(name="inner" offsetx="10")") +
      "</group>" + R"(<group visible="0">)" + layer(one_brick_, R"(offsety="20")") + "</group>");
  EXPECT_EQ(rings(result("bake a.tmx")), (json{box(0, 0, 16, 16), box(40, 4, 56, 20)}));
  EXPECT_EQ(rings(result("bake a.tmx --layer hidden --layer group")),
            (json{box(20, 0, 36, 16), box(40, 4, 56, 20)}));
  EXPECT_EQ(rings(result("bake a.tmx --layer inner")), json::array({box(40, 4, 56, 20)}));
  EXPECT_TRUE(fails("bake a.tmx --layer Plain", 1, "inner, plain"));
  EXPECT_EQ(run("bake a.tmx"), 0);
  EXPECT_FALSE(said("hint"));
  EXPECT_EQ(run("bake a.tmx --crop 0,0,16,16"), 0);
  EXPECT_TRUE(said("fill the map; --layer takes one of"));
  EXPECT_EQ(run("bake tiles.tmx --crop 0,32,80,16"), 0);
  EXPECT_TRUE(said("a layer of their own"));
}

TEST_F(TileMaps, AHugeSparseMapIsBakedInItsOwnCoordinates) {
  put_infinite_map(chunk(-100'000, -90'000, 2, {2, 2}) + chunk(120'000, 130'000, 1, {2}));
  // A picture of it would take 12 TB.
  const json whole = result("bake a.tmx");
  EXPECT_EQ(rings(whole), (json{box(-1'600'000, -1'440'000, -1'599'968, -1'439'984),
                                box(1'920'000, 2'080'000, 1'920'016, 2'080'016)}));
  const json per_tile = result("bake a.tmx --per-tile");
  double area = 0;
  for (const json& polygon : per_tile["polygons"]) {
    Ring ring;
    for (const json& point : polygon["points"])
      ring.push_back(
          {static_cast<int>(256 * point[0].get<double>()), static_cast<int>(256 * point[1].get<double>())});
    area += area_of(ring);
  }
  EXPECT_EQ(area, 3 * 256);
  EXPECT_EQ(run("bake a.tmx -o a.svg -o a.png"), 0);
  EXPECT_TRUE(fails("bake a.tmx --per-tile --invert", 1, "--crop takes less"));
}

TEST_F(TileMaps, PartsThatAreBakedAloneGiveTheShapesOfOneBake) {
  scenes::Random random(16);
  std::string chunks = chunk(0, 0, 1, {2});
  for (int group = 0; group < 14; ++group) {
    std::vector<std::uint32_t> cells(144);
    for (std::uint32_t& cell : cells)
      cell = static_cast<std::uint32_t>(random.between(0, 2)) |
             static_cast<std::uint32_t>(random.between(0, 7)) << 29;
    chunks += chunk(random.between(0, 240), random.between(0, 3) * 40 + random.between(0, 6), 12, cells);
  }
  put_infinite_map(chunks);
  const TileMap in_one_go = *read_tile_map(folder_.path() / "a.tmx");
  const TileMap in_parts = *read_tile_map(folder_.path() / "a.tmx", {.image = {.max_pixels = 2'000'000}});
  ASSERT_GT(in_parts.area().width * in_parts.area().height, 2'000'000);
  Engine engine;
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    const Options options{.emit = Emit::hulls | chains_and_polygons | Emit::triangles, .outline = style};
    EXPECT_TRUE(to_json(*bake(engine, in_parts, options)) == to_json(*bake(engine, in_one_go, options)))
        << static_cast<int>(style);
    EXPECT_EQ(bake(engine, in_one_go, options)->hash(),
              bake(*in_one_go.preview(in_one_go.area()), options)->hash());
    // Per tile, only the used tiles are baked. The preview of so small a map has all of its pixels.
    const Options per_tile{.per_tile = true, .tile = 48, .outline = style};
    EXPECT_EQ(bake(engine, in_parts, per_tile)->hash(),
              bake(*in_parts.preview(in_parts.area()), per_tile)->hash());
  }
}

TEST_F(TileMaps, PartsThatGrowTogetherAreOneOutline) {
  put_infinite_map(chunk(0, 0, 1, {2}) + chunk(5, 0, 1, {2}) + chunk(9000, 9000, 1, {2}));
  EXPECT_EQ(rings(result("bake a.tmx --grow 40")),
            (json{box(-40, -40, 136, 56), box(143'960, 143'960, 144'056, 144'056)}));
}

TEST_F(TileMaps, TheMapIsWrittenBackWithItsShapes) {
  fs::create_directory(folder_.path() / "baked");
  ASSERT_EQ(run("bake tiles.tmx --emit polygons -o baked/level.tmx"), 0);
  for (const char* part : {R"(source="../slope-tile.png")", R"(name="polygons")", "<polygon points="})
    EXPECT_NE(file("baked/level.tmx").find(part), std::string::npos) << part;
  EXPECT_EQ(hash("baked/level.tmx"), hash("tiles.tmx"));
  EXPECT_TRUE(fails("bake tiles.tmx -o a.tmj", 1, "write a .tmx"));
  EXPECT_TRUE(fails("bake tiles.tmx -o slope-tile.png", 1, "replace an input"));
  ASSERT_EQ(run("bake crate.png --outline sharp -o crate.tmj"), 0);
  EXPECT_EQ(json::parse(file("crate.tmj"))["layers"][1]["objects"][0]["polygon"][2],
            (json{{"x", 16}, {"y", 16}}));
}

TEST_F(TileMaps, ABadMapIsNamedWithTheCause) {
  std::string deep;
  for (int level = 0; level < 20'000; ++level) deep += "<group>";
  for (int level = 0; level < 20'000; ++level) deep += "</group>";
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {layer("0,0,0,0,0, 0,0,9,0,0, 0,0,0,0,0"), "tile 9 at column 2, row 1"},
           {layer("1,x"), "cell 1"},
           {layer(one_brick_ + ",0"), "more than the 15"},
           {R"(<layer width="2000000" height="2000000"><data encoding="csv">0</data></layer>)", "limit"},
           {R"(<tileset firstgid="2" source="gone.tsx"/>)" + layer(one_brick_), "gone.tsx: No such file"},
           {"\n<layer>", "line 2"},
           {deep, "nested over 100"},
           {"<properties>" + deep + "</properties>", "nested over 100"}}) {
    put_map(content);
    EXPECT_TRUE(fails("bake a.tmx", 1, words));
  }
  put_infinite_map(chunk(0, 0, 1, {2}) + chunk(2'000'000'000, 0, 1, {2}));
  EXPECT_TRUE(fails("bake a.tmx", 1, "4194304"));
  for (const std::string orientation : {"isometric", "staggered", "hexagonal"}) {
    folder_.put("a.tmx", "<map orientation=\"" + orientation + "\"/>");
    EXPECT_TRUE(fails("bake a.tmx", 1, "the map is " + orientation));
  }
  folder_.put("a.tsx", "<?xml version=\"1.0\"?><tileset/>");
  EXPECT_TRUE(fails("sprites a.tsx", 1, "a Tiled tileset, not an image"));
  EXPECT_TRUE(fails("sprites tiles.tmx", 1, "isohull bake takes it"));
  EXPECT_TRUE(fails("bake a.tmx tiles.tmx -o many", 1, "1 of 2"));
  EXPECT_TRUE(json::accept(file("many/tiles.json")));
}

}  // namespace
}  // namespace isohull::test
