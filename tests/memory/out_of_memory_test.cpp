// Each call is tried with no memory, then with one allocation, and so on until it succeeds. After each
// failure the world must go on exactly as a twin does that never saw the call, and must then take the call as
// that does.
#include "live.hpp"
#include "memory/failing_allocator.hpp"
#include "support/baking.hpp"
#include "support/changes.hpp"

namespace isohull::test {
namespace {

constexpr int tile_size = 32;
constexpr Rect bounds{0, 0, 6 * tile_size, 2 * tile_size};
constexpr Anchors no_anchors{false, false, false, false, {}};

/// Turns the source's own lack of memory into a status, as a source must.
class CarefulSource final : public TileSource {
 public:
  Result<Tile> read(TileCoord tile) override {
    try {
      return tiles_.read(tile);
    } catch (const std::bad_alloc&) {
      return Status(ErrorCode::out_of_memory, "no memory");
    }
  }

 private:
  scenes::RepeatingTiles tiles_{scenes::sprite(4), tile_size};
};

/// A partly loaded world with shapes, a snapshot, and an edit that is not committed yet.
struct Game {
  /// `prepare` may edit it further.
  explicit Game(void (*prepare)(Game&) = nullptr) {
    EXPECT_TRUE(world.load({0, 0, 1, 1}) && world.commit(engine, changes));
    snapshot = world.snapshot();
    EXPECT_TRUE(world.edit(scenes::crater({30, 12}, 7)));
    if (prepare != nullptr) prepare(*this);
    engine = Engine({.threads = 1});  // Without scratch memory, so that the stages allocate too.
  }

  std::vector<std::uint64_t> state() const {
    std::vector<std::uint64_t> numbers = numbers_of(changes);
    numbers.insert(numbers.end(), {world.state_hash(), world.geometry().hash(), world.has_colours()});
    return numbers;
  }

  /// What a commit reports now, and again after going back to the snapshot.
  std::vector<std::vector<std::uint64_t>> play_on() {
    EXPECT_TRUE(world.commit(engine, changes));
    const std::vector<std::uint64_t> committed = state();
    EXPECT_TRUE(world.restore(snapshot) && world.commit(engine, changes));
    return {committed, state()};
  }

  CarefulSource source;
  World world = *World::from_source({bounds, {.tile = tile_size, .pixels_per_meter = 32}}, source);
  Engine engine{{.threads = 1}};
  Changes changes;
  Snapshot snapshot;
};

template <class Call>
void expect_all_or_nothing(const Call& call, void (*prepare)(Game&) = nullptr) {
  const std::vector<std::uint64_t> before = Game(prepare).state();
  const auto without_call = Game(prepare).play_on();
  Game twin(prepare);
  ASSERT_TRUE(call(twin));
  const std::vector<std::uint64_t> after = twin.state();
  ASSERT_NE(after, before);
  const auto with_call = twin.play_on();

  const auto call_with_limit = [&](Game& game, long allowed) {
    const MemoryLimit limit(allowed);
    return call(game);
  };
  long allowed = 0;
  for (;; ++allowed) {
    SCOPED_TRACE(allowed);
    Game gives_up(prepare);
    const Status status = call_with_limit(gives_up, allowed);
    if (status) break;
    ASSERT_EQ(status.code(), ErrorCode::out_of_memory);
    ASSERT_EQ(gives_up.state(), before);
    ASSERT_EQ(gives_up.play_on(), without_call);

    Game tries_again(prepare);
    ASSERT_FALSE(call_with_limit(tries_again, allowed));
    ASSERT_TRUE(call(tries_again));
    ASSERT_EQ(tries_again.state(), after);
    ASSERT_EQ(tries_again.play_on(), with_call);
  }
  EXPECT_GT(allowed, 1);
}

TEST(OutOfMemory, AnEditAcrossLoadedAndUnloadedTiles) {
  const Edit edit = scenes::mound({96, 32}, 20, 3);
  expect_all_or_nothing([&](Game& game) { return game.world.edit(edit).status(); });
}

TEST(OutOfMemory, ColouringAndDamagingGround) {
  Edit hit = scenes::crater({96, 32}, 12);
  hit.strengths = {{0, 2}};
  const Edit paint = Edit::paint(hit.brush, {1, 2, 3, 99});
  for (const Edit& edit : {hit, paint, Edit::fill(hit.brush, 1, Rgba{4, 5, 6, 255})})
    expect_all_or_nothing([&](Game& game) { return game.world.edit(edit).status(); });
  const scenes::Bitmap noise = scenes::noise(40);
  expect_all_or_nothing([&](Game& game) {
    return game.world.write(86, 22, {noise.samples.data(), 20, 20}, {}, {noise.samples.data(), 20, 20});
  });
  const Edit crater = scenes::crater({32, 32}, 12);
  expect_all_or_nothing(
      [&](Game& game) { return game.world.edit(crater).status(); },
      [](Game& game) {
        EXPECT_TRUE(game.world.edit(Edit::paint(Brush::circle({32, 32}, 20), {1, 2, 3, 99})));
      });
}

TEST(OutOfMemory, WritingSamples) {
  const scenes::Bitmap noise = scenes::noise(40);
  const Tile tile = *Tile::from_samples(tile_size, scenes::noise(tile_size).samples);
  expect_all_or_nothing([&](Game& game) { return game.world.write(70, 10, noise.field()); });
  expect_all_or_nothing([&](Game& game) { return game.world.set_tile({4, 1}, tile); });
}

TEST(OutOfMemory, RestoringASnapshot) {
  expect_all_or_nothing([](Game& game) { return game.world.restore(game.snapshot); });
}

TEST(OutOfMemory, Unloading) {
  expect_all_or_nothing([](Game& game) { return game.world.unload_except({}); });
}

TEST(OutOfMemory, CuttingAndStampingDebris) {
  const auto cut = [](Game& game) { return game.world.cut_islands(game.engine, bounds, no_anchors); };
  expect_all_or_nothing([&](Game& game) { return cut(game).status(); });
  Game donor;
  Debris debris = cut(donor)->at(0);
  debris.pose = {{90, 30}, 1};
  expect_all_or_nothing([&](Game& game) { return game.world.stamp(debris).status(); });
}

TEST(OutOfMemory, CuttingSeveredGround) {
  const auto saw = [](Game& game) {
    EXPECT_TRUE(game.world.edit(Edit::carve(Brush::capsule({0, 32}, {64, 28}, 2))));
  };
  expect_all_or_nothing(
      [](Game& game) { return game.world.cut_severed(game.engine, game.snapshot, no_anchors).status(); },
      saw);
}

TEST(OutOfMemory, ACommit) {
  expect_all_or_nothing([](Game& game) { return game.world.commit(game.engine, game.changes); });
  expect_all_or_nothing([](Game& game) { return game.world.commit(game.engine, game.changes, 1); });
}

TEST(OutOfMemory, ABakeLeavesItsResultAndItsEngineUsable) {
  const scenes::Bitmap bitmap = scenes::noise(24);
  const Options options{.emit = Emit::hulls | chains_and_polygons, .tile = 6, .pixels_per_meter = 100};
  const std::uint64_t expected = baked(bitmap.field(), options).hash();
  Status status(ErrorCode::out_of_memory, "");
  for (long allowed = 0; !status; ++allowed) {
    ASSERT_EQ(status.code(), ErrorCode::out_of_memory);
    Engine engine({.threads = 1});
    Geometry geometry;
    {
      const MemoryLimit limit(allowed);
      status = engine.bake(bitmap.field(), options, geometry);
    }
    ASSERT_EQ(geometry.contours().empty(), !status) << allowed;
    ASSERT_TRUE(engine.bake(bitmap.field(), options, geometry));
    ASSERT_EQ(geometry.hash(), expected) << allowed;
  }
}

}  // namespace
}  // namespace isohull::test
