// What holds ground up: islands that girders and poles have joined, large pieces, and tiles that are not
// loaded.
#include "world/solid_map.hpp"

namespace isohull::test {
namespace {

std::vector<Debris> fallen_after(World& world, Engine& engine, const Edit& edit) {
  const Snapshot before = world.snapshot();
  EXPECT_TRUE(world.edit(edit));
  Severed severed = *world.cut_severed(engine, before);
  EXPECT_TRUE(severed.too_large.empty());
  return std::move(severed.debris);
}

/// A floor, and an island of 40 x 10 px.
class JoinedIsland : public testing::Test {
 protected:
  std::size_t falls(const Edit& edit) { return fallen_after(world_, engine_, edit).size(); }
  void build(Rect area) { ASSERT_TRUE(world_.edit(Edit::fill(Brush::rectangle(area)))); }
  bool has_ground(Point point) const { return world_.ground_at(point)->solid; }
  static std::uint8_t sample_at(int x, int y) {
    const bool is_speck = x == 224 && y == 150;
    return y >= 280 || is_speck || (x >= 200 && x < 240 && y >= 60 && y < 70) ? 255 : 0;
  }

  static constexpr Point island{205, 65};
  World world_ = *World::from_field(scenes::draw(400, 300, sample_at).field(), {.tile = 32});
  Engine engine_;
};

TEST_F(JoinedIsland, StaysWhenAStampedPoleIsShot) {
  build({20, 20, 8, 235});
  Debris pole = world_.cut_islands(engine_, Rect{20, 20, 1, 1})->at(0);
  pole.pose = {{170, 170}, 0.3};
  ASSERT_TRUE(world_.stamp(pole));
  ASSERT_TRUE(world_.cut_islands(engine_, Rect{205, 65, 1, 1})->empty());  // The pole holds it now.
  EXPECT_EQ(falls(scenes::crater(pole.to_world({5, 215}), 9)), 0U);
  EXPECT_EQ(falls(scenes::crater(pole.to_world({5, 30}), 9)), 1U);
  EXPECT_TRUE(has_ground(island));
  EXPECT_FALSE(has_ground({170, 170}));
}

TEST_F(JoinedIsland, StaysWhenAGirderIsShotWhicheverEndThatWasBuiltFrom) {
  const Snapshot bare = world_.snapshot();
  for (const bool starts_at_island : {false, true}) {
    for (int step = 0; step < 21; ++step)
      build({216, starts_at_island ? 70 + 10 * step : 270 - 10 * step, 8, 10});
    EXPECT_EQ(falls(carved_box({210, 72, 20, 4})), 0U);
    EXPECT_EQ(falls(carved_box({210, 270, 20, 4})), 1U);  // The speck beside it does not hold it up.
    EXPECT_TRUE(has_ground(island));
    EXPECT_FALSE(has_ground({220, 200}));
    ASSERT_TRUE(world_.restore(bare));
  }
}

TEST_F(JoinedIsland, ThatFillsMadeStaysTooAndKeepsItsLargestPart) {
  for (int step = 0; step < 6; ++step) build({50 + 10 * step, 100, 10, 20});
  build({100, 120, 6, 160});
  build({110, 100, 95, 4});
  build({201, 70, 4, 30});
  const Snapshot built = world_.snapshot();
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(falls(carved_box({90, 200, 30, 4})), 0U);
    EXPECT_EQ(falls(carved_box({150, 90, 4, 30})), 0U);
    EXPECT_EQ(falls(carved_box({65, 90, 4, 40})), 1U);
    EXPECT_TRUE(has_ground(island) && has_ground({90, 110}) && !has_ground({55, 110}));
    ASSERT_TRUE(world_.restore(built));
  }
}

/// Each girder has several times the island's area.
TEST_F(JoinedIsland, ThatFillsMadeStaysWhenAGirderThatWasBuiltFromItIsShot) {
  const Snapshot bare = world_.snapshot();
  for (const auto& [width, step] : {std::pair{8, 200}, {8, 10}, {4, 2}, {12, 200}, {12, 50}}) {
    for (const int bottom : {270, 280}) {
      for (const int cut : {84, 120, 250}) {
        SCOPED_TRACE(testing::Message() << width << " wide, by " << step << " to " << bottom << ", " << cut);
        build({50, 70, 40, 10});
        for (int y = 80; y < bottom; y += step) build({66, y, width, std::min(step, bottom - y)});
        EXPECT_EQ(falls(carved_box({60, cut, 30, 4})), bottom == 280 ? 0U : 1U);
        EXPECT_EQ(falls(carved_box({60, 260, 30, 4})), bottom == 280 ? 1U : 0U);
        EXPECT_TRUE(has_ground({55, 75}) && has_ground({68, 82}) && !has_ground({68, 257}));
        ASSERT_TRUE(world_.restore(bare));
      }
    }
  }
}

TEST_F(JoinedIsland, ThatFillsMadeLosesOnlyAChipWhateverWasBuiltOnIt) {
  build({20, 220, 100, 6});
  build({65, 20, 10, 200});
  EXPECT_EQ(falls(carved_box({50, 210, 4, 30})), 1U);
  EXPECT_TRUE(has_ground({100, 222}) && has_ground({70, 30}) && !has_ground({30, 222}));
}

TEST_F(JoinedIsland, ThatOneStrokeDrewKeepsItsLargestPartWhicheverEndIsShot) {
  const Snapshot bare = world_.snapshot();
  for (const double rise : {0.0, 0.3, 1.0}) {
    for (const int pace : {1, 7}) {
      for (const int cut : {50, 150}) {
        const auto place = [&](int x) { return Point{x + 0.3, 90 + rise * x}; };
        for (int x = 20; x < 175; x += pace)
          ASSERT_TRUE(world_.edit(Edit::fill(Brush::capsule(place(x), place(x + pace), 6))));
        EXPECT_EQ(falls(carved_box({cut, 80, 4, 195})), 1U);
        EXPECT_TRUE(has_ground(place(100))) << rise << ", " << pace << ", " << cut;
        ASSERT_TRUE(world_.restore(bare));
      }
    }
  }
}

TEST_F(JoinedIsland, IsRedrawnOnlyWhereAGirderIsBuiltOrFalls) {
  Changes changes;
  const auto redraws_only = [&](Rect girder) {
    EXPECT_TRUE(world_.commit(engine_, changes));
    return !changes.redraw.empty() && std::ranges::all_of(changes.redraw, [&](Rect area) {
      return area.x >= girder.x && area.x + area.width <= girder.x + girder.width && area.y >= girder.y &&
             area.y + area.height <= girder.y + girder.height;
    });
  };
  ASSERT_TRUE(world_.commit(engine_, changes));
  build({205, 70, 4, 100});
  EXPECT_TRUE(redraws_only({205, 70, 4, 100}));
  EXPECT_EQ(falls(carved_box({205, 100, 4, 4})), 1U);
  EXPECT_TRUE(redraws_only({203, 98, 8, 74}));
}

TEST_F(JoinedIsland, StaysWhenAGirderToTheEdgeIsShot) {
  build({240, 62, 160, 4});
  EXPECT_EQ(falls(carved_box({390, 50, 4, 30})), 0U);
  EXPECT_EQ(falls(carved_box({244, 50, 4, 30})), 1U);
  EXPECT_TRUE(has_ground(island));
}

/// Carves spare the islands, so all that touches neither one of them nor an edge must fall, and nothing else.
TEST(Girders, FallAsAFloodFillSays) {
  constexpr int side = 120;
  const auto is_island = [](int x, int y) {
    return x % 40 >= 14 && x % 40 < 26 && y < 80 && y % 40 >= 17 && y % 40 < 23;
  };
  const scenes::Bitmap map =
      scenes::draw(side, side, [&](int x, int y) { return y >= 112 || is_island(x, y) ? 255 : 0; });
  Engine engine;
  std::int64_t all_fallen = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    scenes::Random random(seed);
    World world = *World::from_field(map.field(), {.tile = random.between(7, 50)},
                                     scenes::draw(side, side, is_island).field());
    SolidMap model(map);
    for (int step = 0; step < 150; ++step) {
      const bool is_upright = random.between(0, 1) == 0;
      const int length = random.between(10, 60);
      const Rect bar{random.between(0, side - 1), random.between(0, side - 1), is_upright ? 5 : length,
                     is_upright ? length : 5};
      if (step % 3 != 0) {
        if (!model.is_solid(bar.x, bar.y) && !model.is_solid(bar.x + bar.width - 1, bar.y + bar.height - 1))
          continue;
        ASSERT_TRUE(world.edit(Edit::fill(Brush::rectangle(bar))));
        model.set(bar, 255);
        continue;
      }
      model.set(bar, 0);
      for (int index = 0; index < side * side; ++index) {
        if (is_island(index % side, index / side)) model.samples.at(index % side, index / side) = 255;
      }
      std::int64_t fallen = 0;
      for (const Debris& piece : fallen_after(world, engine, Edit::carve(Brush::rectangle(bar), {1})))
        fallen += solid_samples_of(piece);
      ASSERT_EQ(fallen, model.drop_all_but([&](int x, int y) {
        return is_island(x, y) || model.is_at_anchoring_edge(x, y);
      })) << "seed "
          << seed << ", step " << step;
      ASSERT_TRUE(SolidMap(world).samples.samples == model.samples.samples);
      all_fallen += fallen;
    }
  }
  EXPECT_GT(all_fallen, 2000);
}

TEST(AMapThatIsOneIsland, StaysUnderCratersAndKeepsItsLargestPart) {
  const auto sample = [](int x, int y) { return x > 20 && x < 1480 && y > 200 && y < 500 ? 255 : 0; };
  World world = *World::from_field(scenes::draw(1500, 600, sample).field());
  Engine engine;
  EXPECT_TRUE(fallen_after(world, engine, scenes::crater({700, 200}, 40)).empty());
  EXPECT_TRUE(world.cut_islands(engine, world.options().bounds)->empty());
  const std::vector<Debris> fallen = fallen_after(world, engine, carved_box({600, 0, 4, 600}));
  ASSERT_EQ(fallen.size(), 1U);
  EXPECT_EQ(solid_samples_of(fallen[0]), 579 * 299);
  EXPECT_TRUE(world.ground_at({1000, 400})->solid);
  EXPECT_EQ(world.cut_islands(engine, world.options().bounds, {false, false, false, false})->size(), 1U);
}

/// A world whose tiles come and go, and which can be saved and opened again.
class Streamed {
 public:
  Streamed(const scenes::Bitmap& map, int tile)
      : options_{{0, 0, map.width, map.height}, {.tile = tile}}, tiles_(map, tile) {
    world = *World::from_source(options_, tiles_, &tiles_);
  }

  void reopen() {
    ASSERT_TRUE(world->save());
    world.reset();
    world = *World::from_source(options_, tiles_, &tiles_);
  }
  std::vector<Debris> fallen_after_loading(Rect area) {
    EXPECT_TRUE(world->load(area));
    if (!world->has_undecided_ground()) return {};
    std::vector<Debris> fallen = world->cut_severed(engine, world->snapshot())->debris;
    EXPECT_FALSE(world->has_undecided_ground());
    return fallen;
  }
  bool has_notes() {
    EXPECT_TRUE(world->unload_except({}) && world->load(options_.bounds));
    return world->has_undecided_ground();
  }

 private:
  WorldOptions options_;
  scenes::RepeatingTiles tiles_;

 public:
  Engine engine;
  std::optional<World> world;
};

TEST(UnloadedTiles, HoldSeveredGroundOnlyUntilTheyLoad) {
  // A long beam, which is fixed to the left edge or floats.
  for (const int left : {0, 20}) {
    for (const int cut : {300, 700}) {
      Streamed game(
          scenes::draw(1024, 128,
                       [&](int x, int y) { return x >= left && x < 1000 && y > 40 && y < 50 ? 255 : 0; }),
          16);
      EXPECT_TRUE(fallen_after(*game.world, game.engine, carved_box({cut, 30, 4, 30})).empty());
      EXPECT_TRUE(fallen_after(*game.world, game.engine, carved_box({cut - 4, 30, 12, 30})).empty());
      game.reopen();
      EXPECT_TRUE(game.fallen_after_loading({cut - 100, 0, 200, 128}).empty());
      const std::vector<Debris> fallen = game.fallen_after_loading({0, 0, 1024, 128});
      ASSERT_EQ(fallen.size(), 1U);
      const bool drops_left_part = left > 0 && cut == 300;
      EXPECT_EQ(solid_samples_of(fallen[0]), 9 * (drops_left_part ? cut - 4 - left : 1000 - cut - 8));
      EXPECT_FALSE(game.has_notes());
    }
  }
}

TEST(UnloadedTiles, AreNotWaitedForAfterACraterOrAChip) {
  Streamed game(
      scenes::draw(1024, 1024,
                   [](int x, int y) { return y > 500 || (x > 500 && x < 510 && y > 470) ? 255 : 0; }),
      16);
  ASSERT_TRUE(game.world->load({400, 400, 200, 200}));
  EXPECT_TRUE(fallen_after(*game.world, game.engine, scenes::crater({450, 500}, 20)).empty());
  EXPECT_EQ(fallen_after(*game.world, game.engine, carved_box({495, 490, 20, 3})).size(), 1U);
  EXPECT_FALSE(game.has_notes());
}

TEST(UnloadedTiles, HoldAGirderOnlyUntilTheyLoad) {
  Streamed game(scenes::draw(1024, 128, [](int x, int) { return x < 10 || x > 1010 ? 255 : 0; }), 16);
  ASSERT_TRUE(game.world->edit(Edit::fill(Brush::rectangle({10, 40, 1001, 5}))));
  for (const int cut : {20, 990}) {
    game.reopen();
    EXPECT_TRUE(fallen_after(*game.world, game.engine, carved_box({cut, 30, 4, 30})).empty());
  }
  game.reopen();
  EXPECT_EQ(game.fallen_after_loading({0, 0, 1024, 128}).size(), 1U);
  EXPECT_FALSE(game.has_notes());
}

/// Nothing floats at first, so once all is loaded, just the ground that reaches an edge must be left.
TEST(UnloadedTiles, ChangeOnlyWhenGroundFalls) {
  constexpr int side = 160;
  std::int64_t fallen_late = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    scenes::Random random(seed);
    SolidMap model(
        scenes::draw(side, side, [](int x, int y) { return x % 50 < 44 && y % 50 < 44 ? 0 : 255; }));
    Streamed game(model.samples, 4 + 2 * static_cast<int>(seed % 3));
    const auto somewhere = [&](int size) {
      return Rect{random.between(0, side - 9), random.between(0, side - 9), size, size};
    };
    for (int step = 0; step < 70; ++step) {
      if (step % 10 == 9) game.reopen();
      const Rect hole = somewhere(random.between(8, 20));
      model.set(hole, 0);
      game.fallen_after_loading(somewhere(20));
      fallen_after(*game.world, game.engine, carved_box(hole));
    }
    for (const Debris& piece : game.fallen_after_loading({0, 0, side, side}))
      fallen_late += solid_samples_of(piece);
    model.drop_all_but([&](int x, int y) { return model.is_at_anchoring_edge(x, y); });
    ASSERT_TRUE(SolidMap(*game.world).samples.samples == model.samples.samples) << "seed " << seed;
    EXPECT_FALSE(game.has_notes());
  }
  EXPECT_GT(fallen_late, 2000);
}

}  // namespace
}  // namespace isohull::test
