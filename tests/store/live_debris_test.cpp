// Ground plus debris is whole after any save, with no extra call.
#include "isohull/net.hpp"
#include "store/contents.hpp"

namespace isohull::test {
namespace {

class LivePieces : public Worlds {
 protected:
  /// Of the file's ground and its pieces together.
  std::int64_t solid_on_disk() {
    WorldFile file = *WorldFile::open(at("world"));
    const auto count = [](const Field& field) {
      const auto* samples = static_cast<const std::uint8_t*>(field.samples());
      return std::count_if(samples, samples + field.width() * field.height(),
                           [](int sample) { return sample > 127; });
    };
    std::int64_t total = count(file.image(options_.bounds)->field());
    for (const Debris& piece : *file.debris(engine_)) total += count(piece.samples());
    return total;
  }

  Debris cut_block(int x) {
    EXPECT_TRUE(world_->load(options_.bounds) &&
                world_->edit(Edit::fill(*Brush::rectangle({x, 10, 20, 10}))));
    return world_->cut_islands(engine_, Rect{x, 10, 1, 1})->at(0);
  }

  std::int64_t saved() {
    world_->save().throw_if_failed();
    return solid_on_disk();
  }

  void restart() {
    world_.reset();
    file_.close();
    file_ = *WorldFile::open(at("world"), Access::write);
  }
  void make_world() { world_ = *World::from_source(options_, file_, &file_); }

  static constexpr int block = 200;
  const Edit saw_ = Edit::carve(*Brush::rectangle({29, 0, 2, 40}));
  const WorldOptions options_{{0, 0, 256, 64}, {.tile = 32}};
  WorldFile file_ = *WorldFile::create(at("world"), options_);
  std::optional<World> world_ = *World::from_source(options_, file_, &file_);
};

TEST_F(LivePieces, AreSavedUntilTheyAreStampedOrDiscarded) {
  cut_block(20);  // The game keeps no copy.
  const Debris second = cut_block(60);
  const Debris third = cut_block(100);
  EXPECT_EQ(saved(), 3 * block);
  ASSERT_TRUE(world_->stamp(second));
  EXPECT_EQ(saved(), 3 * block);
  EXPECT_TRUE(world_->discard(third));
  EXPECT_FALSE(world_->discard(third));
  EXPECT_EQ(saved(), 2 * block);
  EXPECT_EQ(world_->debris_count(), 1);
}

TEST_F(LivePieces, AreKnownAgainAfterARestartOrAMessage) {
  cut_block(20);
  cut_block(60);
  EXPECT_EQ(saved(), 2 * block);
  restart();
  const std::vector<Debris> pieces = *file_.debris(engine_);
  make_world();
  ASSERT_TRUE(world_->edit(Edit::fill(*Brush::rectangle({0, 60, 1, 1}))));
  EXPECT_EQ(saved(), 2 * block + 1);
  ASSERT_TRUE(world_->stamp(*Debris::decode(engine_, options_, *pieces[1].encode())));
  EXPECT_EQ(saved(), 2 * block + 1);
  ASSERT_EQ(pieces[0].carve(engine_, saw_)->parts.size(), 2);
  EXPECT_EQ(saved(), 2 * block + 1 - 20);
}

TEST_F(LivePieces, ThePartsOfTheLatestCarveStandForAPiece) {
  const Debris whole = cut_block(20);
  ASSERT_TRUE(whole.carve(engine_, Edit::carve(*Brush::rectangle({0, 0, 99, 15}))));
  EXPECT_EQ(saved(), block / 2);
  const std::vector<Debris> parts = whole.carve(engine_, saw_)->parts;
  EXPECT_EQ(saved(), block - 20);
  ASSERT_TRUE(world_->stamp(parts[0]));
  EXPECT_EQ(saved(), block - 20);
  ASSERT_TRUE(parts[1].carve(engine_, scenes::crater({30, 15}, 40))->parts.empty());
  EXPECT_EQ(saved(), (block - 20) / 2);
}

TEST_F(LivePieces, AreSavedWhereTheyLastReportedAndTwinsStayApart) {
  std::vector<Debris> twins{cut_block(20), cut_block(20)};
  twins[1].pose = {{200, 40}, 0.5};
  twins[1].motion = {{1, 2}, 3, true};
  twins[1].tag = 9;
  twins[1].report_place();
  const auto before = facts_of({&twins[1], 1});
  twins[1].pose.angle = std::numeric_limits<double>::quiet_NaN();
  twins[1].report_place();
  ASSERT_TRUE(world_->discard(twins[0]) && world_->save());
  EXPECT_EQ(facts_of(*WorldFile::open(at("world"))->debris(engine_)), before);
}

TEST_F(LivePieces, TwinsThatTheWorldHandedOutAreNeverConfused) {
  std::vector<Debris> twins{cut_block(20), cut_block(20)};
  twins[0].pose.position = {200, 40};
  twins[1].pose.position = {190, 30};
  for (const Debris& twin : twins) twin.report_place();
  EXPECT_EQ(facts_of(*world_->debris(engine_)), facts_of(twins));
  ASSERT_TRUE(world_->stamp(twins[0]));
  EXPECT_FALSE(world_->discard(twins[0]));
  EXPECT_EQ(saved(), 2 * block);
}

TEST_F(LivePieces, CarvesThatWereOnlyTriedLoseAndDoubleNothing) {
  const Debris whole = cut_block(20);
  ASSERT_TRUE(whole.carve(engine_, scenes::crater({30, 15}, 40))->parts.empty());
  const std::vector<Debris> parts = whole.carve(engine_, saw_)->parts;
  EXPECT_EQ(saved(), block - 20);
  ASSERT_TRUE(parts[0].carve(engine_, Edit::carve(*Brush::rectangle({0, 14, 99, 2}))) &&
              world_->stamp(whole));
  EXPECT_EQ(saved(), block);
}

TEST_F(LivePieces, CostAStreamingWorldsFileNothingUntilItIsSaved) {
  const std::uintmax_t before = fs::file_size(at("world"));
  for (int round = 0; round < 50; ++round) {
    cut_block(20 + round);
    ASSERT_TRUE(world_->unload_except({}));
  }
  EXPECT_EQ(fs::file_size(at("world")), before);
  EXPECT_EQ(saved(), 50 * block);
}

TEST_F(LivePieces, FollowSnapshotsInAnyOrder) {
  std::vector<std::pair<Snapshot, Content>> states;
  scenes::Random random(7);
  for (int step = 0; step < 300; ++step) {
    std::vector<Debris> pieces = *world_->debris(engine_);
    states.emplace_back(world_->snapshot(), content_of(*world_, pieces));
    if (states.size() > 6) states.erase(states.begin() + random.between(0, 5));
    const int choice = pieces.empty() ? 0 : random.between(0, 4);
    if (choice <= 1) thrown_lump(engine_, *world_, {30 + 190 * random.fraction(), 30}, 0);
    if (choice == 2) world_->stamp(pieces.back()).status().throw_if_failed();
    if (choice == 3)
      pieces[0].carve(engine_, scenes::crater(pieces[0].pose.position, 5)).status().throw_if_failed();
    if (choice != 4) continue;
    const auto& [snapshot, content] = states[random.next() % states.size()];
    ASSERT_TRUE(world_->restore(snapshot) && world_->save());
    ASSERT_TRUE(saved_in(at("world")) == content) << step;
  }
}

TEST_F(LivePieces, AFlushAfterUnloadingPublishesNoHalfOfACut) {
  ASSERT_TRUE(world_->edit(Edit::fill(*Brush::rectangle({118, 10, 20, 10}))));
  EXPECT_EQ(saved(), block);
  ASSERT_TRUE(world_->load(options_.bounds));
  ASSERT_EQ(world_->cut_islands(engine_, options_.bounds)->size(), 1);
  ASSERT_TRUE(file_.flush());
  EXPECT_EQ(solid_on_disk(), block);
  ASSERT_TRUE(world_->unload_except(std::vector{Rect{32, 0, 1, 1}}) && file_.flush());
  ASSERT_TRUE(world_->tile({3, 0}) && !world_->tile({4, 0}));
  EXPECT_EQ(solid_on_disk(), block);
}

TEST_F(LivePieces, GoAlongWhenAWorldGetsItsFileOrJoins) {
  world_ = *World::blank(options_);
  cut_block(20);
  const Bytes join = *encode_join(*world_, {.debris = *world_->debris(engine_)});
  ASSERT_TRUE(world_->attach(file_, file_));
  EXPECT_EQ(saved(), block);

  cut_block(60);
  const Joined joined = *apply_join(engine_, *world_, join);
  ASSERT_TRUE(joined.debris[0].carve(engine_, saw_));
  EXPECT_EQ(saved(), block - 20);
}

TEST_F(LivePieces, AWorldWithoutAFileKeepsOnlySoManyThatTheGameHasDropped) {
  const auto drop_many = [&] {
    const Debris held = cut_block(20);
    ASSERT_TRUE(world_->set_debris(std::vector(65'535, cut_block(60))));
    const Debris last = cut_block(100);
    cut_block(140);
  };
  drop_many();
  EXPECT_EQ(world_->debris_count(), 65'537);
  EXPECT_TRUE(fails_with(world_->save(), ErrorCode::too_large, "discard"));
  world_ = *World::blank(options_);
  drop_many();
  EXPECT_EQ(world_->debris_count(), 2);
}

TEST_F(LivePieces, ASecondWorldOnOneSinkIsRefused) {
  EXPECT_TRUE(fails_with(World::from_source(options_, file_, &file_).status(), ErrorCode::invalid_argument,
                         "one world"));
  World blank = *World::blank(options_);
  EXPECT_TRUE(fails_with(blank.attach(file_, file_), ErrorCode::invalid_argument, "one world"));
  EXPECT_TRUE(World::from_source(options_, file_));
  world_.reset();
  EXPECT_TRUE(
      fails_with(World::from_source({options_.bounds, {.level = 9, .tile = 32}}, file_, &file_).status(),
                 ErrorCode::invalid_argument, "other bounds, tiles or level"));
  EXPECT_TRUE(blank.attach(file_, file_));

  scenes::RepeatingTiles own(scenes::noise(32), 32);
  const World first = *World::from_source(options_, own, &own);
  EXPECT_FALSE(World::from_source(options_, own, &own));
  scenes::RepeatingTiles copy = own;
  EXPECT_TRUE(World::from_source(options_, copy, &copy));
}

}  // namespace
}  // namespace isohull::test
