#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <cmath>
#include <thread>

#include "support/baking.hpp"

namespace isohull::test {
namespace {

TEST(Engine, BadInputIsNamedAndChangesNothing) {
  const scenes::Bitmap sprite = scenes::sprite(1);
  Engine engine;
  Geometry geometry = baked(sprite.field());
  const std::uint64_t hash = geometry.hash();
  const auto refuses = [&](const Options& options, const char* words) {
    return fails_with(engine.bake(sprite.field(), options, geometry), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses({.epsilon = -1}, "epsilon"));
  EXPECT_TRUE(refuses({.epsilon = std::nan("")}, "epsilon"));
  EXPECT_TRUE(refuses({.level = std::nan("")}, "level"));
  EXPECT_TRUE(refuses({.min_area = -1}, "min_area"));
  EXPECT_TRUE(refuses({.tile = 0}, "tile"));
  EXPECT_TRUE(refuses({.max_vertices = 9}, "max_vertices"));
  EXPECT_TRUE(refuses({.pixels_per_meter = -32}, "pixels_per_meter"));
  EXPECT_TRUE(refuses({.per_tile = true, .tile = 2, .pixels_per_meter = 100}, "2 cm"));
  EXPECT_TRUE(refuses({.max_chain_vertices = 1}, "max_chain_vertices"));
  EXPECT_TRUE(refuses({.emit = Emit::hulls, .per_tile = true}, "per_tile"));

  const std::uint8_t* samples = sprite.samples.data();
  EXPECT_TRUE(fails_with(engine.bake({samples, max_field_side + 1, 1}, {}, geometry), ErrorCode::too_large,
                         "4194304"));
  EXPECT_TRUE(
      fails_with(engine.bake({samples, -1, 1}, {}, geometry), ErrorCode::invalid_argument, "negative"));
  EXPECT_TRUE(fails_with(engine.bake({static_cast<const float*>(nullptr), 1, 1}, {}, geometry),
                         ErrorCode::invalid_argument, "null"));
  const Isa foreign = is_available(Isa::neon) ? Isa::sse2 : Isa::neon;
  EXPECT_TRUE(fails_with(Engine({.isa = foreign}).bake(sprite.field(), {}, geometry), ErrorCode::unsupported,
                         name(foreign)));
  EXPECT_TRUE(fails_with(Engine({.threads = -1}).bake(sprite.field(), {}, geometry),
                         ErrorCode::invalid_argument, "threads"));
  EXPECT_EQ(geometry.hash(), hash);
}

TEST(Result, ThrowsItsStatusWhenAFailureIsUsed) {
  const Result<int> failure = Status(ErrorCode::too_large, "over the limit");
  try {
    ADD_FAILURE() << "gave " << *failure;
  } catch (const StatusError& error) {
    EXPECT_STREQ(error.what(), "over the limit");
    EXPECT_EQ(error.status().code(), ErrorCode::too_large);
  }
  EXPECT_THROW(failure.status().throw_if_failed(), std::bad_optional_access);
  EXPECT_NO_THROW(Status().throw_if_failed());
}

TEST(Engine, ReusedMemoryDoesNotReachTheResult) {
  scenes::Random random(30);
  Engine engine;
  Geometry geometry;
  for (int round = 0; round < 60; ++round) {
    const scenes::Bitmap bitmap = round % 20 == 5 ? scenes::giant_contour(1536) : random_field(random, 200);
    const Options options{.min_area = round % 3 * 2.0, .tile = random.between(4, 64)};
    ASSERT_TRUE(engine.bake(bitmap.field(), options, geometry));
    ASSERT_EQ(geometry.hash(), baked(bitmap.field(), options).hash());
  }
}

TEST(Engine, WorksInTheCallersArena) {
  const scenes::Bitmap caves = scenes::caves(512);
  const std::uint64_t hash = baked(caves.field(), {}, {.threads = 1}).hash();
  const ThreadAllowance allowance(8);
  tbb::task_arena(1).execute([&] {
    Engine engine;
    Geometry geometry;
    for (int round = 0; round < 20; ++round) {
      ASSERT_TRUE(engine.bake(caves.field(), {.tile = 16}, geometry));
      EXPECT_EQ(engine.report().threads, 1);
    }
  });
  tbb::task_arena(8).execute([&] {
    tbb::parallel_for(0, 16, [&](int) { EXPECT_EQ(baked(caves.field(), {.tile = 16}).hash(), hash); });
  });
}

TEST(Engine, ACancelledBakeChangesNothingAndTheEngineRecovers) {
  const scenes::Bitmap noise = scenes::noise(400);
  const std::uint64_t hash = baked(noise.field()).hash();
  for (const int threads : {0, 1, 3}) {
    Engine engine({.threads = threads});
    Geometry geometry = baked(noise.field());
    Cancellation cancellation;
    std::atomic<bool> is_baking = false;
    std::thread other([&] {
      is_baking.wait(false);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      cancellation.request();
    });
    is_baking = true;
    is_baking.notify_one();
    Status status;
    while (status) status = engine.bake(noise.field(), {}, geometry, &cancellation);
    other.join();
    EXPECT_EQ(status.code(), ErrorCode::cancelled);
    EXPECT_EQ(geometry.hash(), hash);
    ASSERT_TRUE(engine.bake(noise.field(), {}, geometry));
    EXPECT_EQ(geometry.hash(), hash);
  }
}

TEST(Engine, CancellingTheCallersTaskGroupCancelsTheBake) {
  const scenes::Bitmap caves = scenes::caves(512);
  tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    EXPECT_EQ(bake(caves.field()).status().code(), ErrorCode::cancelled);
  });
}

}  // namespace
}  // namespace isohull::test
