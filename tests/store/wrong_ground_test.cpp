// Ground that is not the world's own must never pass for it.
#include "isohull/net.hpp"
#include "store/contents.hpp"
#include "support/capped.hpp"

namespace isohull::test {
namespace {

/// Solid below the surface, with the material that `ore` gives.
Generator layered(const std::function<int(int x)>& surface,
                  const std::function<int(int x, int y)>& ore = nullptr,
                  const std::string& name = "layered 1") {
  return {name, [=](Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) {
            std::size_t index = 0;
            for (int y = area.y; y < area.y + area.height; ++y) {
              for (int x = area.x; x < area.x + area.width; ++x, ++index) {
                samples[index] = y >= surface(x) ? 255 : 0;
                if (ore && y >= surface(x)) materials[index] = static_cast<std::uint8_t>(ore(x, y));
              }
            }
            return Status();
          }};
}

Generator flat(int y, const std::string& name = "layered 1") {
  return layered([y](int) { return y; }, nullptr, name);
}

class RegionJoin : public Worlds {
 protected:
  RegionJoin() {
    EXPECT_TRUE(server_.edit(scenes::crater({1000, 1000}, 20)));
    EXPECT_TRUE(joiner_.load({0, 0, 1500, 1500}) &&
                apply_join(engine_, joiner_, *encode_join(server_, {.area = area_})));
  }

  /// The joiner has the server's shapes in the area, and elsewhere none that the server lacks.
  void expect_true_shapes(Rect area) {
    Changes changes;
    for (World* world : {&server_, &joiner_})
      ASSERT_TRUE(world->load(options_.bounds) && world->commit(engine_, changes));
    EXPECT_TRUE(joiner_.is_committed(area));
    EXPECT_EQ(joiner_.state_hash(area), server_.state_hash(area));
    const auto ids_in = [](const World& world, Rect part) {
      const Changes shapes = world.shapes_in(part);
      std::set<ShapeId> ids;
      for (const auto& chain : shapes.chains) ids.insert(chain.id);
      for (const auto& polygon : shapes.polygons) ids.insert(polygon.id);
      return ids;
    };
    EXPECT_EQ(ids_in(joiner_, area), ids_in(server_, area));
    EXPECT_TRUE(std::ranges::includes(ids_in(server_, options_.bounds), ids_in(joiner_, options_.bounds)));
  }

  const WorldOptions options_{{0, 0, 2048, 2048}, {.tile = 64}};
  const Rect area_{900, 900, 200, 200};
  GeneratedTiles rock_{options_, flat(0)};
  World server_ = *World::from_source(options_, rock_);
  World joiner_ = *World::blank(server_.options());
};

TEST_F(RegionJoin, MakesNoWallsWhereTheGroundWasNotSent) {
  expect_true_shapes(area_);
  EXPECT_FALSE(joiner_.ray_cast({10, 920}, {2000, 920}));
  EXPECT_TRUE(joiner_.ray_cast({1000, 1000}, {2000, 1000}));
  EXPECT_FALSE(joiner_.ground_at({100, 100}) || joiner_.is_committed({100, 100, 1, 1}));
  EXPECT_TRUE(fails_with(joiner_.peek({1, 1}).status(), ErrorCode::invalid_argument, "not received"));
  EXPECT_TRUE(fails_with(encode_join(joiner_).status(), ErrorCode::invalid_argument, "not received"));
  WorldFile file = *WorldFile::create(at("world"), joiner_.options());
  EXPECT_TRUE(fails_with(joiner_.attach(file, file), ErrorCode::invalid_argument, "only part"));
}

TEST_F(RegionJoin, TakesEditsAnywhereAndMoreGroundLater) {
  const Edit tunnel = Edit::carve(*Brush::capsule({100, 100}, {1900, 1900}, 9));
  Debris lump = thrown_lump(engine_, server_, {1000, 950}, 1);
  thrown_lump(engine_, joiner_, {1000, 950}, 1);
  lump.pose.position = {832, 950};
  for (World* world : {&server_, &joiner_}) ASSERT_TRUE(world->edit(tunnel) && world->stamp(lump));
  ASSERT_TRUE(joiner_.unload_except({}));
  ASSERT_TRUE(apply_join(engine_, joiner_, *encode_join(server_, {.area = Rect{700, 900, 100, 100}})));
  expect_true_shapes(area_);

  const Rect far{200, 200, 100, 100};
  for (Bytes request = *start_repair(joiner_, far); !request.empty();)
    request = continue_repair(joiner_, *answer_repair(server_, request))->reply;
  expect_true_shapes(far);
  ASSERT_TRUE(apply_join(engine_, joiner_, *encode_join(server_)));
  expect_true_shapes(options_.bounds);
}

class WrongGround : public Worlds {
 protected:
  Status joined(const WorldOptions& options, TileSource& senders, TileSource& joiners,
                std::optional<Rect> area = {}) {
    World server = *World::from_source(options, senders);
    World joiner = *World::from_source(options, joiners);
    return apply_join(engine_, joiner, *encode_join(server, {.original = &senders, .area = area})).status();
  }
};

TEST_F(WrongGround, AJoinerWithAnotherSeedIsRefusedThoughNothingIsEditedOrLoaded) {
  const WorldOptions endless{{-512'000, -512'000, 1'000'000, 1'000'000}};
  for (const char* preset : {"mixed", "hills", "caves", "islands"}) {
    NoiseOptions noise = *noise_preset(preset, 1024);
    GeneratedTiles right(endless, *noise_generator(noise));
    noise.seed = 1;
    GeneratedTiles wrong(endless, *noise_generator(noise));
    for (const std::optional<Rect> area : {std::optional<Rect>(), std::optional(Rect{0, -90'000, 9, 9})}) {
      EXPECT_TRUE(joined(endless, right, right, area));
      EXPECT_TRUE(fails_with(joined(endless, right, wrong, area), ErrorCode::invalid_argument, "seed"))
          << preset;
    }
  }
}

TEST_F(WrongGround, AJoinerWhoseMapDiffersInOneSampleIsRefused) {
  const WorldOptions options{{0, 0, 2100, 2100}};
  const scenes::Bitmap map = scenes::draw(2100, 2100, [](int, int y) { return y > 900 ? 255 : 0; });
  scenes::Bitmap other = map;
  other.samples[1500 * 2100 + 1234] = 0;
  MapTiles right(options, map.field());
  MapTiles wrong(options, other.field());
  EXPECT_TRUE(joined(options, right, right));
  EXPECT_TRUE(fails_with(joined(options, right, wrong), ErrorCode::invalid_argument, "another map"));
}

TEST_F(WrongGround, AFileRefusesAGeneratorWhoseCodeHasChanged) {
  const WorldOptions endless{{0, -128'000, 1'000'000, 1'000'000}};
  ASSERT_TRUE(WorldFile::create(at("world"), endless, flat(500))->set_game_data({0, 0}, {}));
  ASSERT_TRUE(compact_world(engine_, at("world")) && salvage_world(at("new"), at("world")));
  const Generator with_ore = layered([](int) { return 500; }, [](int, int y) { return y == 505 ? 1 : 0; });
  for (const char* name : {"world", "new"}) {
    EXPECT_TRUE(WorldFile::open(at(name), Access::read, flat(500)));
    for (const Generator& changed : {flat(501), with_ore}) {
      EXPECT_TRUE(fails_with(WorldFile::open(at(name), Access::read, changed).status(),
                             ErrorCode::invalid_argument, "other ground"));
    }
  }
  ASSERT_TRUE(change_generator(engine_, at("world"), {}, flat(501)));
  EXPECT_TRUE(WorldFile::open(at("world"), Access::read, flat(501)));
  EXPECT_TRUE(fails_with(WorldFile::create(at("fake"), endless, flat(9, landscape().name)).status(),
                         ErrorCode::invalid_argument, "built-in"));
}

TEST_F(WrongGround, ShardsAndInterruptedRunsOfChangedCodeAreNotJoined) {
  WorldPlan plan = small_plan(1300, 1100);
  const std::string whole = generated("whole", plan, flat(101));
  Cancellation stop;
  const Monitor stopper{[&](const Progress& now) {
                          if (now.done == 18) stop.request();
                        },
                        &stop};
  Engine one_thread({.threads = 1});
  ASSERT_FALSE(generate_world(one_thread, at("resumed"), plan, flat(100), stopper));
  ASSERT_TRUE(fs::exists(partial_path(at("resumed"))));
  EXPECT_TRUE(generated("resumed", plan, flat(101)) == whole);

  for (const int index : {0, 1}) {
    plan.shard = {index, 2};
    generated(std::to_string(index), plan, flat(100 + index));
  }
  const std::vector shards{at("0"), at("1")};
  EXPECT_TRUE(
      fails_with(merge_worlds(engine_, at("merged"), shards), ErrorCode::invalid_argument, "other ground"));
  plan.shard = {0, 2};
  generated("0", plan, flat(101));
  ASSERT_TRUE(merge_worlds(engine_, at("merged"), shards));
  EXPECT_TRUE(content_of(at("merged")) == whole);
}

TEST_F(WrongGround, AFileWithoutAFingerprintGetsOneWithItsNextSave) {
  fs::copy(source_path("tests/store/files/version-2.ihw"), at("world"));
  WorldFile file = *WorldFile::open(at("world"), Access::write, banded());
  ASSERT_TRUE(file.write({50, 2}, Tile(255)) && file.flush());
  EXPECT_FALSE(WorldFile::open(at("world"), Access::read, banded(13)));
}

TEST_F(WrongGround, AGeneratorsMaterialsAreOnItsShapesAndInItsHashes) {
  const WorldPlan plan{{{0, 0, 256, 256}, {.tile = 64}}};
  const auto ground = [](int x) { return 100 + x / 40; };
  generated("plain", plan, layered(ground));
  generated("vein", plan, layered(ground, [](int x, int) { return x / 32 == 3 ? 7 : 0; }));
  generated("buried", plan, layered(ground, [](int x, int y) { return x == 70 && y == 140 ? 7 : 0; }));
  EXPECT_NE(verified("vein")->hash, verified("plain")->hash);
  EXPECT_NE(verified("buried")->state_hash, verified("plain")->state_hash);
  const scenes::Bitmap samples =
      scenes::draw(256, 256, [&](int x, int y) { return y >= ground(x) ? 255 : 0; });
  EXPECT_EQ(verified("plain")->hash, bake(samples.field(), {.per_tile = true, .tile = 64})->hash());

  const auto has_ore = [](const Geometry& shapes, int ore) {
    return std::ranges::any_of(
        shapes.chains(), [&](const Chain& chain) { return std::ranges::count(chain.materials, ore) > 0; });
  };
  EXPECT_TRUE(has_ore(*WorldFile::open(at("vein"))->shapes(engine_, plan.world.bounds), 7));
  const fs::path old = source_path("tests/store/files/never-saved.ihw");
  EXPECT_TRUE(has_ore(*WorldFile::open(old, Access::read, banded())->shapes(engine_, {0, 0, 48, 16}), 3));
  GeneratedTiles tiles(plan.world, banded());
  World world = *World::from_source(plan.world, tiles);
  Changes changes;
  ASSERT_TRUE(world.load(plan.world.bounds) && world.commit(engine_, changes));
  EXPECT_TRUE(has_ore(world.geometry(), 3));
  generated("banded", plan, banded());
  EXPECT_EQ(verified("banded")->state_hash, world.state_hash());
}

TEST_F(WrongGround, AnotherGeneratorKeepsWhatIsStoredAndIsBlendedIntoIt) {
  const WorldOptions options{{0, 0, 1536, 512}, {.tile = 32}};
  const Rect seen{640, 0, 256, 512};
  for (const bool has_old : {true, false}) {
    const std::string name = has_old ? "with" : "without";
    const Generator old = layered([](int) { return 200; }, [](int, int) { return 4; });
    generated(name, {options, seen}, old);
    std::vector<TileCoord> blended;
    ASSERT_TRUE(
        change_generator(engine_, at(name), has_old ? old : Generator(), flat(260, "new"), {}, &blended));
    WorldFile file = *WorldFile::open(at(name), Access::read, flat(260, "new"));
    World world = *World::from_source(options, file);
    Changes changes;
    ASSERT_TRUE(world.load(options.bounds) && world.commit(engine_, changes));
    GeneratedTiles before(options, old);
    World expected = *World::from_source(options, before);
    ASSERT_TRUE(expected.load(seen));
    EXPECT_TRUE(have_same_values(world, expected, seen));

    const auto floor_at = [&](int x) { return world.ground_below({x + 0.5, 1}).value().point.y; };
    for (int x = 4; x < 1530; x += 4)
      ASSERT_LT(std::abs(floor_at(x) - floor_at(x - 4)), 8) << name << " " << x;
    EXPECT_TRUE(floor_at(500) == 260 && floor_at(700) == 200 && floor_at(1040) == 260);
    EXPECT_TRUE(world.cut_islands(engine_, options.bounds)->empty());
    EXPECT_FALSE(blended.empty());
    for (const TileCoord tile : blended)
      EXPECT_TRUE(tile.column >= 16 && tile.column < 32 && tile.column / 4 != 5);
  }
}

class CostlyMessages : public Worlds {};

TEST_F(CostlyMessages, DebrisThatWouldTakeMinutesToBakeIsRefusedAtOnce) {
  const std::string stored = content_of(source_path("tests/store/messages/join-with-perforated-debris"));
  EXPECT_TRUE(runs_within({.megabytes = 128, .cpu_seconds = 1}, [&] {
    const std::span join = std::as_bytes(std::span(stored));
    Engine engine({.threads = 1});
    World world = *World::blank(*world_options_of(join));
    EXPECT_TRUE(fails_with(apply_join(engine, world, join).status(), ErrorCode::too_large, "outline"));
  }));
}

TEST_F(CostlyMessages, SoIsGroundThatWouldTakeMinutesToCommit) {
  World server = *World::blank({{0, 0, 4096, 4096}});
  const Tile checks = *Tile::from_samples(
      128, scenes::draw(128, 128, [](int x, int y) { return (x + y) % 2 * 255; }).samples);
  for (int index = 0; index < 32 * 32; ++index)
    ASSERT_TRUE(server.set_tile({index % 32, index / 32}, checks));
  const Bytes join = *encode_join(server, {.limits = {std::uint64_t{1} << 32}});
  EXPECT_TRUE(fails_with(encode_join(server).status(), ErrorCode::too_large, "outline"));
  EXPECT_TRUE(runs_within({.megabytes = 128, .cpu_seconds = 1}, [&] {
    Engine engine({.threads = 1});
    World world = *World::blank(server.options());
    EXPECT_TRUE(fails_with(apply_join(engine, world, join).status(), ErrorCode::too_large, "outline"));
  }));
}

}  // namespace
}  // namespace isohull::test
