#include "cli.hpp"
#include "isohull/world_file.hpp"

namespace isohull::test {
namespace {

class WorldCli : public Cli {
 protected:
  /// 80 pages.
  const std::string generate_ = "generate --seed 9 --size 8000x10000 --preset islands --tile 32 --threads 1 ";
  const std::string small_ = "generate --seed 9 --size 4500x1100 ";
};

TEST_F(WorldCli, EachFlagReachesTheFileAndIsReported) {
  ASSERT_EQ(run("generate --size 40x30 --level 99.5 --invert --epsilon 2 --min-area 3 --emit polygons,chains "
                "--tile 16 "
                "--max-vertices 5 --pixels-per-meter 32 --max-chain-vertices 7 -o w.ihw"),
            0);
  ASSERT_EQ(run("inspect w.ihw"), 0);
  EXPECT_EQ(json::parse(file("out"))["version"], 4);
  EXPECT_NE(file("out").find(R"("options":{"tile":16,"level":99.5,"invert":true,"epsilon":2,"min_area":3,)"
                             R"("emit":"chains,polygons","max_vertices":5,"pixels_per_meter":32,)"
                             R"("max_chain_vertices":7)"),
            std::string::npos)
      << file("out");
}

TEST_F(WorldCli, InspectCountsTheSavedDebris) {
  ASSERT_EQ(run("inspect '" ISOHULL_SOURCE_DIR "/tests/store/files/with-debris.ihw'"), 0);
  EXPECT_EQ(json::parse(file("out"))["debris"], 2);
}

TEST_F(WorldCli, BacksUpGoesBackAndSalvages) {
  const std::string bytes = content_of(source_path("tests/store/files/version-2.ihw"));
  folder_.put("w.ihw", bytes);
  ASSERT_EQ(run("backup w.ihw -o copy.ihw"), 0);
  EXPECT_TRUE(file("copy.ihw") == bytes);
  ASSERT_EQ(run("backup w.ihw --save 2 -o second.ihw"), 0);
  ASSERT_EQ(run("inspect second.ihw"), 0);
  const json second = json::parse(file("out"));
  EXPECT_TRUE(second["held_saves"].size() == 3 && second["held_saves"][2]["save"] == 2);
  EXPECT_TRUE(fails("backup w.ihw --save 9 -o no.ihw", 1, "from 0 to 3"));
  EXPECT_TRUE(fails("backup w.ihw --save -1 -o no.ihw", 2, "--save"));

  folder_.put("w.ihw", bytes.substr(0, bytes.size() - 1));
  for (const char* command :
       {"inspect w.ihw", "compact w.ihw", "export w.ihw -o a.png", "backup w.ihw -o no.ihw"})
    EXPECT_TRUE(fails(command, 1, "isohull salvage"));
  EXPECT_TRUE(fails("salvage w.ihw -o w.ihw", 2, "w.ihw"));
  EXPECT_TRUE(fails("salvage map.png -o no.ihw", 1, "nothing can be recovered"));
  ASSERT_EQ(run("salvage w.ihw -o new.ihw"), 0);
  EXPECT_TRUE(said("after save 2") && said("later saves are lost"));
  ASSERT_EQ(run("inspect new.ihw"), 0);
  EXPECT_EQ(json::parse(file("out"))["state_hash"], second["state_hash"]);
}

TEST_F(WorldCli, AWorldsExportedSamplesBakeToItsShapes) {
  ASSERT_EQ(run(small_ + "--pixels-per-meter 32 -o w.ihw"), 0);
  ASSERT_EQ(run("export w.ihw -o all.json -o all.pgm -o all.png"), 0);
  ASSERT_EQ(run("bake all.pgm --per-tile --pixels-per-meter 32"), 0);
  EXPECT_TRUE(file("all.json") == file("out"));
  const json shapes = json::parse(file("out"));
  ASSERT_EQ(run("bake - --per-tile --pixels-per-meter 32 -o again.ihw", "cat all.pgm |"), 0);
  for (const std::string world : {"w.ihw", "again.ihw"}) {
    ASSERT_EQ(run("inspect " + world), 0);
    const json facts = json::parse(file("out"));
    EXPECT_TRUE(facts["width"] == 4500 && facts["height"] == 1100 && facts["tiles"] == 36 * 9);
    EXPECT_EQ(facts["hash"], shapes["hash"]);
    EXPECT_EQ(facts["chains"], shapes["chains"].size());
  }
  ASSERT_EQ(run("export w.ihw --region 200,300,100,50 -o part.svg -o part.pgm"), 0);
  EXPECT_NE(file("part.svg").find(R"(viewBox="200 300 100 50")"), std::string::npos);
  EXPECT_TRUE(file("part.pgm").starts_with("P5\n100 50\n"));
}

TEST_F(WorldCli, ShardsMergeToTheSameFile) {
  for (const char* rest : {"-o w.ihw", "--shard 0/2 -o a.ihw", "--shard 1/2 -o b.ihw"})
    ASSERT_EQ(run(small_ + rest), 0);
  EXPECT_TRUE(fails("merge b.ihw -o m.ihw", 1, "0/2 is missing"));
  ASSERT_EQ(run("merge b.ihw a.ihw -o m.ihw"), 0);
  ASSERT_EQ(run("compact m.ihw"), 0);
  EXPECT_TRUE(file("m.ihw") == file("w.ihw"));
}

TEST_F(WorldCli, MoreShardsMergeThanFilesMayBeOpen) {
  constexpr int count = 300;  // Each has one page of 64 x 64 tiles at most.
  WorldPlan plan{{{0, 0, 64 * 280, 1}, {.tile = 1}}};
  const Generator plain{"plain", [](Rect, auto samples, auto) {
                          std::ranges::fill(samples, 0);
                          return Status();
                        }};
  Engine engine;
  ASSERT_TRUE(generate_world(engine, folder_.path() / "w.ihw", plan, plain));
  for (int index = 0; index < count; ++index) {
    plan.shard = {index, count};
    ASSERT_TRUE(generate_world(engine, folder_.path() / ("part" + std::to_string(index)), plan, plain));
  }
  ASSERT_EQ(run("merge part* --threads 2 -o m.ihw", "ulimit -n 200;"), 0) << file("err");
  EXPECT_TRUE(file("m.ihw") == file("w.ihw"));
}

TEST_F(WorldCli, AKilledRunAndAFullDiskResumeToTheSameFile) {
  ASSERT_EQ(run(generate_ + "-o whole.ihw"), 0);
  const std::size_t size = file("whole.ihw").size();
  folder_.put("w.ihw", "precious");
  const std::string kill_at_a_third = "-o w.ihw & until [ $(cat w.ihw.partial 2>&1 | wc -c) -gt " +
                                      std::to_string(size / 3) +
                                      " ] || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait $!";
  EXPECT_EQ(run(generate_ + kill_at_a_third), 128 + 9);
  EXPECT_TRUE(fails(generate_ + "-o w.ihw", 1, "goes on from w.ihw.partial",
                    "ulimit -f " + std::to_string(size * 3 / 4 / 512) + ";"));
  EXPECT_EQ(file("w.ihw"), "precious");
  ASSERT_EQ(run(generate_ + "-o w.ihw"), 0);
  EXPECT_TRUE(said("resumed after"));
  EXPECT_TRUE(file("w.ihw") == file("whole.ihw"));
}

TEST_F(WorldCli, MistakesAreNamed) {
  for (const auto& [arguments, words] : {std::pair{"--size 10", "WxH"},
                                         {"--size 0x5", "at least"},
                                         {"--size 5000000x9", "4194304"},
                                         {"--size 9x9 --region 5,5,9,9", "outside"},
                                         {"--size 9x9 --shard 2/2", "N - 1"},
                                         {"--size 9x9 --region 1,2,3", "X,Y,W,H"},
                                         {"--size 9x9 --seed -1", "--seed"},
                                         {"--size 9x9 --cave-size 1", "--cave-size"},
                                         {"--size 9x9 --preset moon", "hills"},
                                         {"--size 9x9 --emit contours", "per-tile"}}) {
    EXPECT_TRUE(fails(std::string("generate -o w.ihw ") + arguments, 2, words));
  }
  EXPECT_TRUE(fails("generate --size 9x9 -o w.jpg", 2, ".ihw"));
  EXPECT_TRUE(fails("generate --size 9x9 -o no/w.ihw", 1, "No such file"));
  EXPECT_TRUE(fails("inspect map.png", 1, "map.png: not an isohull world"));
}

#ifdef ISOHULL_MPI_COMMAND
TEST_F(WorldCli, OneOrThreeRanksGiveTheSameFile) {
  ASSERT_EQ(run(small_ + "-o w.ihw"), 0);
  for (const std::string ranks : {"1", "3"}) {
    ASSERT_EQ(shell("RANKS=" + ranks + "; " ISOHULL_MPI_COMMAND " " + small_ + "-o $RANKS.ihw"), 0)
        << file("err");
    EXPECT_TRUE(file(ranks + ".ihw") == file("w.ihw"));
  }
  EXPECT_FALSE(fs::exists(folder_.path() / "3.ihw.shard-0-of-3"));
}

/// Either world would take hours.
TEST_F(WorldCli, AClusterJobEndsAtOnceIfItsTargetOrOneRankFails) {
  const std::string job =
      "RANKS=2; timeout 120 " ISOHULL_MPI_COMMAND " generate --size 1000000x1000000 --threads 1 -o ";
  ASSERT_EQ(shell("mkdir taken.ihw w.ihw.shard-1-of-2.partial"), 0);
  EXPECT_EQ(shell(job + "taken.ihw"), 1);
  EXPECT_TRUE(said("regular file"));
  ASSERT_EQ(shell("touch w.ihw.shard-1-of-2.partial/busy"), 0);
  EXPECT_EQ(shell(job + "w.ihw"), 1);
  EXPECT_TRUE(said("regular file"));
}
#endif

}  // namespace
}  // namespace isohull::test
