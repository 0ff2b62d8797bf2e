#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "disk/disk_file.hpp"
#include "live.hpp"
#include "store/container.hpp"
#include "store/contents.hpp"

namespace isohull::test {

using namespace detail;

namespace {

class Saving : public Worlds {
 protected:
  static constexpr Rect bounds{0, 0, 420, 330};
  static constexpr WorldOptions options{bounds, {.tile = 5}};

  static Status carve_and_save(WorldFile& file, Point at) {
    World world = *World::from_source(file.plan().world, file, &file);
    EXPECT_TRUE(world.edit(scenes::crater(at, 30)));
    return world.save();
  }

  /// Saves in another process, whose files may not grow past `limit`. Gives its wait status.
  int save_with_limit(std::uintmax_t limit, void (*on_limit)(int)) const {
    if (fork() == 0) {
      std::signal(SIGXFSZ, on_limit);
      const rlimit size{limit, limit};
      setrlimit(RLIMIT_FSIZE, &size);
      const Status status = carve_and_save(
          *std::make_unique<WorldFile>(*WorldFile::open(at("world"), Access::write)), {200, 290});
      std::_Exit(status ? 0 : status.message().find("File too large") != std::string::npos ? 1 : 2);
    }
    int status = 0;
    wait(&status);
    return status;
  }
};

TEST_F(Saving, AfterAnyEditsAFileEqualsItsWorldAndCompactingKeepsThat) {
  generated("world", {options});
  scenes::Random random(71);
  for (int session = 0; session < 4; ++session) {
    std::uint64_t expected = 0;
    {
      WorldFile file = *WorldFile::open(at("world"), Access::write);
      World world = *World::from_source(file.plan().world, file, &file);
      for (int i = 0; i < 12; ++i) {
        ASSERT_TRUE(world.edit(scenes::random_edit(random, bounds, 60)));
        ASSERT_TRUE(i % 5 == 0 ? world.save() : i % 3 == 0 ? world.unload_except({}) : Status());
      }
      Changes changes;
      ASSERT_TRUE(world.save() && world.load(bounds) && world.commit(engine_, changes));
      expected = world.geometry().hash();
      EXPECT_EQ(file.shapes(engine_, bounds)->hash(), expected);
    }
    const WorldSummary saved = *verified("world");
    EXPECT_EQ(saved.hash, expected);
    EXPECT_TRUE(saved.stale_tiles > 0 && saved.unused_bytes > 0);
    if (session % 2 == 0) continue;
    ASSERT_TRUE(compact_world(engine_, at("world")));
    const WorldSummary compacted = *verified("world");
    EXPECT_EQ(compacted.hash, expected);
    EXPECT_EQ(compacted.stale_tiles + compacted.unused_bytes, 0U);
  }
}

TEST_F(Saving, CompactingAFreshFileChangesNothing) {
  const std::string fresh = generated("world", small_plan());
  ASSERT_TRUE(compact_world(engine_, at("world")));
  EXPECT_TRUE(content_of(at("world")) == fresh);
}

TEST_F(Saving, AWorldThatWasSavedToIsNotMadeAgain) {
  generated("world", {options});
  ASSERT_TRUE(
      carve_and_save(*std::make_unique<WorldFile>(*WorldFile::open(at("world"), Access::write)), {200, 290}));
  ASSERT_TRUE(compact_world(engine_, at("world")));
  EXPECT_EQ(verified("world")->saves, 1U);
  const std::string saved = content_of(at("world"));
  EXPECT_TRUE(fails_with(generate_world(engine_, at("world"), {options}, landscape()), ErrorCode::io,
                         "saved changes"));
  EXPECT_TRUE(content_of(at("world")) == saved);
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Saving, AShardDoesNotOpenForWriting) {
  generated("shard", {options, std::nullopt, {0, 2}});
  EXPECT_TRUE(
      fails_with(WorldFile::open(at("shard"), Access::write).status(), ErrorCode::invalid_argument, "merge"));
}

TEST_F(Saving, AFileIsCheckedAndCompactedWithoutItsOwnGenerator) {
  const Generator own{"own", landscape().fill};
  ASSERT_TRUE(carve_and_save(*std::make_unique<WorldFile>(*WorldFile::create(at("world"), options, own)),
                             {200, 290}));
  const WorldSummary whole = *verified("world", own);
  EXPECT_EQ(whole.skipped_tiles, 0U);
  ASSERT_TRUE(compact_world(engine_, at("world")));
  const WorldSummary partial = *verified("world");
  EXPECT_TRUE(partial.skipped_tiles > 0 && partial.skipped_tiles < partial.tiles);
  EXPECT_EQ(partial.tiles, whole.tiles);
  EXPECT_EQ(verified("world", own)->hash, whole.hash);
}

TEST_F(Saving, AHugeWorldStoresOnlyWhatPlayersChanged) {
  const WorldOptions huge{{0, 0, 1'000'000, 1'000'000}};
  const auto place = [](int save) { return Point{9000.0 * save + 500, 999'000}; };
  ASSERT_TRUE(WorldFile::create(at("world"), huge, landscape()));
  for (int save = 0; save < 100; ++save) {  // Enough for the directory's chain to be replaced.
    WorldFile file = *WorldFile::open(at("world"), Access::write);
    const std::uintmax_t before = fs::file_size(at("world"));
    ASSERT_TRUE(carve_and_save(file, place(save)));
    EXPECT_LT(fs::file_size(at("world")) - before, 12'000U);
  }
  WorldFile file = *WorldFile::open(at("world"));
  GeneratedTiles untouched(huge, landscape());
  World expected = *World::from_source(huge, untouched);
  World saved = *World::from_source(huge, file);
  for (int save = 0; save < 100; ++save) {
    const Rect area{static_cast<int>(place(save).x) - 50, 998'950, 100, 100};
    ASSERT_TRUE(expected.edit(scenes::crater(place(save), 30)) && expected.load(area) && saved.load(area));
  }
  EXPECT_EQ(saved.state_hash(), expected.state_hash());
  EXPECT_TRUE(fails_with(WorldFile::create(at("world"), huge).status(), ErrorCode::io, "exists"));
}

TEST_F(Saving, GameDataAndUnknownSectionsOutliveSavesAndCompacting) {
  generated("world", {options, Rect{0, 0, 300, 330}});
  const std::uint64_t hash = verified("world")->hash;
  const std::vector<std::byte> chest{std::byte{7}, std::byte{0}};
  const std::vector<TileCoord> tiles{{1, 1}, {40, 58}, {80, 10}};  // Plain, in the crater, and absent.
  {
    store::Container future(store::open_on_disk(at("world"), Access::write));
    future.update(tiles[1], false,
                  [](store::TileRecord& record) { record.set("NEWS", "from a later release"); });
    future.save();
  }
  {
    WorldFile file = *WorldFile::open(at("world"), Access::write);
    for (const TileCoord tile : tiles) ASSERT_TRUE(file.set_game_data(tile, chest));
    EXPECT_EQ(file.verify(engine_)->hash, hash);
    ASSERT_TRUE(carve_and_save(file, {200, 290}));
  }
  ASSERT_TRUE(compact_world(engine_, at("world")));
  const WorldFile file = *WorldFile::open(at("world"));
  for (const TileCoord tile : tiles) EXPECT_EQ(*file.game_data(tile), chest);
  EXPECT_TRUE(file.game_data({2, 2})->empty());
  store::Container future(store::open_on_disk(at("world"), Access::read));
  EXPECT_NE(future.record(future.entry(tiles[1])).find("NEWS"), nullptr);
}

TEST_F(Saving, ThereIsOneWriterAndOnlyFlushedWritesCount) {
  const std::string before = generated("world", {options});
  WorldFile reader = *WorldFile::open(at("world"));
  EXPECT_TRUE(fails_with(reader.write({0, 0}, Tile(9)), ErrorCode::invalid_argument, "only for reading"));
  {
    WorldFile writer = *WorldFile::open(at("world"), Access::write);
    for (const Status& status :
         {WorldFile::open(at("world"), Access::write).status(), compact_world(engine_, at("world")),
          generate_world(engine_, at("world"), {options}, landscape())}) {
      EXPECT_TRUE(fails_with(status, ErrorCode::io, "another writer"));
    }
    ASSERT_TRUE(writer.write({0, 0}, *Tile::from_samples(5, scenes::noise(5).samples)));
    EXPECT_FALSE(writer.read({0, 0})->is_uniform());
  }
  EXPECT_TRUE(content_of(at("world")) == before);
  WorldFile writer = *WorldFile::open(at("world"), Access::write);
  ASSERT_TRUE(writer.write({0, 0}, Tile(9)) && writer.flush());
  EXPECT_EQ(WorldFile::open(at("world"))->read({0, 0})->sample(0, 0), 9);
  EXPECT_EQ(reader.read({0, 0})->sample(0, 0), 0);
}

/// That note has the time of its save.
std::string blocks_before_last_note(const std::string& file) {
  return file.substr(0, blocks_in(file).back().offset).substr(store::Root::size);
}

TEST_F(Saving, AFullDiskOrAKillAtAnyPointLeavesTheEarlierFile) {
  engine_ = Engine({.threads = 1});  // A process that forks should have no other threads.
  const std::string before = generated("world", {options});
  const std::uint64_t hash = verified("world")->hash;
  ASSERT_EQ(save_with_limit(RLIM_INFINITY, SIG_DFL), 0);
  const std::string after = content_of(at("world"));
  ASSERT_NE(verified("world")->hash, hash);
  for (std::size_t part = 0; part <= 6; ++part) {
    const std::size_t limit = before.size() + (after.size() - before.size() - 1) * part / 6;
    folder_.put("world", before);
    EXPECT_EQ(save_with_limit(limit, SIG_IGN), 1 << 8);
    EXPECT_TRUE(content_of(at("world")) == before);
    EXPECT_EQ(save_with_limit(limit, [](int) { std::raise(SIGKILL); }), SIGKILL);
    EXPECT_EQ(verified("world")->hash, hash);
    ASSERT_EQ(save_with_limit(RLIM_INFINITY, SIG_DFL), 0);
    EXPECT_TRUE(blocks_before_last_note(content_of(at("world"))) == blocks_before_last_note(after));
    EXPECT_EQ(verified("world")->bytes, fs::file_size(at("world")));
  }
}

}  // namespace
}  // namespace isohull::test
