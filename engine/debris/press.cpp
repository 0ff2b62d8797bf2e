#include "debris/press.hpp"

#include <cmath>
#include <numeric>

#include "debris/turned_layers.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// Most rows have few samples that are neither full nor empty, so they are looked for in runs of this many.
constexpr std::size_t glance = 16;

/// Calls `visit(index)` on each sample of the row that is neither full nor empty.
template <class Visit>
void visit_shaded(std::span<const std::uint8_t> row, const Visit& visit) {
  const auto is_shaded = [](std::uint8_t sample) { return sample != 0 && sample != UINT8_MAX; };
  for (std::size_t first = 0; first < row.size(); first += glance) {
    const std::size_t end = std::min(first + glance, row.size());
    if (end - first == glance && repeat_length(&row[first], row[first], glance) == glance &&
        !is_shaded(row[first]))
      continue;
    for (std::size_t index = first; index < end; ++index) {
      if (is_shaded(row[index])) visit(index);
    }
  }
}

std::span<std::uint8_t> covered_row(TurnedDebris& turned, std::int64_t y) {
  return turned.patch.samples().subspan(turned.patch.index(turned.covered.left, y),
                                        static_cast<std::size_t>(turned.covered.width()));
}

/// How many samples of a row are full, and have no solid ground under them.
std::uint16_t count_full_in_the_open(SolidBytes is_solid, std::span<const std::uint8_t> row,
                                     const std::uint8_t* ground) {
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool is_full = (row[i] ^ is_solid.flip) == UINT8_MAX;
    const bool is_open = !is_solid(ground[i]);
    count = static_cast<std::uint16_t>(count + (is_full & is_open));
  }
  return count;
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
    if (std::optional<TurnedDebris> turned = turn_debris(layout, debris, reach & layout.square_of(tile)))
      turned_.emplace(tile, *std::move(turned));
  });
  if (!is_where_it_was_cut(debris)) make_up_for_losses(samples);
}

/// By how full the debris makes them, the samples under it that are not solid yet.
Pressing::Counts Pressing::count_room(const SampleStore& samples) {
  const SolidBytes is_solid = layout_.solid_bytes();
  Counts counts{};
  std::vector<std::uint8_t> room(static_cast<std::size_t>(layout_.tile_size()));
  for (auto& [tile, turned] : turned_) {
    const Tile* content = samples.find(tile);
    if (content == nullptr) continue;
    const Range square = layout_.square_of(tile);
    for (std::int64_t y = turned.covered.top; y < turned.covered.bottom; ++y) {
      const std::span<const std::uint8_t> row = covered_row(turned, y);
      const std::span ground = std::span(room).first(row.size());
      TileData::copy_samples(*content, turned.covered.left - square.left, y - square.top, ground);
      counts.back() += count_full_in_the_open(is_solid, row, ground.data());
      visit_shaded(row,
                   [&](std::size_t x) { counts[row[x] ^ is_solid.flip] += is_solid(ground[x]) ? 0 : 1; });
    }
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
  std::array<std::uint8_t, UINT8_MAX + 1> replacements{};
  for (int fullness = 0; fullness <= UINT8_MAX; ++fullness)
    replacements[static_cast<std::size_t>(fullness ^ flip)] =
        static_cast<std::uint8_t>(stretched(fullness) ^ flip);
  for (auto& [tile, turned] : turned_) {
    for (std::int64_t y = turned.covered.top; y < turned.covered.bottom; ++y) {
      const std::span row = covered_row(turned, y);
      visit_shaded(row, [&](std::size_t x) { row[x] = replacements[row[x]]; });
    }
  }
}

bool Pressing::covers(std::int64_t x, std::int64_t y) const {
  const auto found = turned_.find(layout_.tile_at(x, y));
  if (found == turned_.end() || !found->second.covered.contains(Range::at(x, y))) return false;
  const Patch& patch = found->second.patch;
  return layout_.solid_bytes()(patch.samples()[patch.index(x, y)]);
}

Range Pressing::press(Range square, TilePlanes& planes, EditReport& report) const {
  const auto found = turned_.find(layout_.tile_at(square.left, square.top));
  if (found == turned_.end()) return {};
  const TurnedDebris& turned = found->second;
  const Patch& patch = turned.patch;
  const Range area = turned.covered;
  std::optional<TurnedLayers> layers;
  if (TurnedLayers::matter_to(debris_, planes)) layers.emplace(layout_, debris_, area, planes);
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
