// The queries on shapes give the same bits on every machine, and to many threads at once.
#include <bit>
#include <thread>

#include "geometry/digest.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

constexpr int queried_side = 384;

template <class Shapes>
std::uint64_t digest_of_answers(const Shapes& shapes) {
  scenes::Random random(9);
  std::vector<std::uint64_t> words;
  for (int round = 0; round < 1000; ++round) {
    const Point from{queried_side * random.fraction(), queried_side * random.fraction()};
    const Point to{queried_side * random.fraction(), queried_side * random.fraction()};
    const double size = 20 * random.fraction();
    words.insert(words.end(), {shapes.is_inside_shapes(from), shapes.overlaps_circle(from, size),
                               shapes.overlaps_box(from, {size, 5}, to.x)});
    for (const std::optional<Hit>& found : {shapes.ray_cast(from, to), shapes.circle_cast(from, to, size),
                                            shapes.nearest_surface(from), shapes.ground_below(from)}) {
      const Hit hit = found.value_or(Hit());
      for (const double number :
           {hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.fraction, hit.distance})
        words.push_back(std::bit_cast<std::uint64_t>(number));
      words.insert(words.end(), {hit.material, hit.shape, hit.polygon});
    }
  }
  return detail::digest(0, std::as_bytes(std::span(words)));
}

/// The threads start on shapes that nobody has asked yet, so they race to build the tiles' trees.
template <class Shapes>
void expect_on_many_threads(const Shapes& shapes, std::uint64_t pinned) {
  std::array<std::uint64_t, 4> digests{};
  std::vector<std::thread> threads;
  threads.reserve(digests.size());
  for (std::uint64_t& digest : digests) threads.emplace_back([&] { digest = digest_of_answers(shapes); });
  for (std::thread& thread : threads) thread.join();
  for (const std::uint64_t digest : digests) EXPECT_EQ(digest, pinned) << std::hex << digest;
}

World queried_world(const Options& options) {
  const scenes::Bitmap layers =
      scenes::draw(queried_side, queried_side, [](int x, int y) { return (x + 3 * y) / 200; });
  World world = *World::from_field(scenes::caves(queried_side).field(), options, layers.field());
  scenes::Random random(8);
  for (int edit = 0; edit < 60; ++edit)
    EXPECT_TRUE(world.edit(scenes::random_edit(random, world.options().bounds, 50)));
  Engine engine;
  Changes changes;
  EXPECT_TRUE(world.commit(engine, changes));
  return world;
}

TEST(QueriesOnEveryMachine, AWorldGivesPinnedAnswersToManyThreads) {
  expect_on_many_threads(queried_world({.pixels_per_meter = 32}), 0x4193a94a18f76e67);
}

TEST(QueriesOnEveryMachine, SoDoesOneWithMaterialsInEachOtherStyle) {
  expect_on_many_threads(queried_world({.outline = OutlineStyle::sharp, .with_materials = true}),
                         0x39bd8b99ec7fbb16);
  expect_on_many_threads(queried_world({.outline = OutlineStyle::blocky, .with_materials = true}),
                         0xdfc093d992dd1057);
}

TEST(QueriesOnEveryMachine, SoDoesAnIndex) {
  expect_on_many_threads(*GeometryIndex::create(queried_world({}).geometry()), 0x6afe65327ebe2bd5);
}

}  // namespace
}  // namespace isohull::test
