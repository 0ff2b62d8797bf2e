// What a server does with a world file over its life.
#include <future>

#include "live.hpp"
#include "store/worlds.hpp"

namespace isohull::test {
namespace {

class Server : public Worlds {};

TEST_F(Server, AWorldFromAFieldIsSavedOnceAFileIsAttached) {
  World world = *World::from_field(scenes::caves(200).field(), {.tile = 32});
  ASSERT_TRUE(world.edit(scenes::crater({50, 50}, 30)));
  WorldFile file = *WorldFile::create(at("world"), world.options());
  WorldFile other = *WorldFile::create(at("other"), {world.options().bounds, {.tile = 64}});
  EXPECT_TRUE(fails_with(world.attach(other, other), ErrorCode::invalid_argument, "other bounds, tiles"));
  ASSERT_TRUE(world.attach(file, file) && world.save());
  EXPECT_TRUE(fails_with(world.attach(file, file), ErrorCode::invalid_argument, "already"));
  const std::uint64_t state = world.state_hash();
  ASSERT_TRUE(world.unload_except({}) && world.load(world.options().bounds));
  EXPECT_EQ(world.state_hash(), state);
  Changes changes;
  ASSERT_TRUE(world.commit(engine_, changes));
  EXPECT_EQ(verified("world")->hash, world.geometry().hash());
}

TEST_F(Server, CompactsWhileItRuns) {
  const Rect bounds{0, 0, 256, 256};
  WorldFile file = *WorldFile::create(at("world"), {bounds, {.tile = 32}}, landscape());
  World world = *World::from_source(file.plan().world, file, &file);
  scenes::Random random(140);
  const auto autosave = [&](int count) {
    for (; count > 0; --count)
      ASSERT_TRUE(world.edit(scenes::random_edit(random, bounds, 60)) && world.save());
  };
  autosave(100);
  const std::uintmax_t grown = fs::file_size(at("world"));
  ASSERT_TRUE(file.compact(engine_));
  EXPECT_LT(fs::file_size(at("world")), grown / 2);
  EXPECT_EQ(verified("world")->unused_bytes, 0U);
  EXPECT_TRUE(
      fails_with(WorldFile::open(at("world"), Access::write).status(), ErrorCode::io, "another writer"));

  std::future<Status> compacted = std::async(std::launch::async, [&] { return file.compact(engine_); });
  autosave(20);
  ASSERT_TRUE(compacted.get() && world.load(bounds));
  WorldFile again = *WorldFile::open(at("world"));
  World loaded = *World::from_source(again.plan().world, again);
  ASSERT_TRUE(loaded.load(bounds));
  EXPECT_EQ(loaded.state_hash(), world.state_hash());
  EXPECT_TRUE(fails_with(again.compact(engine_), ErrorCode::invalid_argument, "only for reading"));
}

TEST_F(Server, CompactingPublishesNoHalfSaveAndReplacesNoOtherFile) {
  WorldFile file = *WorldFile::create(at("world"), {{0, 0, 64, 64}, {.tile = 16}});
  ASSERT_TRUE(file.write({1, 1}, Tile(200)) && file.compact(engine_));
  EXPECT_EQ(WorldFile::open(at("world"))->read({1, 1})->sample(0, 0), 0);
  ASSERT_TRUE(file.flush());
  EXPECT_EQ(WorldFile::open(at("world"))->read({1, 1})->sample(0, 0), 200);

  fs::rename(at("world"), at("moved"));
  folder_.put("world", "another");
  EXPECT_TRUE(fails_with(file.compact(engine_), ErrorCode::io, "moved or replaced"));
  EXPECT_EQ(content_of(at("world")), "another");
}

TEST_F(Server, CarriesItsSavesOverToAnotherGenerator) {
  const WorldPlan plan{{{0, 0, 320, 320}, {.tile = 16}}};
  const Tile built = *Tile::from_samples(16, scenes::noise(16).samples);
  const std::vector chest{std::byte{7}};
  generated("world", plan, landscape(5));
  {
    WorldFile file = *WorldFile::open(at("world"), Access::write);
    ASSERT_TRUE(file.write({3, 12}, built) && file.write({4, 1}, Tile(255)) &&
                file.set_game_data({5, 5}, chest) && file.flush());
  }
  ASSERT_TRUE(prune_world(engine_, at("world")));
  EXPECT_EQ(verified("world")->tiles, 2U);
  std::vector<TileCoord> blended;
  ASSERT_TRUE(change_generator(engine_, at("world"), {}, landscape(6), {}, &blended));

  WorldFile file = *WorldFile::open(at("world"));
  GeneratedTiles fresh(plan.world, landscape(6));
  World expected = *World::from_source(plan.world, fresh);
  Changes changes;
  ASSERT_TRUE(expected.load(plan.world.bounds));
  for (const TileCoord tile : blended)
    ASSERT_TRUE(tile.column <= 12 && expected.set_tile(tile, *file.read(tile)));
  ASSERT_TRUE(expected.set_tile({3, 12}, built) && expected.set_tile({4, 1}, Tile(255)));
  ASSERT_TRUE(expected.commit(engine_, changes));
  EXPECT_EQ(file.generator_name(), landscape(6).name);
  EXPECT_EQ(file.shapes(engine_, plan.world.bounds)->hash(), expected.geometry().hash());
  EXPECT_EQ(*file.game_data({5, 5}), chest);
  EXPECT_EQ(verified("world")->tiles, 2U + blended.size());
}

TEST_F(Server, KeepsEveryStoredTileIfTheOldGeneratorIsGone) {
  Generator old = landscape(5);
  old.name = "version 1";
  generated("world", small_plan(300, 300), old);
  const std::uint64_t hash = verified("world")->hash;
  ASSERT_TRUE(change_generator(engine_, at("world"), {}, landscape(6)));
  EXPECT_EQ(verified("world")->hash, hash);
}

TEST_F(Server, ReadingAnAreaReportsProgressAndCanBeCancelled) {
  generated("world", small_plan(40, 40));
  const WorldFile file = *WorldFile::open(at("world"));
  std::vector<std::uint64_t> rows;
  const Monitor monitor{[&](const Progress& progress) { rows.push_back(progress.total - progress.done); }};
  ASSERT_TRUE(file.shapes(engine_, {0, 0, 40, 12}, monitor) && file.image({0, 0, 40, 8}, 1, monitor));
  EXPECT_EQ(rows, (std::vector<std::uint64_t>{3, 2, 1, 0, 2, 1, 0}));
  Cancellation cancellation;
  cancellation.request();
  EXPECT_EQ(file.shapes(engine_, {0, 0, 40, 12}, {nullptr, &cancellation}).status().code(),
            ErrorCode::cancelled);
}

}  // namespace
}  // namespace isohull::test
