// Edits take short cuts: roots in float, strips of samples, tiles changed in place, and hashes put off. Here
// they meet plain versions.
#include <cmath>

#include "edit/coverage.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

using detail::Range;

std::vector<std::uint8_t> coverage_in(const Brush& brush, Range area) {
  std::vector<std::uint8_t> values(static_cast<std::size_t>(area.count()));
  detail::Coverage(brush).fill(area, values.data(), static_cast<std::size_t>(area.width()));
  return values;
}

TEST(Painting, ShadesEveryCircleAsDoublesWould) {
  scenes::Random random(240);
  for (int round = 0; round < 600; ++round) {
    const double radius = std::ldexp(random.fraction(), random.between(-1, round % 2 == 0 ? 6 : 18));
    const Point near{2e5 * (random.fraction() - 0.5), 2e5 * (random.fraction() - 0.5)};
    const Point way =
        direction_of(round % 3 == 0 ? random.between(0, 3) * std::acos(0) : 7 * random.fraction());
    const Brush brush = *Brush::circle({near.x + way.x * radius, near.y + way.y * radius}, radius);
    const Range area = Range::at(std::lround(near.x), std::lround(near.y))
                           .grown(random.between(0, 40), random.between(0, round % 50));
    const std::vector<std::uint8_t> values = coverage_in(brush, area);
    auto value = values.begin();
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      for (std::int64_t x = area.left; x < area.right; ++x, ++value) {
        const Point gap{detail::centre_of(x, y).x - brush.point(0).x,
                        detail::centre_of(x, y).y - brush.point(0).y};
        const double depth = brush.length(0) - std::sqrt(gap.x * gap.x + gap.y * gap.y);
        ASSERT_EQ(*value, static_cast<int>(std::clamp(128 + 128 * depth, 0.0, 255.0))) << round;
      }
    }
  }
}

TEST(Painting, ChangesAndReportsWhatAPlainLoopDoes) {
  constexpr Rect bounds{0, 0, 330, 310};
  scenes::Random random(241);
  for (const int tile : {9, 23, 128, 300}) {
    scenes::Bitmap expected = scenes::caves(bounds.width);
    expected.samples.resize(std::size_t{bounds.width} * bounds.height);
    World world = *World::from_field({expected.samples.data(), bounds.width, bounds.height}, {.tile = tile});
    for (int round = 0; round < 24; ++round) {
      Edit edit = scenes::random_edit(random, bounds, round % 6 == 0 ? 600 : 70);
      edit.material = 0;
      const bool is_fill = edit.operation == Edit::Operation::fill;
      const Range area = detail::Coverage(edit.brush).reach() & Range::of(bounds);
      if (area.is_empty()) continue;
      const std::vector<std::uint8_t> covered = coverage_in(edit.brush, area);
      auto coverage = covered.begin();
      Range changed;
      std::uint64_t crossed = 0;
      area.for_each_tile([&](TileCoord spot) {
        std::uint8_t& sample =
            expected.samples[static_cast<std::size_t>(std::int64_t{spot.row} * bounds.width + spot.column)];
        const std::uint8_t old = sample;
        sample = is_fill ? std::max(old, *coverage) : std::min<std::uint8_t>(old, 255 - *coverage);
        ++coverage;
        if (sample != old) changed = changed | Range::of(spot);
        if ((sample > 127) != (old > 127)) ++crossed;
      });
      const EditReport report = *world.edit(edit);
      ASSERT_EQ(report.changed, changed.to_rect());
      ASSERT_EQ(is_fill ? report.added : report.removed[0], crossed);
    }
    std::vector<std::uint8_t> samples(expected.samples.size());
    ASSERT_TRUE(world.read(bounds, samples));
    EXPECT_TRUE(samples == expected.samples);
  }
}

/// A snapshot makes every edit copy its tiles.
TEST(Painting, InPlaceGivesWhatCopyingDoesAndLeavesCopiesAlone) {
  constexpr int side = 150;
  constexpr int tile_size = 32;
  const scenes::Bitmap map = scenes::noise(side);
  const scenes::Bitmap materials =
      scenes::draw(side, side, [](int x, int y) { return x > 80 ? y / 20 % 3 : 0; });
  const Options options{.tile = tile_size, .with_materials = true};
  World world = *World::from_field(map.field(), options, materials.field());
  World copying = *World::from_field(map.field(), options, materials.field());
  const Snapshot kept = copying.snapshot();
  Engine engine;
  Changes changes;
  Changes expected;
  scenes::Random random(242);
  for (int round = 0; round < 150; ++round) {
    const Tile copy = *world.tile({random.between(0, 4), random.between(0, 4)});
    const std::vector<std::byte> bytes = copy.encode();
    const Edit edit = scenes::random_edit(random, world.options().bounds, round % 10 == 9 ? 150 : 30);
    const EditReport report = *world.edit(edit);
    const EditReport of_copying = *copying.edit(edit);
    ASSERT_TRUE(report.changed == of_copying.changed && report.removed == of_copying.removed &&
                report.added == of_copying.added);
    ASSERT_TRUE(copy.encode() == bytes);
    if (round % 3 != 0) continue;

    // Tiles that are made afresh have no hash left over from before.
    World fresh = *World::blank(world.options());
    Range{0, 0, 5, 5}.for_each_tile([&](TileCoord tile) {
      EXPECT_TRUE(world.tile(tile)->encode() == copying.tile(tile)->encode());
      EXPECT_TRUE(fresh.set_tile(tile, *Tile::decode(world.tile(tile)->encode())));
    });
    const Rect area{random.between(0, 100), random.between(0, 100), 50, 50};
    ASSERT_EQ(world.state_hash(area), fresh.state_hash(area));
    ASSERT_EQ(world.state_hash(), fresh.state_hash());
    if (round % 15 != 0) continue;
    ASSERT_TRUE(world.commit(engine, changes) && copying.commit(engine, expected));
    ASSERT_EQ(changes.redraw, expected.redraw);
    ASSERT_TRUE(fresh.commit(engine, expected));
    ASSERT_EQ(world.geometry().hash(), fresh.geometry().hash());
  }
}

TEST(Painting, LeavesAloneTheSamplesOfACommitThatHasStarted) {
  const scenes::Bitmap map = scenes::noise(64);
  World world = *World::from_field(map.field(), {.tile = 32});
  World unedited = *World::from_field(map.field(), {.tile = 32});
  Engine engine;
  Changes changes;
  Commit commit = *world.start_commit();
  ASSERT_TRUE(world.edit(scenes::crater({10, 10}, 5)) && world.edit(scenes::crater({40, 40}, 15)));
  ASSERT_TRUE(commit.run(engine) && world.finish_commit(commit, changes) && unedited.commit(engine, changes));
  EXPECT_EQ(world.geometry().hash(), unedited.geometry().hash());
}

}  // namespace
}  // namespace isohull::test
