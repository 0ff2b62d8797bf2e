#include "debris/harmless_carve.hpp"

#include <cstring>

#include "debris/marking.hpp"
#include "debris/tile_parts.hpp"
#include "geometry/sorting.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// A uniform tile has no rows of its own, so one is made in `room`.
const std::uint8_t* row_of(const Tile& tile, std::int64_t y, std::size_t size,
                           std::vector<std::uint8_t>& room) {
  if (const TileData* data = TileData::of(tile)) return &data->planes.samples[data->planes.index(0, y)];
  room.resize(size, tile.sample(0, 0));
  return room.data();
}

/// The box round the samples that differ. Nothing if any has become more solid.
std::optional<Range> carved_part(const Layout& layout, Range square, const Tile& old, const Tile& fresh) {
  const auto size = static_cast<std::size_t>(layout.tile_size());
  const std::uint8_t flip = layout.solid_bytes().flip;
  std::vector<std::uint8_t> old_room;
  std::vector<std::uint8_t> fresh_room;
  std::vector<std::uint8_t> differences(size);
  std::uint8_t* const columns = differences.data();
  std::uint8_t growth = 0;
  Range rows;
  for (std::int64_t y = 0; y < square.height(); ++y) {
    const std::uint8_t* const was = row_of(old, y, size, old_room);
    const std::uint8_t* const is = row_of(fresh, y, size, fresh_room);
    if (std::memcmp(was, is, size) == 0) continue;
    rows = rows | Range::at(0, y);
    for (std::size_t x = 0; x < size; ++x) {
      const std::uint8_t before = was[x] ^ flip;
      const std::uint8_t after = is[x] ^ flip;
      growth |= static_cast<std::uint8_t>(std::max(before, after) - before);
      columns[x] |= before ^ after;
    }
  }
  if (growth != 0) return std::nullopt;
  const auto [begin, end] = extent_of_nonzero(differences);
  return rows.is_empty() ? rows : moved({begin, rows.top, end, rows.bottom}, square.left, square.top);
}

/// The same for all the edited tiles. Nothing too if one has marks, or is not loaded.
std::optional<Range> carved_box(const Layout& layout, const SampleStore& samples,
                                const TilesByCoord& earlier) {
  Range all;
  for (const auto& [tile, old] : earlier) {
    const Tile* fresh = samples.find(tile);
    if (fresh == nullptr || !marks_of(old).empty() || !marks_of(*fresh).empty()) return std::nullopt;
    const std::optional<Range> part = carved_part(layout, layout.square_of(tile), old, *fresh);
    if (!part) return std::nullopt;
    all = all | *part;
  }
  return all;
}

bool has_anchors(const Layout& layout, const TileLookup& tiles, Range window, const Anchors& anchors) {
  const auto is_overlapped = [&](Rect region) { return !(Range::of(region) & window).is_empty(); };
  if (!layout.samples().contains(window) || std::ranges::any_of(anchors.regions, is_overlapped)) return true;
  if (anchors.materials.empty()) return false;
  const std::vector<std::uint8_t> materials = gather_materials(layout, tiles, window);
  return std::ranges::find_first_of(materials, anchors.materials) != materials.end();
}

/// Whether each earlier part has at most one successor.
bool has_no_split(const TileParts& before, const TileParts& now) {
  std::vector<std::uint32_t> origins;
  for (const TileParts::Run& run : now.runs) {
    const bool starts_a_part = run.part == origins.size();
    if (starts_a_part) origins.push_back(before.part_at(run.begin, run.y).value());
  }
  sort_items(origins);
  return std::ranges::adjacent_find(origins) == origins.end();
}

}  // namespace

/// The rim of the window is as it was, so whatever led through the window still does.
bool is_harmless_carve(const Kernels& kernels, const Layout& layout, const SampleStore& samples,
                       const TilesByCoord& earlier, const Anchors& anchors) {
  constexpr std::size_t most_tiles = 16;
  constexpr std::int64_t largest_window = 65'536;
  if (earlier.size() > most_tiles) return false;
  const std::optional<Range> carved = carved_box(layout, samples, earlier);
  if (!carved || carved->is_empty()) return false;
  const Range window = carved->grown(1, 1);
  if (window.count() > largest_window || !samples.are_loaded(layout.tiles_of(window))) return false;

  const TileLookup now = loaded_tiles(samples);
  const TileLookup before = [&](TileCoord tile) {
    const auto old = earlier.find(tile);
    return old != earlier.end() ? &old->second : samples.find(tile);
  };
  if ((layers_in(layout, now, window) & bit_of(Layer::marks)) != 0) return false;
  if (has_anchors(layout, before, window, anchors)) return false;
  BitPlane scratch;
  const auto parts_in = [&](const TileLookup& tiles) {
    const std::vector<std::uint8_t> values = gather_samples(layout, tiles, window);
    const Rect size = window.to_rect();
    TileParts parts;
    parts.label(kernels, layout, {values.data(), size.width, size.height}, scratch);
    return parts;
  };
  const TileParts left = parts_in(now);
  return left.parts.size() <= 1 || has_no_split(parts_in(before), left);
}

}  // namespace isohull::detail
