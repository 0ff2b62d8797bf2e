// The same bytes however a bake is run. The pinned hashes hold for every compiler and CPU; they say nothing
// about correctness, which the other tests judge.

#include <bit>
#include <functional>

#include "determinism/engines.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;

struct Scene {
  std::string name;
  std::function<Bitmap()> make;
  Options options;
  std::uint64_t hash;
};

void PrintTo(const Scene& scene, std::ostream* out) { *out << scene.name; }

std::vector<Scene> pinned_scenes() {
  constexpr Emit shapes = Emit::polygons | Emit::chains;
  return {
      {"caves", [] { return scenes::caves(1024); }, {}, 0x8fdae78bba1887ae},
      {"noise", [] { return scenes::noise(256); }, {}, 0x5f101814c9beaf75},
      {"coarse_noise",
       [] { return scenes::noise(256, 2); },
       {.epsilon = 4, .min_area = 2},
       0xd2b5de1e1f7e1f87},
      {"giant_contour", [] { return scenes::giant_contour(1536); }, {}, 0x4cb0a5f7471fe686},
      {"spiral", [] { return scenes::spiral(512); }, {.epsilon = 5}, 0x51e7e8dc15d9ed66},
      {"comb", [] { return scenes::comb(4096, 16); }, {}, 0x6b61c73653031499},
      {"nested_rings", [] { return scenes::nested_rings(384); }, {.epsilon = 4}, 0x9fa6a4ecfa371153},
      {"sprite", [] { return scenes::sprite(4); }, {.epsilon = 0.25}, 0x8547f170dcbdba1e},
      {"pieces", [] { return scenes::caves(1024); }, {.emit = shapes, .max_vertices = 5}, 0x2513865bb440ea09},
      {"cocircular_pieces", [] { return scenes::perforated(200); }, {.emit = shapes}, 0xd8a4c8b301045de8},
      {"fitted_noise",
       [] { return scenes::noise(192); },
       {.emit = shapes, .pixels_per_meter = 100},
       0x1b90febcc10f443a},
      {"tiles",
       [] { return scenes::caves(1024); },
       {.per_tile = true, .max_chain_vertices = 4},
       0xfca3497046d1efa4},
      {"fitted_tiles",
       [] { return scenes::giant_contour(768); },
       {.per_tile = true, .tile = 32, .pixels_per_meter = 100},
       0x69d68acb154caacf},
      {"fitted_noise_tiles",
       [] { return scenes::noise(192); },
       {.per_tile = true, .tile = 16, .pixels_per_meter = 32},
       0x02cdd17fdcfe6f4d},
  };
}

/// Everything in a result, so that a comparison does not rest on the hash.
std::vector<std::int64_t> flatten(const Geometry& geometry) {
  std::vector<std::int64_t> values;
  const auto add = [&](std::span<const Vertex> points, std::initializer_list<std::int64_t> others) {
    values.push_back(static_cast<std::int64_t>(points.size()));
    for (const Vertex point : points) values.insert(values.end(), {point.x, point.y});
    values.insert(values.end(), others);
  };
  for (const Contour& contour : geometry.contours()) {
    add(contour.points, {contour.parent, contour.hole});
    add(contour.hull, {});
  }
  for (const Polygon& polygon : geometry.polygons()) {
    add(polygon.points, {polygon.tile.column, polygon.tile.row, std::bit_cast<std::int64_t>(polygon.edges)});
  }
  for (const Chain& chain : geometry.chains()) {
    add(chain.points, {chain.tile.column, chain.tile.row, chain.loop, chain.prev.x, chain.prev.y,
                       chain.next.x, chain.next.y});
  }
  add({}, {static_cast<std::int64_t>(geometry.dropped().shapes),
           std::bit_cast<std::int64_t>(geometry.dropped().area)});
  return values;
}

class Determinism : public testing::TestWithParam<Scene> {
 protected:
  /// Bakes with `engine` and expects the bytes of one scalar thread, and the pinned hash.
  void expect_same(Engine& engine, const Options& options) {
    ASSERT_TRUE(engine.bake(bitmap_.field(), options, geometry_));
    EXPECT_EQ(geometry_.hash(), GetParam().hash) << std::hex << "got 0x" << geometry_.hash();
    EXPECT_TRUE(flatten(geometry_) == reference_);
  }

  void expect_different(Engine& engine, const Options& options) {
    ASSERT_TRUE(engine.bake(bitmap_.field(), options, geometry_));
    EXPECT_NE(geometry_.hash(), GetParam().hash);
    EXPECT_FALSE(flatten(geometry_) == reference_);
  }

 private:
  ThreadAllowance allowance_{32};
  Bitmap bitmap_ = GetParam().make();
  std::vector<std::int64_t> reference_ =
      flatten(baked(bitmap_.field(), GetParam().options, {.threads = 1, .isa = Isa::scalar}));
  Geometry geometry_;
};

TEST_P(Determinism, AtEveryThreadCountAndOverRepeatedRuns) {
  for (const int threads : {1, 2, 3, 8, 32}) {
    SCOPED_TRACE(threads);
    Engine engine({.threads = threads});
    for (int run = 0; run < 3; ++run) expect_same(engine, GetParam().options);
    if (threads == 1 || !has_built_in_threads()) {
      EXPECT_EQ(engine.report().threads, 1);
    }
  }
}

TEST_P(Determinism, OnAJobSystem) {
  for (const auto& [claimed, started] : {std::pair{4, 4}, {8, 1}}) {
    PlainJobSystem jobs(claimed, started);
    Engine engine({.jobs = &jobs});
    for (int run = 0; run < 2; ++run) expect_same(engine, GetParam().options);
    EXPECT_LE(engine.report().threads, started);
  }
}

TEST_P(Determinism, AtEveryInstructionSet) {
  for (const Isa isa : available_isas()) {
    SCOPED_TRACE(name(isa));
    Engine engine({.isa = isa});
    expect_same(engine, GetParam().options);
    EXPECT_EQ(engine.report().isa, isa);
  }
}

TEST(Dropped, DoesNotDependOnTheTileSize) {
  const scenes::Bitmap noise = scenes::noise(200);
  const Dropped expected = baked(noise.field(), {.min_area = 40, .tile = 4096}).dropped();
  for (const int tile : {3, 8, 16}) {
    const Dropped dropped = baked(noise.field(), {.min_area = 40, .tile = tile}).dropped();
    EXPECT_TRUE(dropped.shapes == expected.shapes && dropped.area == expected.area) << tile;
  }
}

TEST_P(Determinism, TheTileSizeMattersOnlyPerTile) {
  Options options = GetParam().options;
  Engine engine({.threads = 3});
  for (const int tile : {5, 16, 63, 64, 200, 4096}) {
    SCOPED_TRACE(tile);
    options.tile = tile;
    if (options.per_tile && tile != GetParam().options.tile) {
      expect_different(engine, options);
    } else {
      expect_same(engine, options);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Pinned, Determinism, testing::ValuesIn(pinned_scenes()),
                         [](const auto& scene) { return scene.param.name; });

TEST(Threads, MoreThanTheCoresReallyTakePart) {
  if (!has_built_in_threads()) GTEST_SKIP() << "this build has no threads";
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  const int threads = std::max(32, 2 * cores);
  const ThreadAllowance allowance(threads);
  const Bitmap noise = scenes::noise(1024);
  const std::vector<std::int64_t> reference = flatten(baked(noise.field(), {}, {.threads = 1}));
  Engine engine({.threads = threads});
  Geometry geometry;
  // The system decides when a thread runs, so one bake may end before enough have had a turn.
  for (int run = 0; run < 200 && engine.report().threads <= cores; ++run) {
    ASSERT_TRUE(engine.bake(noise.field(), {.tile = 16}, geometry));
    ASSERT_TRUE(flatten(geometry) == reference);
  }
  EXPECT_GT(engine.report().threads, cores);
}

TEST(InstructionSets, TheDefaultIsTheWidestThatTheCpuHas) {
#if defined(__x86_64__)
  const Isa widest = __builtin_cpu_supports("avx512bw") ? Isa::avx512
                     : __builtin_cpu_supports("avx2")   ? Isa::avx2
                                                        : Isa::sse2;
#elif defined(__aarch64__)
  const Isa widest = Isa::neon;
#else
  const Isa widest = Isa::scalar;
#endif
  Engine engine;
  Geometry geometry;
  ASSERT_TRUE(engine.bake(scenes::sprite(1).field(), {}, geometry));
  EXPECT_EQ(engine.report().isa, widest);
}

}  // namespace
}  // namespace isohull::test
