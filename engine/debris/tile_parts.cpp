#include "debris/tile_parts.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace isohull::detail {
namespace {

using Run = TileParts::Run;

void find_runs(const Kernels& kernels, const Layout& layout, const TilePlanes& planes,
               Buffer<std::uint64_t>& bits, TileParts& out) {
  const bool invert = layout.options().shapes.invert;
  const auto width = static_cast<std::size_t>(out.width);
  const auto height = static_cast<std::size_t>(out.height);
  const std::size_t words = (width + 63) / 64;
  bits.resize(words * height);
  kernels.uint8.classify({planes.samples.data(), planes.size, width, height, bits.data(), words},
                         static_cast<std::uint8_t>(invert ? std::ceil(layout.level()) : layout.level()),
                         invert);
  const std::uint64_t* word = bits.data();
  for (int y = 0; y < out.height; ++y) {
    Run* run = out.runs.room(width / 2 + 1);
    bool is_inside = false;
    for (int x = 0; x < out.width; x += 64, ++word) {
      for (std::uint64_t ends = *word ^ (*word << 1 | (is_inside ? 1U : 0U)); ends != 0; ends &= ends - 1) {
        const int at = x + std::countr_zero(ends);
        if (is_inside) run[-1].end = at;
        if (!is_inside) *run++ = {y, at, out.width, 0};
        is_inside = !is_inside;
      }
    }
    out.runs.end_at(run);
  }
}

/// Leaves in each run's `part` the index of an earlier run that it is connected to, or its own.
void join_runs(const Layout& layout, const Tile& tile, std::span<Run> runs) {
  const auto root = [&](std::uint32_t run) {
    while (runs[run].part != run) run = runs[run].part = runs[runs[run].part].part;
    return run;
  };
  const auto joins_across = [&](int x, int y) {
    return layout.rule().joins_saddle(tile.sample(x - 1, y - 1) + tile.sample(x, y - 1) +
                                      tile.sample(x - 1, y) + tile.sample(x, y));
  };
  std::uint32_t first_above = 0;
  for (std::uint32_t index = 0; index < runs.size(); ++index) {
    Run& run = runs[index];
    run.part = index;
    while (std::pair(runs[first_above].y, runs[first_above].end) < std::pair(run.y - 1, run.begin))
      ++first_above;
    for (std::uint32_t above = first_above; runs[above].y < run.y && runs[above].begin <= run.end; ++above) {
      if (runs[above].end == run.begin && !joins_across(run.begin, run.y)) continue;
      if (runs[above].begin == run.end && !joins_across(run.end, run.y)) continue;
      const auto [earlier, later] = std::minmax({root(above), root(index)});
      runs[later].part = earlier;
    }
  }
}

bool has_any(const Tile& tile, const Run& run, std::span<const std::uint8_t> materials) {
  const TileData* data = TileData::of(tile);
  return std::ranges::any_of(materials, [&](std::uint8_t material) {
    if (data == nullptr || data->planes.materials.empty()) return material == tile.material(0, 0);
    return std::memchr(&data->planes.materials[data->planes.index(run.begin, run.y)], material,
                       static_cast<std::size_t>(run.end - run.begin)) != nullptr;
  });
}

void extend(Buffer<TileParts::Contact>& contacts, const Run& run) {
  if (contacts.empty() || contacts.back().end != run.y) contacts.push_back({run.y, run.y, run.part});
  ++contacts.back().end;
}

}  // namespace

void TileParts::label(const Kernels& kernels, const Layout& layout, const Tile& tile,
                      std::span<const std::uint8_t> anchor_materials, Buffer<std::uint64_t>& scratch) {
  runs.clear();
  parts.clear();
  for (Buffer<Contact>& side : contacts) side.clear();
  if (const TileData* data = TileData::of(tile)) {
    find_runs(kernels, layout, data->planes, scratch, *this);
  } else if (layout.is_solid(tile.sample(0, 0))) {
    for (int y = 0; y < height; ++y) runs.push_back({y, 0, width, 0});
  }
  join_runs(layout, tile, runs);

  for (std::uint32_t index = 0; index < runs.size(); ++index) {
    Run& run = runs[index];
    if (run.part == index) {
      run.part = static_cast<std::uint32_t>(parts.size());
      parts.push_back({{run.begin, run.y, run.end, run.y}});
    } else {
      run.part = runs[run.part].part;
    }
    Part& part = parts[run.part];
    part.bounds = {std::min<std::int64_t>(part.bounds.left, run.begin), part.bounds.top,
                   std::max<std::int64_t>(part.bounds.right, run.end), run.y + 1};
    part.area += static_cast<std::uint64_t>(run.end - run.begin);
    if (!anchor_materials.empty() && !part.has_anchor_material)
      part.has_anchor_material = has_any(tile, run, anchor_materials);
    if (run.begin == 0) extend(contacts[left_side], run);
    if (run.end == width) extend(contacts[right_side], run);
    if (run.y == 0) contacts[top_side].push_back({run.begin, run.end, run.part});
    if (run.y == height - 1) contacts[bottom_side].push_back({run.begin, run.end, run.part});
  }
}

std::span<const Run> TileParts::runs_from(int y) const {
  return {std::partition_point(runs.begin(), runs.end(), [y](const Run& run) { return run.y < y; }),
          runs.end()};
}

std::optional<std::uint32_t> TileParts::part_at(int x, int y) const {
  const Run* found = std::partition_point(
      runs.begin(), runs.end(), [&](const Run& run) { return std::pair(run.y, run.end) <= std::pair(y, x); });
  if (found == runs.end() || found->y != y || found->begin > x) return std::nullopt;
  return found->part;
}

}  // namespace isohull::detail
