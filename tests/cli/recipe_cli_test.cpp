#include "cli.hpp"
#include "isohull/world_file.hpp"

namespace isohull::test {
namespace {

class RecipeCli : public Cli {
 protected:
  RecipeCli() {
    fs::create_directory(folder_.path() / "art");
    folder_.put("art/land.json", R"({
      // A comment, as people write them.
      "define": {"hills": {"type": "noise", "size": 300, "along": "x", "amplitude": 40}},
      "ground": "y - 200 + hills",
      "materials": [{"name": "rock", "colour": "#606070"}, {"name": "<soil>", "colour": "#805030", "where": "ground < 30"},
                    {"name": "brick", "colour": "#ff0000", "id": 255}],
      "structures": [{"picture": "tower.png", "spacing": 200}]})");
    EXPECT_EQ(shell("convert -size 6x20 xc:red art/tower.png"), 0);
  }

  static std::string generate(const std::string& more) {
    return "generate --recipe art/land.json --seed 4 --size 700x600 --tile 8 " + more;
  }
  json inspected(const std::string& world) const {
    EXPECT_EQ(run("inspect " + world), 0) << file("err");
    return json::parse(file("out"));
  }
  /// How many pixels of a picture have a colour, as ImageMagick counts them.
  std::int64_t count_of(const std::string& picture, const std::string& colour) const {
    EXPECT_EQ(
        shell("convert " + picture + " -format %c histogram:info: | grep -i '#" + colour + "' | cut -d: -f1"),
        0);
    return std::stoll(file("out"));
  }
};

TEST_F(RecipeCli, AWorldNeedsNoOtherFile) {
  ASSERT_EQ(run(generate("-o whole.ihw")), 0) << file("err");
  ASSERT_EQ(run(generate("--region 0,0,8,8 -o corner.ihw")), 0);
  fs::remove_all(folder_.path() / "art");
  ASSERT_EQ(run("export whole.ihw -o whole.png -o whole.json"), 0) << file("err");
  ASSERT_EQ(run("export corner.ihw --region 0,0,700,600 -o made.png -o made.json"), 0) << file("err");
  EXPECT_TRUE(file("made.png") == file("whole.png") && file("made.json") == file("whole.json"));

  const json summary = inspected("whole.ihw");
  EXPECT_EQ(summary["version"], 4);
  ASSERT_EQ(run("export whole.ihw --materials ids.png"), 0) << file("err");
  EXPECT_EQ(summary["materials"], json({{"rock", count_of("ids.png", "606070FF")},
                                        {"<soil>", count_of("ids.png", "805030FF")},
                                        {"brick", count_of("ids.png", "FF0000FF")}}));
  EXPECT_EQ(count_of("whole.png", "606070FF"), summary["materials"]["rock"]);
  const scenes::Bitmap ids = samples_of(*read_materials(folder_.path() / "ids.png"));
  EXPECT_EQ(std::ranges::count(ids.samples, 255), summary["materials"]["brick"]);
  EXPECT_EQ(ids.samples.front(), 254) << "air takes the highest index that is free";

  // With no root and no first settings, the spare settings still hold the recipe.
  std::string damaged = file("corner.ihw");
  folder_.put("damaged.ihw", damaged.replace(0, 100, 100, 'x'));
  ASSERT_EQ(run("salvage damaged.ihw -o mended.ihw"), 0) << file("err");
  ASSERT_EQ(run("export mended.ihw --region 0,0,700,600 -o mended.png"), 0) << file("err");
  EXPECT_TRUE(file("mended.png") == file("whole.png"));
}

TEST_F(RecipeCli, ShardsAndResumedRunsGiveTheSameBytes) {
  ASSERT_EQ(run(generate("-o whole.ihw")), 0);
  ASSERT_EQ(run(generate("--shard 0/2 --isa scalar -o a.ihw")), 0);
  ASSERT_EQ(run(generate("--shard 1/2 -o b.ihw")), 0);
  ASSERT_EQ(run("merge b.ihw a.ihw -o merged.ihw"), 0) << file("err");
  EXPECT_TRUE(file("merged.ihw") == file("whole.ihw"));

  fs::copy(folder_.path() / "whole.ihw", folder_.path() / "again.ihw.partial");
  ASSERT_EQ(run(generate("-o again.ihw")), 0);
  EXPECT_TRUE(said("resumed after") && file("again.ihw") == file("whole.ihw")) << file("err");

  ASSERT_EQ(shell("convert -size 6x21 xc:red art/tower.png"), 0);
  ASSERT_EQ(run(generate("--shard 1/2 -o b.ihw")), 0);
  EXPECT_TRUE(fails("merge a.ihw b.ihw -o mixed.ihw", 1, "generator"));
}

TEST_F(RecipeCli, ExportsAtAnyZoom) {
  ASSERT_EQ(run(generate("-o world.ihw")), 0);
  for (const auto& [zoom, size] : {std::pair{"0.25", "175x150"}, {"2", "1400x1200"}, {"0.001", "1x1"}}) {
    ASSERT_EQ(run(std::string("export world.ihw -o map.png --zoom ") + zoom), 0) << file("err");
    ASSERT_EQ(shell("identify -format %wx%h map.png"), 0);
    EXPECT_EQ(file("out"), size);
  }
  EXPECT_TRUE(fails("export world.ihw -o map.png --zoom 64", 1, "smaller --zoom"));
  EXPECT_TRUE(fails("export world.ihw -o map.png --zoom 0", 2, "--zoom"));
  EXPECT_TRUE(fails("export world.ihw -o map.png --zoom nan", 2, "--zoom"));
}

TEST_F(RecipeCli, ChangesTheGeneratorAndKeepsEdits) {
  ASSERT_EQ(run("generate --seed 1 --size 700x600 --tile 32 --preset hills -o world.ihw"), 0);
  const fs::path path = folder_.path() / "world.ihw";
  {
    WorldFile file = *WorldFile::open(path, Access::write);
    World world = *World::from_source(file.plan().world, file, &file);
    ASSERT_TRUE(world.edit({Edit::Operation::carve, *Brush::circle({80, 560}, 10)}));
    ASSERT_TRUE(world.save());
  }
  EXPECT_TRUE(fails("change-generator world.ihw --seed 4", 2, "--recipe or --preset"));
  ASSERT_EQ(run("change-generator world.ihw --prune --recipe art/land.json --seed 4"), 0) << file("err");
  const Generator generator = *recipe_generator(*read_recipe(folder_.path() / "art/land.json"), 4);
  fs::remove_all(folder_.path() / "art");
  WorldFile file = *WorldFile::open(path);
  EXPECT_EQ(file.generator_name(), generator.name);
  EXPECT_EQ(samples_of(*file.image({80, 560, 1, 1})).samples[0], 0);
  EXPECT_EQ(file.read({20, 6})->encode(),
            GeneratedTiles(file.plan().world, generator).read({20, 6})->encode());
  EXPECT_TRUE(WorldFile::open(path, Access::read, {generator.name, generator.fill}));
  const Generator impostor{generator.name, noise_generator({})->fill, generator.recipe};
  EXPECT_TRUE(fails_with(WorldFile::open(path, Access::read, impostor).status(), ErrorCode::invalid_argument,
                         "other ground"));
}

TEST_F(RecipeCli, NamesTheFileAndTheMistake) {
  EXPECT_TRUE(fails(generate("--preset caves -o world.ihw"), 2, "--recipe"));
  fs::remove(folder_.path() / "art/tower.png");
  EXPECT_TRUE(fails(generate("-o world.ihw"), 1, "art/land.json: structures[0].picture: art/tower.png"));
  folder_.put("art/land.json", "{\n\"ground\": y}");
  EXPECT_TRUE(fails(generate("-o world.ihw"), 1, "art/land.json: line 2"));
  folder_.put("art/land.json", "{\"ground\": 1, \"define\": {\"a\": 1,\n\"a\": 2}}");
  EXPECT_TRUE(fails(generate("-o world.ihw"), 1, "line 2: the key \"a\" comes twice"));
  EXPECT_FALSE(fs::exists(folder_.path() / "world.ihw"));
}

// The file stores one tile, so all the others come from the recipe that it holds.
TEST_F(RecipeCli, AStoredRecipeMakesTheSameGroundForEver) {
  WorldFile file = *WorldFile::open(source_path("tests/store/files/version-3.ihw"));
  World world = *World::from_source(file.plan().world, file);
  ASSERT_TRUE(world.load(file.plan().world.bounds));
  EXPECT_EQ(world.state_hash(), 0xe533ace60a4855ceULL) << std::hex << world.state_hash();
}

}  // namespace
}  // namespace isohull::test
