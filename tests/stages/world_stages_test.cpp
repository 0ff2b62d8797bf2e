// The parts of a live world, each called by itself.
#include <map>

#include "edit/coverage.hpp"
#include "geos.hpp"
#include "shapes/borders.hpp"
#include "stages/outlines.hpp"
#include "tiles/plane_codec.hpp"
#include "tiles/sparse_grid.hpp"

namespace isohull::test {

using namespace detail;

namespace {

using DenseGrid = std::map<std::pair<int, int>, int>;

DenseGrid visited(const SparseGrid<int>& grid, Range tiles) {
  DenseGrid values;
  grid.visit(tiles, [&](Range range, int value) {
    range.for_each_tile([&](TileCoord tile) {
      EXPECT_EQ(grid[tile], value);
      EXPECT_TRUE(values.insert({{tile.column, tile.row}, value}).second);
    });
  });
  return values;
}

TEST(SparseGrid, ForksKeepTheValuesTheyHad) {
  constexpr Range tiles{-5, 3, 8, 12};
  scenes::Random random(1);
  SparseGrid<int> grid(tiles);
  DenseGrid expected;
  tiles.for_each_tile([&](TileCoord tile) { expected[{tile.column, tile.row}] = 0; });
  std::vector<std::pair<SparseGrid<int>, DenseGrid>> forks;
  for (int step = 1; step <= 600; ++step) {
    const TileCoord tile{random.between(-5, 7), random.between(3, 11)};
    const int value = random.between(0, 1);
    grid.set(tile, value);
    expected[{tile.column, tile.row}] = value;
    if (step % 50 == 0) forks.emplace_back(grid.fork(), expected);
  }
  for (const auto& [fork, values] : forks) EXPECT_EQ(visited(fork, tiles), values);
}

TEST(SparseGrid, JoinsEqualTilesAgain) {
  constexpr Range tiles{0, 0, 16, 16};
  SparseGrid<int> grid(tiles);
  tiles.for_each_tile([&](TileCoord tile) { grid.set(tile, 7); });
  int ranges = 0;
  grid.visit(tiles, [&](Range, int) { ++ranges; });
  EXPECT_EQ(ranges, 1);
}

/// Checks every sample near a brush against its depth inside the shape, in px.
void expect_coverage(const Brush& brush, const std::function<double(Point)>& depth_at) {
  const Coverage coverage(brush);
  const Range area = coverage.reach().grown(2, 2);
  std::vector<std::uint8_t> values(static_cast<std::size_t>(area.count()));
  coverage.fill(area, values.data(), static_cast<std::size_t>(area.width()));
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left; x < area.right; ++x) {
      const int value = values[static_cast<std::size_t>((y - area.top) * area.width() + x - area.left)];
      const double depth = depth_at({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
      ASSERT_NEAR(value, std::clamp(127.5 + 128 * depth, 0.0, 255.0), 0.51) << x << ", " << y;
      ASSERT_TRUE(value == 0 ||
                  (coverage.reach().contains(Range::at(x, y)) && coverage.may_touch(Range::at(x, y))));
    }
  }
}

TEST(Coverage, FollowsTheDistanceToEachShape) {
  const Point centre{-3.25, 7.5};
  expect_coverage(*Brush::circle(centre, 6.75),
                  [&](Point at) { return 6.75 - std::hypot(at.x - centre.x, at.y - centre.y); });
  const Points stroke{{2, 3}, {17.5, -4}};
  expect_coverage(*Brush::capsule(stroke[0], stroke[1], 2.5),
                  [&](Point at) { return 2.5 - Shape::line(stroke).distance(Shape::point(at)); });
  const Points dart{{0, 0}, {20.25, 6}, {1, 15}, {7, 6.5}};
  expect_coverage(*Brush::polygon(dart), [&](Point at) {
    const double gap = Shape::loop(dart).distance(Shape::point(at));
    return Shape::filled(dart).contains(Shape::point(at)) ? gap : -gap;
  });
}

/// At each value, the longest run of three or more: from above, then from before, then from the base.
wire::PlaneWriter plainly_written(const scenes::Bitmap& plane, std::span<const std::uint8_t> base) {
  const std::vector<std::uint8_t>& values = plane.samples;
  const auto predicted = [&](std::size_t kind, std::size_t index) -> int {
    if (kind == 3) return base.empty() ? 0 : base[index];
    const auto back = static_cast<std::size_t>(kind == 2 ? plane.width : 1);
    return index < back ? 0 : values[index - back];
  };
  wire::PlaneWriter writer;
  std::size_t literals = 0;
  const auto end_literals = [&] {
    if (literals > 0) wire::put_varint(writer.runs, (std::exchange(literals, 0) - 1) << 2);
  };
  for (std::size_t index = 0; index < values.size();) {
    std::size_t longest = 0;
    std::size_t longest_kind = 0;
    for (const std::size_t kind : {2U, 1U, 3U}) {
      std::size_t end = index;
      while (end < values.size() && values[end] == predicted(kind, end)) ++end;
      if (end - index > longest) std::tie(longest, longest_kind) = std::pair(end - index, kind);
    }
    if (longest < 3) {
      wire::put(writer.literals, values[index++]);
      ++literals;
      continue;
    }
    end_literals();
    wire::put_varint(writer.runs, (longest - 1) << 2 | longest_kind);
    index += longest;
  }
  end_literals();
  return writer;
}

TEST(PlaneWriter, WritesWhatAPlainSearchForRunsDoes) {
  scenes::Random random(24);
  const scenes::Bitmap caves = scenes::caves(200);
  for (int round = 0; round < 150; ++round) {
    const int rarity = 1 << random.between(0, 11);
    const auto sample = [&](int x, int y) {
      if (random.between(1, rarity) == 1) return random.between(0, 2);
      return round % 2 == 0 ? int{caves.at(x, y)} : y / 20;
    };
    const scenes::Bitmap plane =
        scenes::draw(random.between(1, round % 3 == 0 ? 4 : 200), random.between(1, 40), sample);
    const scenes::Bitmap base = scenes::draw(plane.width, round % 5 < 2 ? plane.height : 0, sample);
    wire::PlaneWriter writer;
    writer.add(plane.samples, static_cast<std::size_t>(plane.width), base.samples);
    const wire::PlaneWriter expected = plainly_written(plane, base.samples);
    ASSERT_TRUE(writer.runs == expected.runs && writer.literals == expected.literals) << round;
  }
}

TEST(Borders, ChangeOnlyForTheNeighbourThatCanSeeAChange) {
  constexpr int tile_size = 32;
  constexpr double ghost_distance = units_per_pixel / 2.0;
  const auto borders_of = [](const Points& ground) {
    return Borders(outlines_of({ground}), tile_size, ghost_distance);
  };
  const Borders before = borders_of({{0.5, 10}, {5, 11}, {16, 12}, {28, 11}, {32.5, 10}});
  const Borders dug_in_middle = borders_of({{0.5, 10}, {5, 11}, {16, 20}, {28, 11}, {32.5, 10}});
  const Borders dug_at_right = borders_of({{0.5, 10}, {5, 11}, {16, 12}, {28, 20}, {32.5, 10}});
  for (int rows = -1; rows <= 1; ++rows) {
    for (int columns = -1; columns <= 1; ++columns) {
      if (rows == 0 && columns == 0) continue;
      EXPECT_EQ(dug_in_middle.seen_from(columns, rows), before.seen_from(columns, rows));
      const bool is_on_right = columns == 1 && rows == 0;
      EXPECT_EQ(dug_at_right.seen_from(columns, rows) != before.seen_from(columns, rows), is_on_right);
    }
  }
}

}  // namespace
}  // namespace isohull::test
