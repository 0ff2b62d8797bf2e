#include "debris/press.hpp"

#include <cmath>
#include <numeric>

#include "debris/blend.hpp"
#include "debris/turned_layers.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// Calls `visit(x, y, run)` on each run of equal samples that the debris covers.
template <class Visit>
void visit_equal_runs(TurnedDebris& turned, const Visit& visit) {
  const Range area = turned.covered();
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left; x < area.right;) {
      std::uint8_t* first = &turned.patch().samples()[turned.patch().index(x, y)];
      const std::span run(first, repeat_length(first, *first, static_cast<std::size_t>(area.right - x)));
      visit(x, y, run);
      x += std::ssize(run);
    }
  }
}

/// Makes the row that results, and gives the ground's empty samples the materials of those that replace them.
/// Returns how many become solid.
std::uint16_t press_row(SolidBytes is_solid, const std::uint8_t* pressed,
                        const std::uint8_t* pressed_materials, const std::uint8_t* ground,
                        std::uint8_t* materials, std::span<std::uint8_t> row) {
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = std::max<std::uint8_t>(ground[i] ^ is_solid.flip, pressed[i] ^ is_solid.flip) ^ is_solid.flip;
  std::uint16_t added = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (is_solid(ground[i]) != is_solid(row[i])) ++added;
  }
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool is_changed = row[i] != ground[i];
    const bool was_empty = !is_solid(ground[i]);
    const bool takes_it = is_changed & was_empty;
    const std::uint8_t old_material = materials[i];
    const std::uint8_t new_material = pressed_materials[i];
    materials[i] = takes_it ? new_material : old_material;
  }
  return added;
}

}  // namespace

bool is_where_it_was_cut(const Debris& debris) {
  return debris.pose.angle == 0 && debris.pose.position == DebrisData::of(debris).first_position();
}

Range reach_of(const Debris& debris) {
  const DebrisFrame frame(debris);
  Range reach;
  for (const int x : {0, debris.frame().width}) {
    for (const int y : {0, debris.frame().height}) {
      const Point corner = frame.to_world({static_cast<double>(x), static_cast<double>(y)});
      reach = reach | Range::at(static_cast<std::int64_t>(std::floor(corner.x)),
                                static_cast<std::int64_t>(std::floor(corner.y)));
    }
  }
  return reach.grown(1, 1);
}

Pressing::Pressing(const Layout& layout, SampleStore& samples, const Debris& debris)
    : layout_(layout), debris_(debris) {
  const Range reach = reach_of(debris) & layout.samples();
  require(check_tile_count(layout.tiles_of(reach)));
  layout.tiles_of(reach).for_each_tile([&](TileCoord tile) {
    require(samples.load(tile));
    TurnedDebris turned(layout, debris, reach & layout.square_of(tile));
    if (!turned.covered().is_empty()) turned_.emplace(tile, std::move(turned));
  });
  if (!is_where_it_was_cut(debris)) make_up_for_losses(samples);
}

/// By how full the debris makes them, the samples under it that are not solid yet.
Pressing::Counts Pressing::count_room(const SampleStore& samples) {
  const SolidBytes is_solid = layout_.solid_bytes();
  Counts counts{};
  std::vector<std::uint8_t> room(static_cast<std::size_t>(layout_.tile_size()));
  for (auto& entry : turned_) {
    const Tile* content = samples.find(entry.first);
    if (content == nullptr) continue;
    const Range square = layout_.square_of(entry.first);
    visit_equal_runs(entry.second, [&](std::int64_t x, std::int64_t y, std::span<const std::uint8_t> run) {
      if (run[0] == is_solid.flip) return;
      const std::span ground = std::span(room).first(run.size());
      TileData::copy_samples(*content, x - square.left, y - square.top, ground);
      counts[run[0] ^ is_solid.flip] += std::ssize(ground) - std::ranges::count_if(ground, is_solid);
    });
  }
  return counts;
}

/// It lowers the level at which the turned samples count as solid, which moves the outline out by under a
/// pixel.
void Pressing::make_up_for_losses(const SampleStore& samples) {
  constexpr int lowest_share_of_level = 4;
  // A piece that lacks more than this many times what it could gain was put into the ground on purpose.
  constexpr std::int64_t hopeless = 3;
  const Counts counts = count_room(samples);
  const int usual = layout_.solid_bytes().last_empty;
  const int lowest = (usual + lowest_share_of_level - 1) / lowest_share_of_level;
  const auto count_above = [&](int level) {
    return std::accumulate(counts.begin() + level + 1, counts.end(), std::int64_t{0});
  };
  std::int64_t missing = DebrisData::of(debris_).tiles().sums().of_all_samples().count - count_above(usual);
  if (missing > hopeless * (count_above(lowest) - count_above(usual))) return;
  int last_empty = usual;
  for (; last_empty > lowest && 2 * missing > counts[static_cast<std::size_t>(last_empty)]; --last_empty)
    missing -= counts[static_cast<std::size_t>(last_empty)];
  if (last_empty == usual) return;

  const std::uint8_t flip = layout_.emptiest();
  const auto stretched = [&](int fullness) {
    if (fullness <= last_empty) return fullness * usual / last_empty;
    return UINT8_MAX - (UINT8_MAX - fullness) * (UINT8_MAX - usual - 1) / (UINT8_MAX - last_empty - 1);
  };
  for (auto& [tile, turned] : turned_) {
    visit_equal_runs(turned, [&](std::int64_t, std::int64_t, std::span<std::uint8_t> run) {
      std::ranges::fill(run, static_cast<std::uint8_t>(stretched(run[0] ^ flip) ^ flip));
    });
  }
}

bool Pressing::covers(std::int64_t x, std::int64_t y) const {
  const auto found = turned_.find(layout_.tile_at(x, y));
  if (found == turned_.end() || !found->second.covered().contains(Range::at(x, y))) return false;
  const Patch& patch = found->second.patch();
  return layout_.solid_bytes()(patch.samples()[patch.index(x, y)]);
}

Range Pressing::press(Range square, TilePlanes& planes, EditReport& report) const {
  const auto found = turned_.find(layout_.tile_at(square.left, square.top));
  if (found == turned_.end()) return {};
  const TurnedDebris& turned = found->second;
  const Patch& patch = turned.patch();
  const Range area = turned.covered();
  std::optional<TurnedLayers> layers;
  if (TurnedLayers::matter_to(debris_, planes)) layers.emplace(layout_, debris_, planes);
  const std::span<std::uint8_t> materials = planes.every_material();
  std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width()));
  ChangedSamples changed(area);
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    const std::size_t from = patch.index(area.left, y);
    const std::size_t to = planes.index(area.left - square.left, y - square.top);
    report.added += press_row(layout_.solid_bytes(), &patch.samples()[from], &patch.materials()[from],
                              &planes.samples[to], &materials[to], row);
    if (layers) layers->press_row(area.left, y, to, row);
    changed.store_row(y, row, &planes.samples[to]);
  }
  return changed.bounds();
}

}  // namespace isohull::detail
