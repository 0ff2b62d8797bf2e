#include "isohull/net.hpp"
#include "store/worlds.hpp"
#include "support/messages.hpp"

namespace isohull::test {
namespace {

void edit_at_random(World& world, Rect area, int count, std::uint64_t seed) {
  scenes::Random random(seed);
  for (; count > 0; --count) ASSERT_TRUE(world.edit(scenes::random_edit(random, area, 40)));
}

/// The size of the map is no multiple of its tiles'.
class Joining : public Worlds {
 protected:
  Joining() { edit_at_random(server_, bounds_, 6, 1); }
  World fresh() const { return *World::from_field(map_.field(), options_, materials_.field()); }

  const Rect bounds_{0, 0, 200, 200};
  const Options options_{.tile = 48, .pixels_per_meter = 32};
  scenes::Bitmap map_ = scenes::caves(200);
  scenes::Bitmap materials_ = scenes::draw(200, 200, [](int x, int y) { return (x + 2 * y) / 170; });
  World server_ = fresh();
  MapTiles original_{server_.options(), map_.field(), materials_.field()};
};

TEST_F(Joining, GivesTheSamplesShapesDebrisAndGameData) {
  const std::vector<Debris> debris{thrown_lump(engine_, server_, {60, 70}, 1),
                                   thrown_lump(engine_, server_, {140, 96}, 2)};
  const Bytes tick{std::byte{7}, std::byte{0}};
  Changes changes;
  ASSERT_TRUE(server_.commit(engine_, changes));
  for (TileSource* original : std::initializer_list<TileSource*>{&original_, nullptr}) {
    const Bytes message = *encode_join(server_, {.original = original, .debris = debris, .game_data = tick});
    World joiner = original != nullptr ? fresh() : *World::blank(*world_options_of(message));
    const Joined joined = *apply_join(engine_, joiner, message);
    EXPECT_TRUE(have_same_values(joiner, server_));
    EXPECT_EQ(joiner.state_hash(), server_.state_hash());
    EXPECT_EQ(facts_of(joined.debris), facts_of(debris));
    EXPECT_EQ(joined.game_data, tick);
    ASSERT_TRUE(joiner.commit(engine_, changes));
    EXPECT_EQ(joiner.geometry().hash(), server_.geometry().hash());
  }
}

TEST_F(Joining, WorksForAnyFieldAndOptions) {
  scenes::Random random(3);
  for (std::uint64_t round = 0; round < 60; ++round) {
    const scenes::Bitmap map = random_field(random, 60);
    const Options options{.invert = round % 3 == 0,
                          .tile = random.between(2, 70),
                          .outline = static_cast<OutlineStyle>(random.between(0, 2)),
                          .with_materials = round % 2 == 0};
    World server = *World::from_field(map.field(), options);
    edit_at_random(server, server.options().bounds, 3, round);
    MapTiles original(server.options(), map.field());
    World with_map = *World::from_field(map.field(), options);
    World with_nothing = *World::blank(*world_options_of(*encode_join(server)));
    ASSERT_TRUE(apply_join(engine_, with_map, *encode_join(server, {.original = &original})));
    ASSERT_TRUE(apply_join(engine_, with_nothing, *encode_join(server)));
    ASSERT_TRUE(have_same_values(with_map, server) && have_same_values(with_nothing, server)) << round;
  }
}

TEST_F(Joining, WithoutAnOriginalOverwritesWhateverTheJoinerHadInTheArea) {
  World returning = fresh();
  edit_at_random(returning, bounds_, 20, 2);
  ASSERT_TRUE(apply_join(engine_, returning, *encode_join(server_, {.area = Rect{50, 50, 60, 10}})));
  EXPECT_TRUE(have_same_values(returning, server_, Rect{48, 48, 96, 48}));
  EXPECT_FALSE(have_same_values(returning, server_));
  ASSERT_TRUE(apply_join(engine_, returning, *encode_join(server_)));
  EXPECT_TRUE(have_same_values(returning, server_));
}

TEST_F(Joining, AJoinerWithNothingCanSaveItsWorld) {
  World joiner = *World::blank(server_.options());
  ASSERT_TRUE(apply_join(engine_, joiner, *encode_join(server_)));
  WorldFile file = *WorldFile::create(at("w.ihw"), joiner.options());
  ASSERT_TRUE(joiner.attach(file, file) && joiner.save());
  World reopened = *World::from_source(file.plan().world, file);
  ASSERT_TRUE(reopened.load(bounds_));
  EXPECT_TRUE(have_same_values(reopened, server_));
}

TEST_F(Joining, RefusesAnotherMapOrOtherOptions) {
  const Bytes message = *encode_join(server_, {.original = &original_});
  for (int y = 5; y < bounds_.height; y += options_.tile) {  // In tiles that the message has, and in others.
    World other = fresh();
    const std::uint8_t sample = map_.at(y, y) ^ 1;
    ASSERT_TRUE(other.write(y, y, {&sample, 1, 1}));
    const std::uint64_t before = other.state_hash();
    const Status status = apply_join(engine_, other, message).status();
    if (status) {
      EXPECT_TRUE(have_same_values(other, server_));  // The message did not rely on that sample.
    } else {
      EXPECT_TRUE(fails_with(status, ErrorCode::invalid_argument, "not the original"));
      EXPECT_EQ(other.state_hash(), before);
    }
  }
  const auto joined_with = [&](const WorldOptions& options) {
    World world = *World::blank(options);
    return apply_join(engine_, world, *encode_join(server_)).status();
  };
  World empty = *World::blank(server_.options());
  EXPECT_TRUE(fails_with(apply_join(engine_, empty, message).status(), ErrorCode::invalid_argument,
                         "not the original"));
  EXPECT_TRUE(fails_with(joined_with({{0, 0, 200, 201}, options_}), ErrorCode::invalid_argument, "bounds"));
  EXPECT_TRUE(
      fails_with(joined_with({bounds_, {.tile = 48}}), ErrorCode::invalid_argument, "pixels_per_meter"));
  EXPECT_TRUE(joined_with({bounds_, {.emit = Emit::chains, .tile = 48, .pixels_per_meter = 32}}));
}

TEST_F(Joining, RefusesDamageAndForgeriesAndChangesNothing) {
  const std::vector<Debris> debris{thrown_lump(engine_, server_, {60, 70}, 1)};
  const Bytes message = *encode_join(server_, {.original = &original_, .debris = debris});
  World joiner = fresh();
  const std::uint64_t before = joiner.state_hash();
  expect_damage_refused(message,
                        [&](const Bytes& bytes) { return apply_join(engine_, joiner, bytes).status(); });
  const Snapshot start = joiner.snapshot();
  scenes::Random random(4);
  for (int round = 0; round < 500; ++round) {
    if (apply_join(engine_, joiner, forged(message, random))) {
      ASSERT_TRUE(have_same_values(joiner, server_) && joiner.restore(start));
    }
    ASSERT_EQ(joiner.state_hash(), before);
  }
}

TEST_F(Joining, KeepsToItsLimits) {
  World joiner = *World::blank(server_.options());
  EXPECT_TRUE(fails_with(apply_join(engine_, joiner, *encode_join(server_), {5000}).status(),
                         ErrorCode::too_large, "5000"));
  EXPECT_FALSE(joiner.tile({0, 0}));
  EXPECT_TRUE(fails_with(encode_join(server_, {.limits = {5000}}).status(), ErrorCode::too_large, "5000"));
  const Bytes too_much((16 << 20) + 1);
  EXPECT_TRUE(
      fails_with(encode_join(server_, {.game_data = too_much}).status(), ErrorCode::too_large, "16 MiB"));
  World huge = *World::blank({{0, 0, 1'000'000, 1'000'000}});
  EXPECT_TRUE(fails_with(encode_join(huge).status(), ErrorCode::too_large, "tiles"));
}

TEST_F(Joining, CarriesEditsThatAreSavedUnloadedOrFromAnEarlierRun) {
  const WorldOptions options{{-512'000, -512'000, 1'000'000, 1'000'000}, {.tile = 64}};
  const std::vector<Rect> places{{-400'000, 150, 200, 200}, {0, 100, 200, 200}, {300'000, 9000, 200, 200}};
  GeneratedTiles generated(options, landscape());
  World judge = *World::from_source(options, generated);  // It has no sink, and keeps its edits out of sight.
  {
    WorldFile file = *WorldFile::create(at("w.ihw"), options, landscape());
    World yesterday = *World::from_source(options, file, &file);
    edit_at_random(yesterday, places[0], 10, 0);
    ASSERT_TRUE(yesterday.save() && file.compact(engine_));
  }
  WorldFile file = *WorldFile::open(at("w.ihw"), Access::write);
  World server = *World::from_source(options, file, &file);
  edit_at_random(server, places[1], 10, 1);
  ASSERT_TRUE(server.unload_except({}));
  edit_at_random(server, places[2], 10, 2);
  for (std::size_t place = 0; place < places.size(); ++place) edit_at_random(judge, places[place], 10, place);
  ASSERT_TRUE(judge.unload_except({}));

  const std::uint64_t loaded = server.state_hash();
  const Bytes message = *encode_join(server, {.original = &generated});
  EXPECT_EQ(server.state_hash(), loaded);
  EXPECT_LT(message.size(), 6000);
  EXPECT_TRUE(*encode_join(judge, {.original = &generated}) == message);
  World joiner = *World::from_source(options, generated);
  World untouched = *World::from_source(options, generated);
  ASSERT_TRUE(apply_join(engine_, joiner, message) && joiner.unload_except({}));
  for (const Rect place : places) {
    ASSERT_TRUE(joiner.load(place) && judge.load(place) && untouched.load(place));
    EXPECT_TRUE(have_same_values(joiner, judge, place));
    EXPECT_FALSE(have_same_values(untouched, judge, place));
  }

  World visitor = *World::blank(options);
  ASSERT_TRUE(apply_join(engine_, visitor, *encode_join(server, {.area = places[0]})));
  EXPECT_TRUE(have_same_values(visitor, judge, places[0]));
}

TEST_F(Joining, ReadsAMessageOfVersion1) {
  const std::vector<Debris> debris{thrown_lump(engine_, server_, {60, 70}, 1)};
  const std::string stored = content_of(source_path("tests/store/messages/join-1"));
  World joiner = fresh();
  EXPECT_EQ(facts_of(apply_join(engine_, joiner, std::as_bytes(std::span(stored)))->debris),
            facts_of(debris));
  EXPECT_TRUE(have_same_values(joiner, server_));
}

}  // namespace
}  // namespace isohull::test
