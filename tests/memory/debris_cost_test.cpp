// What carving and cutting cost, counted as the memory that they ask for.
#include <gtest/gtest.h>

#include "live.hpp"
#include "memory/failing_allocator.hpp"

namespace isohull::test {
namespace {

/// A square of solid tiles with a margin of one tile, which floats.
World world_of_square(int tiles) {
  const Rect bounds{0, 0, 128 * (tiles + 2), 128 * (tiles + 2)};
  World world = *World::blank({bounds, {.pixels_per_meter = 32}});
  std::vector<PlacedTile> solid;
  solid.reserve(static_cast<std::size_t>(tiles) * static_cast<std::size_t>(tiles));
  for (int index = 0; index < tiles * tiles; ++index)
    solid.push_back({{1 + index % tiles, 1 + index / tiles}, Tile(255)});
  EXPECT_TRUE(world.load(bounds) && world.set_tiles(solid));
  return world;
}

template <class Work>
std::size_t bytes_for(const Work& work) {
  const std::size_t before = bytes_allocated();
  work();
  return bytes_allocated() - before;
}

struct Costs {
  explicit Costs(int tiles) {
    Engine engine({.threads = 1});
    World world = world_of_square(tiles);
    Changes changes;
    EXPECT_TRUE(world.commit(engine, changes));
    const auto blast = [&](double x) {
      const Snapshot before = world.snapshot();
      EXPECT_TRUE(world.edit(scenes::crater({x, 128}, 20)) && world.cut_severed(engine, before) &&
                  world.commit(engine, changes));
    };
    blast(190);  // The engine gets its scratch memory.
    crater = bytes_for([&] { blast(450); });

    const Debris piece = world.cut_islands(engine, Rect{500, 500, 1, 1}, {false, false, false, false})->at(0);
    nick = bytes_for([&] {
      EXPECT_EQ(piece.carve(engine, scenes::crater({700, 128}, 20))->parts.size(), 1U);
    });
    const Edit saw = Edit::carve(Brush::capsule({120, 420}, {135, 400}, 2));
    const Debris notched = piece.carve(engine, saw)->parts.at(0);
    chip = bytes_for([&] {
      EXPECT_EQ(notched.carve(engine, Edit::carve(Brush::capsule({120, 380}, {135, 400}, 2)))->parts.size(),
                2U);
    });
  }

  std::size_t crater = 0;
  std::size_t nick = 0;
  std::size_t chip = 0;
};

TEST(Cost, OfANickOrACraterDoesNotGrowWithTheGround) {
  const Costs small(8);
  const Costs large(32);  // 4,096 px
  EXPECT_LT(large.nick, 2 * large.crater);
  EXPECT_LT(10 * large.crater, 11 * small.crater);
  // With 16 times the area, a piece has only longer lists of its rows of tiles to copy.
  EXPECT_LT(4 * large.nick, 5 * small.nick);
  EXPECT_LT(10 * large.chip, 11 * small.chip);
}

}  // namespace
}  // namespace isohull::test
