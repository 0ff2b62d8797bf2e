// Commits off the game's thread. A ThreadSanitizer build runs these too.
#include <future>

#include "determinism/engines.hpp"
#include "live.hpp"
#include "support/changes.hpp"

namespace isohull::test {
namespace {

constexpr Rect caves_area{0, 0, 256, 256};

World committed_caves() {
  World world =
      *World::from_field(scenes::caves(caves_area.width).field(), {.tile = 32, .pixels_per_meter = 32});
  Engine engine({.threads = 1});
  Changes changes;
  EXPECT_TRUE(world.commit(engine, changes));
  return world;
}

/// A twin gets the same edits, and commits at once at the moment when the other starts to.
TEST(BackgroundCommit, HoldsExactlyTheEditsMadeBeforeItStarted) {
  World world = committed_caves();
  World twin = committed_caves();
  PlainJobSystem jobs(3, 3);
  Engine worker({.jobs = &jobs});
  Engine engine({.threads = 1});
  scenes::Random random(60);
  for (int frame = 0; frame < 40; ++frame) {
    const std::size_t max_tiles = frame % 3 == 0 ? 2 : 0;
    const std::uint64_t shown = world.geometry().hash();
    Commit commit = *world.start_commit(max_tiles);
    std::future<Status> done = std::async(std::launch::async, [&] { return commit.run(worker); });
    Changes expected;
    ASSERT_TRUE(twin.commit(engine, expected, max_tiles));

    for (int count = 0; count < 3; ++count) {
      const Edit edit = scenes::random_edit(random, caves_area, 80);
      ASSERT_TRUE(world.edit(edit) && twin.edit(edit));
      ASSERT_EQ(world.geometry().hash(), shown);
    }
    ASSERT_TRUE(done.get());
    ASSERT_EQ(world.geometry().hash(), shown);
    Changes changes;
    ASSERT_TRUE(world.finish_commit(commit, changes));
    ASSERT_EQ(numbers_of(changes), numbers_of(expected)) << frame;
    ASSERT_EQ(world.geometry().hash(), twin.geometry().hash());
  }
}

TEST(BackgroundCommit, ThatIsCancelledOrDroppedLosesNothing) {
  World world = committed_caves();
  World twin = committed_caves();
  Engine engine({.threads = 1});
  scenes::Random random(61);
  Changes changes;
  for (const bool is_cancelled : {true, false}) {
    const Edit edit = scenes::random_edit(random, caves_area, 150);
    ASSERT_TRUE(world.edit(edit) && twin.edit(edit));
    Commit commit = *world.start_commit();
    Cancellation cancellation;
    if (is_cancelled) cancellation.request();
    EXPECT_EQ(commit.run(engine, &cancellation).code(), is_cancelled ? ErrorCode::cancelled : ErrorCode::ok);
  }
  EXPECT_EQ(world.geometry().hash(), twin.geometry().hash());
  Changes expected;
  ASSERT_TRUE(world.commit(engine, changes) && twin.commit(engine, expected));
  EXPECT_FALSE(expected.removed.empty());
  EXPECT_EQ(numbers_of(changes), numbers_of(expected));
}

TEST(BackgroundCommit, NamesEachMisuse) {
  World world = committed_caves();
  World other = committed_caves();
  Engine engine({.threads = 1});
  Changes changes;
  const auto is_refused = [](const Status& status, const char* words) {
    return fails_with(status, ErrorCode::invalid_argument, words);
  };
  Commit commit = *world.start_commit();
  EXPECT_TRUE(is_refused(world.start_commit().status(), "earlier commit"));
  EXPECT_TRUE(is_refused(world.commit(engine, changes), "earlier commit"));
  EXPECT_TRUE(is_refused(world.finish_commit(commit, changes), "not run"));
  ASSERT_TRUE(commit.run(engine));
  EXPECT_TRUE(is_refused(other.finish_commit(commit, changes), "another world"));
  ASSERT_TRUE(world.finish_commit(commit, changes));
  EXPECT_TRUE(is_refused(world.finish_commit(commit, changes), "finished already"));
  EXPECT_TRUE(world.commit(engine, changes));
}

TEST(BackgroundCommit, MayOutliveItsWorld) {
  std::optional<World> world = committed_caves();
  ASSERT_TRUE(world->edit(scenes::crater({100, 100}, 60)));
  Commit commit = *world->start_commit();
  std::future<Status> done = std::async(std::launch::async, [&] {
    Engine engine({.threads = 1});
    return commit.run(engine);
  });
  world.reset();
  EXPECT_TRUE(done.get());
}

}  // namespace
}  // namespace isohull::test
