// Islands are judged by a plain flood fill over all the samples.

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "determinism/engines.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using Place = std::pair<int, int>;                   ///< (y, x)
using Cells = std::map<Place, std::pair<int, int>>;  ///< Solid samples and their materials.

class FloodFill {
 public:
  explicit FloodFill(const World& world) : options_(world.options()) {
    EXPECT_TRUE(world.read(options_.bounds, samples_.samples, materials_.samples));
  }

  /// In the order of their first samples.
  std::vector<Cells> components() const {
    std::vector<Cells> all;
    Bitmap is_seen(samples_.width, samples_.height);
    for (int y = 0; y < samples_.height; ++y) {
      for (int x = 0; x < samples_.width; ++x) {
        if (is_solid(x, y) && is_seen.at(x, y) == 0) all.push_back(flood(x, y, is_seen));
      }
    }
    return all;
  }

  bool is_held(const Cells& cells, const Anchors& anchors) const {
    const Rect& world = options_.bounds;
    std::set<int> columns;
    std::set<int> rows;
    for (const auto& [place, value] : cells) {
      rows.insert(place.first - world.y);
      columns.insert(place.second - world.x);
      if (std::ranges::count(anchors.materials, value.second) > 0) return true;
    }
    return cells.size() > anchors.max_area ||
           std::max(std::ssize(rows), std::ssize(columns)) > anchors.max_side ||
           (anchors.left_edge && columns.contains(0)) ||
           (anchors.right_edge && columns.contains(world.width - 1)) ||
           (anchors.top_edge && rows.contains(0)) || (anchors.bottom_edge && rows.contains(world.height - 1));
  }

 private:
  bool is_solid(int x, int y) const {
    return x >= 0 && y >= 0 && x < samples_.width && y < samples_.height &&
           is_beyond(samples_.at(x, y), 1, false);
  }
  bool is_beyond(int sum, int count, bool or_equal) const {
    const double level = count * options_.shapes.level.value_or(0);
    return sum == level ? or_equal : (sum > level) != options_.shapes.invert;
  }

  Cells flood(int start_x, int start_y, Bitmap& is_seen) const {
    Cells cells;
    is_seen.at(start_x, start_y) = 1;
    for (std::vector<Place> stack{{start_y, start_x}}; !stack.empty();) {
      const auto [y, x] = stack.back();
      stack.pop_back();
      cells[{y + options_.bounds.y, x + options_.bounds.x}] = {samples_.at(x, y), materials_.at(x, y)};
      for (int to_y = y - 1; to_y <= y + 1; ++to_y) {
        for (int to_x = x - 1; to_x <= x + 1; ++to_x) {
          if (!is_solid(to_x, to_y) || is_seen.at(to_x, to_y) != 0) continue;
          const int sum =
              samples_.at(x, y) + samples_.at(to_x, y) + samples_.at(x, to_y) + samples_.at(to_x, to_y);
          if (to_x != x && to_y != y && !is_beyond(sum, 4, true)) continue;
          is_seen.at(to_x, to_y) = 1;
          stack.emplace_back(to_y, to_x);
        }
      }
    }
    return cells;
  }

  WorldOptions options_;
  Bitmap samples_{options_.bounds.width, options_.bounds.height};
  Bitmap materials_ = samples_;
};

Cells cells_of(const Debris& debris) {
  const Options& options = debris.geometry().options();
  const auto* samples = static_cast<const std::uint8_t*>(debris.samples().samples());
  const auto* materials = static_cast<const std::uint8_t*>(debris.materials().samples());
  Cells cells;
  for (int index = 0; index < debris.samples().width() * debris.samples().height(); ++index) {
    if (options.invert ? samples[index] >= options.level : samples[index] <= options.level) continue;
    const auto [y, x] = std::div(index, debris.samples().width());
    const Point at = debris.to_world({static_cast<double>(x), static_cast<double>(y)});
    cells[{std::lround(at.y), std::lround(at.x)}] = {samples[index], materials[index]};
  }
  return cells;
}

bool is_near(const Cells& cells, Rect area) {
  return area.width > 0 && std::ranges::any_of(cells, [&](const auto& cell) {
           const auto [y, x] = cell.first;
           return x >= area.x - 1 && x <= area.x + area.width && y >= area.y - 1 && y <= area.y + area.height;
         });
}

/// Adds up the debris of random edits, as a digest of their order, shapes and poses.
struct Demolition {
  void play(std::uint64_t seed, const EngineOptions& how) {
    scenes::Random random(seed);
    const int tile = std::array{1, 3, 8, 16, 70}[seed % 5];
    const Rect bounds{-tile, -2 * tile, random.between(20, 80), random.between(20, 50)};
    scenes::RepeatingTiles source(
        scenes::draw(64, 64, [&](int, int) { return random.between(0, 3) * 64 + random.between(0, 1) * 63; }),
        tile);
    World world = *World::from_source(
        {bounds, {.level = seed % 3 == 0 ? 127 : 127.5, .invert = seed % 4 == 0, .tile = tile}}, source);
    ASSERT_TRUE(world.load(bounds));
    Engine engine(how);
    for (int step = 0; step < 8; ++step) {
      const auto coin = [&] { return random.between(0, 1) == 1; };
      Anchors anchors{coin(), coin(), coin(), coin()};
      if (coin()) anchors.materials = {2};
      if (coin()) anchors.max_area = static_cast<std::uint64_t>(random.between(0, 200));
      if (coin()) anchors.max_side = random.between(1, 30);
      cut(world, engine, world.edit(scenes::random_edit(random, bounds, 25))->changed, anchors);
    }
    cut(world, engine, bounds, {});
  }

  void cut(World& world, Engine& engine, Rect area, const Anchors& anchors) {
    const FloodFill before(world);
    std::vector<Cells> loose;
    std::vector<Cells> staying;
    for (Cells& cells : before.components())
      (is_near(cells, area) && !before.is_held(cells, anchors) ? loose : staying).push_back(std::move(cells));

    const std::vector<Debris> debris = *world.cut_islands(engine, area, anchors);
    ASSERT_EQ(debris.size(), loose.size());
    for (std::size_t index = 0; index < loose.size(); ++index) {
      ASSERT_EQ(cells_of(debris[index]), loose[index]);
      // The outline agrees that it is one piece.
      ASSERT_EQ(std::ranges::count(debris[index].geometry().contours(), false, &Contour::hole), 1);
      trail = trail * 31 + debris[index].geometry().hash() +
              std::bit_cast<std::uint64_t>(debris[index].inertia());
    }
    ASSERT_EQ(FloodFill(world).components(), staying);
    islands += loose.size();
    if (debris.empty()) return;

    Debris moved = debris[0];
    moved.pose = {{moved.pose.position.x + 2.3, moved.pose.position.y}, static_cast<double>(islands)};
    trail = trail * 31 + moved.carve(engine, scenes::crater(moved.to_world({1, 1}), 2))->parts.size();
    ASSERT_TRUE(world.stamp(moved));
    trail = trail * 31 + world.state_hash();
  }

  std::uint64_t trail = 0;
  std::size_t islands = 0;
};

TEST(Islands, AgreeWithAFloodFillAndConserveTheSamples) {
  Demolition demolition;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    demolition.play(seed, {});
  }
  EXPECT_GT(demolition.islands, 1000U);
}

TEST(Islands, AreTheSameOnEveryMachine) {
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    Demolition demolition;
    demolition.play(104, how);
    // This one is large enough to be baked on several threads.
    World world = *World::from_field(scenes::caves(512).field());
    Engine engine(how);
    for (const Debris& debris :
         *world.cut_islands(engine, {0, 0, 512, 512}, {false, false, false, false, {}, 1 << 20}))
      demolition.trail = demolition.trail * 31 + debris.geometry().hash();
    EXPECT_EQ(demolition.trail, 0x107db77f73ffd322U) << std::hex << "got 0x" << demolition.trail;
  }
}

TEST(Breakage, IsTheSameOnEveryMachine) {
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    Engine engine(how);
    World world = *World::from_field(scenes::caves(300).field(), {.pixels_per_meter = 32});
    Debris whole = std::ranges::max(
        *world.cut_islands(engine, {0, 0, 300, 300}, {false, false, false, false}), {}, &Debris::area);
    whole.pose.angle = 0.4;
    std::uint64_t trail = 0;
    for (const Result<Breakage>& breakage :
         {whole.shatter(engine, {140, 170.5}, 20, 7), whole.slice(engine, {-90, 20}, {390, 250}),
          whole.carve(engine, Edit::carve(Brush::capsule({100, -50}, {180, 350}, 4)))}) {
      for (const Debris& part : breakage->parts) {
        for (const DebrisPolygon& polygon : part.polygons()) trail = trail * 31 + polygon.id;
        trail = trail * 31 + std::bit_cast<std::uint64_t>(part.inertia()) +
                std::bit_cast<std::uint64_t>(part.pose.position.x);
      }
    }
    EXPECT_EQ(trail, 0xe1400a0f8b46af23U) << std::hex << "got 0x" << trail;
  }
}

}  // namespace
}  // namespace isohull::test
