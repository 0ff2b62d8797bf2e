// Stamping, welding and carving skip most of a piece. Here they meet plain versions that visit every sample.
#include <cmath>
#include <numbers>

#include "debris/blend.hpp"
#include "debris/press.hpp"
#include "debris/weld.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

using detail::Layout;
using detail::Patch;
using detail::Range;

const Anchors nothing_holds{false, false, false, false, {}, 1 << 20};

/// Of the solid samples and their border. All else must be blank.
std::vector<std::uint8_t> bytes_of_field(const Debris& debris, const Field& field) {
  const Rect used = Range::of(debris.bounds()).grown(1, 1).to_rect();
  const bool is_inverted = debris.options().invert && field.samples() == debris.samples().samples();
  Range::of(debris.frame()).for_each_tile([&](TileCoord spot) {
    if (Range::of(used).contains(Range::of(spot))) return;
    EXPECT_EQ(detail::byte_at(field, spot.column, spot.row), is_inverted ? 255 : 0);
  });
  return scenes::draw(used.width, used.height,
                      [&](int x, int y) { return detail::byte_at(field, used.x + x, used.y + y); })
      .samples;
}

Patch all_ground_of(const World& world) {
  Patch patch(Range::of(world.options().bounds), 0);
  EXPECT_TRUE(world.read(world.options().bounds, patch.samples(), patch.materials()));
  return patch;
}

/// Levels, tiles and pieces of several kinds: shaded or hard, whole or ragged, of one material or many.
class Quarry {
 public:
  explicit Quarry(int round)
      : options{.level = round % 3 == 0 ? 127.5 : 60 + round,
                .invert = round % 4 == 1,
                .tile = round % 2 == 0 ? 128 : 23,
                .pixels_per_meter = 32},
        random(static_cast<std::uint64_t>(round)),
        round_(round) {}

  /// `solidity(x, y)` is 255 for solid, whatever the options.
  template <class Solidity>
  World world_of(int side, const Solidity& solidity) const {
    const auto sample = [&](int x, int y) { return options.invert ? 255 - solidity(x, y) : solidity(x, y); };
    const auto material = [&](int x, int y) { return round_ % 3 == 1 ? 4 : (x + 2 * y) / 70; };
    return *World::from_field(scenes::draw(side, side, sample).field(), options,
                              scenes::draw(side, side, material).field());
  }

  Debris piece(Point place) {
    constexpr int side = 90;
    const scenes::Bitmap rough =
        round_ % 2 == 0 ? scenes::caves(side, random.next()) : scenes::noise(side, random.next());
    World world = world_of(side, [&](int x, int y) {
      const double from_middle = std::hypot(x - side / 2, y - side / 2);
      if (from_middle < 33) return 255;
      return from_middle < 44 ? rough.at(x, y) / 5 * 5 : 0;
    });
    Debris largest =
        std::ranges::max(*world.cut_islands(engine, {0, 0, side, side}, nothing_holds), {}, &Debris::area);
    largest.pose = {place, round_ % 5 == 0 ? std::numbers::pi / 2 * round_ : 7 * random.fraction()};
    return largest;
  }

  Options options;
  scenes::Random random;
  Engine engine;

 private:
  int round_;
};

struct PlainBlend {
  std::uint8_t sample;
  std::uint8_t material;
};

PlainBlend plain_blend(const Layout& layout, const Debris& debris, std::int64_t x, std::int64_t y) {
  const Point local = detail::DebrisFrame(debris).to_local(detail::centre_of(x, y));
  const auto snapped = [](double place) { return std::floor((place - 0.5) * 256 + 0.5) / 256; };
  const Point at{snapped(local.x), snapped(local.y)};
  double sum = 0;
  std::pair best(false, 0.0);
  std::uint8_t material = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const int column = static_cast<int>(std::floor(at.x)) + corner % 2;
    const int row = static_cast<int>(std::floor(at.y)) + corner / 2;
    const double weight = (1 - std::abs(column - at.x)) * (1 - std::abs(row - at.y));
    const bool is_inside =
        column >= 0 && row >= 0 && column < debris.samples().width() && row < debris.samples().height();
    const std::uint8_t sample =
        is_inside ? detail::byte_at(debris.samples(), column, row) : layout.emptiest();
    sum += weight * sample;
    const std::pair claim(layout.is_solid(sample), weight);
    if (weight == 0 || sample == layout.emptiest() || claim <= best) continue;
    best = claim;
    material = detail::byte_at(debris.materials(), column, row);
  }
  return {static_cast<std::uint8_t>(std::floor(sum + 0.5)), material};
}

/// All of the world as the debris alone would make it, grown to keep its number of solid samples.
Patch turned_plainly(const Layout& layout, const Debris& debris, const Patch& ground) {
  Patch turned(ground.area(), 0);
  ground.area().for_each_tile([&](TileCoord spot) {
    const std::size_t index = ground.index(spot.column, spot.row);
    const auto [sample, material] = plain_blend(layout, debris, spot.column, spot.row);
    turned.samples()[index] = sample;
    turned.materials()[index] = material;
  });
  const auto [flip, usual] = layout.solid_bytes();
  const auto own = bytes_of_field(debris, debris.samples());
  const auto missing_at = [&, flip = flip](int level) {
    std::int64_t missing = std::ranges::count_if(own, layout.solid_bytes());
    for (std::size_t index = 0; index < turned.samples().size(); ++index)
      missing -=
          (turned.samples()[index] ^ flip) > level && !layout.is_solid(ground.samples()[index]) ? 1 : 0;
    return missing;
  };
  const int lowest = (usual + 3) / 4;
  if (missing_at(usual) > 3 * (missing_at(usual) - missing_at(lowest))) return turned;
  int level = usual;
  while (level > lowest && missing_at(level) + missing_at(level - 1) > 0) --level;
  for (std::uint8_t& sample : turned.samples()) {
    const int fullness = sample ^ flip;
    const int grown =
        fullness <= level ? fullness * usual / level : 255 - (255 - fullness) * (254 - usual) / (254 - level);
    sample = static_cast<std::uint8_t>(grown ^ flip);
  }
  return turned;
}

void press_plainly(const Layout& layout, const Patch& turned, Patch& ground) {
  for (std::int64_t y = 0; y < ground.area().bottom; ++y) {
    for (std::int64_t x = 0; x < ground.area().right; ++x) {
      const std::uint8_t sample = turned.samples()[turned.index(x, y)];
      const std::uint8_t material = turned.materials()[turned.index(x, y)];
      std::uint8_t& old = ground.samples()[ground.index(x, y)];
      if (layout.rule().invert ? sample >= old : sample <= old) continue;
      if (!layout.is_solid(old)) ground.materials()[ground.index(x, y)] = material;
      old = sample;
    }
  }
}

/// It keeps a cell for every sample of the window, and spreads from every sample of the debris.
class PlainWelder {
 public:
  PlainWelder(const Layout& layout, Range window, Patch& ground)
      : layout_(layout), window_(window), ground_(ground), cells_(ground.samples().size()) {}

  /// Returns the number of samples in its bridges.
  int weld(const Patch& turned) {
    std::vector<TileCoord> queue;
    window_.for_each_tile([&](TileCoord spot) {
      if (!is_solid(spot)) return;
      if (cell(spot).piece < 0) flood(spot);
      if (root(spot) != 0 && layout_.is_solid(turned.samples()[index(spot)])) queue.push_back(spot);
    });
    const int longest = detail::longest_weld(layout_);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const TileCoord spot = queue[next];
      for (const auto& [right, down] : {std::pair(0, 1), {-1, 0}, {1, 0}, {0, -1}}) {
        const TileCoord near{spot.column + right, spot.row + down};
        if (!window_.contains(Range::of(near))) continue;
        if (cell(near).piece < 0) {
          if (cell(spot).depth == longest) continue;
          cell(near) = {cell(spot).piece, cell(spot).depth + 1, spot};
          queue.push_back(near);
        } else if (root(spot) != root(near) && cell(spot).depth + cell(near).depth <= longest) {
          joined_to_[root(near)] = root(spot);
          lay_planks(spot);
          lay_planks(near);
        }
      }
    }
    return planks_;
  }

 private:
  struct Cell {
    int piece = -1;
    int depth = 0;
    TileCoord came_from{};
  };

  std::size_t index(TileCoord spot) const { return ground_.index(spot.column, spot.row); }
  Cell& cell(TileCoord spot) { return cells_[index(spot)]; }
  int sample(TileCoord spot) const { return ground_.samples()[index(spot)]; }
  bool is_solid(TileCoord spot) const { return layout_.is_solid(sample(spot)); }
  std::size_t root(TileCoord spot) {
    auto piece = static_cast<std::size_t>(cell(spot).piece);
    while (joined_to_[piece] != piece) piece = joined_to_[piece];
    return piece;
  }

  void flood(TileCoord seed) {
    cell(seed).piece = static_cast<int>(joined_to_.size());
    joined_to_.push_back(joined_to_.size());
    for (std::vector stack{seed}; !stack.empty();) {
      const TileCoord spot = stack.back();
      stack.pop_back();
      const Range round = Range::of(spot).grown(1, 1);
      if (!window_.contains(round)) joined_to_.back() = 0;
      (round & window_).for_each_tile([&](TileCoord near) {
        if (!is_solid(near) || cell(near).piece >= 0) return;
        const int sum =
            sample(spot) + sample(near) + sample({spot.column, near.row}) + sample({near.column, spot.row});
        const bool is_diagonal = near.column != spot.column && near.row != spot.row;
        if (is_diagonal && !layout_.rule().joins_saddle(sum)) return;
        cell(near).piece = cell(seed).piece;
        stack.push_back(near);
      });
    }
  }

  std::uint8_t lay_planks(TileCoord spot) {
    if (cell(spot).depth == 0) return ground_.materials()[index(spot)];
    const std::uint8_t material = lay_planks(cell(spot).came_from);
    if (is_solid(spot)) return material;
    ++planks_;
    ground_.samples()[index(spot)] = UINT8_MAX - layout_.emptiest();
    ground_.materials()[index(spot)] = material;
    return material;
  }

  const Layout& layout_;
  Range window_;
  Patch& ground_;
  std::vector<Cell> cells_;
  std::vector<std::size_t> joined_to_{0};  ///< Piece 0 is all that reaches the border.
  int planks_ = 0;
};

TEST(PlainDebris, IsStampedAndWeldedAlike) {
  int welded = 0;
  for (int round = 0; round < 20; ++round) {
    SCOPED_TRACE(round);
    Quarry quarry(round);
    World world = quarry.world_of(150, [](int x, int y) {
      const bool is_pebble = x % 31 < 2 && y % 37 < 2;
      return is_pebble ? 255 : std::clamp(90 * (y - 122) + x, 0, 255);
    });
    const Debris debris =
        quarry.piece({30 + 80 * quarry.random.fraction(), 74 + 12 * quarry.random.fraction()});
    const Layout layout = *Layout::make(world.options());
    const Patch before = all_ground_of(world);
    Patch expected = before;
    const Patch turned = turned_plainly(layout, debris, before);
    press_plainly(layout, turned, expected);
    const int gap = detail::longest_weld(layout);
    if (PlainWelder(layout, detail::reach_of(debris).grown(gap, gap) & expected.area(), expected)
            .weld(turned) > 0)
      ++welded;

    const EditReport report = *world.stamp(debris);
    const Patch after = all_ground_of(world);
    ASSERT_TRUE(std::ranges::equal(after.samples(), expected.samples()));
    ASSERT_TRUE(std::ranges::equal(after.materials(), expected.materials()));
    Range changed;
    std::uint64_t added = 0;
    before.area().for_each_tile([&](TileCoord spot) {
      const std::size_t index = before.index(spot.column, spot.row);
      if (before.samples()[index] != after.samples()[index]) changed = changed | Range::of(spot);
      if (layout.is_solid(before.samples()[index]) != layout.is_solid(after.samples()[index])) ++added;
    });
    EXPECT_EQ(report.changed, changed.to_rect());
    EXPECT_EQ(report.added, added);
  }
  EXPECT_GE(welded, 5);
}

/// Unturned, and with its corner at (0, 0), a piece is carved as a world of its samples is.
TEST(PlainDebris, IsCarvedIntoTheIslandsOfAWorld) {
  int trimmed = 0;
  int broken = 0;
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    Quarry quarry(round);
    Debris debris = quarry.piece({});
    debris.pose = {debris.centroid(), 0};
    World world = *World::from_field(debris.samples(), quarry.options, debris.materials());
    Edit edit = scenes::random_edit(quarry.random, world.options().bounds, 80);
    edit.operation = Edit::Operation::carve;
    if (edit.brush.shape == Brush::Shape::stamp)
      edit.brush = *Brush::stamp(scenes::noise(30).field(), {-3, 20});
    const EditReport report = *world.edit(edit);
    const std::vector<Debris> expected =
        *world.cut_islands(quarry.engine, world.options().bounds, nothing_holds);

    const Breakage breakage = *debris.carve(quarry.engine, edit);
    EXPECT_EQ(breakage.report.changed, report.changed);
    EXPECT_EQ(breakage.report.removed, report.removed);
    ASSERT_EQ(breakage.parts.size(), expected.size());
    for (std::size_t part = 0; part < expected.size(); ++part) {
      const Debris& got = breakage.parts[part];
      for (const auto field : {&Debris::samples, &Debris::materials})
        ASSERT_TRUE(bytes_of_field(got, (got.*field)()) ==
                    bytes_of_field(expected[part], (expected[part].*field)()));
      EXPECT_NEAR(breakage.parts[part].pose.position.x, expected[part].pose.position.x, 1e-9);
      EXPECT_NEAR(breakage.parts[part].pose.position.y, expected[part].pose.position.y, 1e-9);
    }
    if (report.changed.width > 0) ++(expected.size() == 1 ? trimmed : broken);
  }
  EXPECT_GE(trimmed, 10);
  EXPECT_GE(broken, 10);
}

TEST(PlainDebris, IsCarvedByATurnedStampWhereverThatReaches) {
  for (int round = 0; round < 10; ++round) {
    SCOPED_TRACE(round);
    Quarry quarry(round);
    const Debris debris = quarry.piece({500, -300});
    const scenes::Bitmap image = scenes::noise(25, quarry.random.next());
    const Edit edit = Edit::carve(Brush::stamp(image.field(), {465 + 40 * quarry.random.fraction(), -320.3}));
    const Point corner = edit.brush.points[0].pixels();
    const scenes::Bitmap turned =
        scenes::draw(debris.samples().width(), debris.samples().height(), [&](int x, int y) {
          const Point at = debris.to_world(detail::centre_of(x, y));
          return detail::Blend(image.field(), {at.x - corner.x, at.y - corner.y}, 0).value();
        });
    World world = *World::from_field(debris.samples(), quarry.options, debris.materials());
    const EditReport expected = *world.edit(Edit::carve(Brush::stamp(turned.field(), {0, 0})));
    const EditReport report = debris.carve(quarry.engine, edit)->report;
    EXPECT_GT(expected.changed.width, 0);
    EXPECT_EQ(report.changed, expected.changed);
    EXPECT_EQ(report.removed, expected.removed);
  }
}

}  // namespace
}  // namespace isohull::test
