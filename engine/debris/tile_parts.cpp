#include "debris/tile_parts.hpp"

#include <cstring>

#include "edit/painting.hpp"

namespace isohull::detail {
namespace {

using Run = TileParts::Run;

/// Leaves in each run's `part` the index of an earlier run that it is connected to, or its own.
void join_runs(const Layout& layout, const Field& samples, std::span<Run> runs) {
  const auto root = [&](std::uint32_t run) {
    while (runs[run].part != run) run = runs[run].part = runs[runs[run].part].part;
    return run;
  };
  const auto joins_across = [&](int x, int y) {
    return layout.rule().joins_saddle(byte_at(samples, x - 1, y - 1) + byte_at(samples, x, y - 1) +
                                      byte_at(samples, x - 1, y) + byte_at(samples, x, y));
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

void TileParts::label(const Kernels& kernels, const Layout& layout, const Field& samples, BitPlane& scratch) {
  assert(samples.sample_stride() == 1);
  width = samples.width();
  height = samples.height();
  scratch.classify(kernels, layout, {0, 0, width, height},
                   static_cast<const std::uint8_t*>(samples.samples()), samples.row_stride());
  runs.clear();
  for (int y = 0; y < height; ++y) {
    Run* run = runs.room(static_cast<std::size_t>(width) / 2 + 1);
    scratch.for_each_run(y, [&](std::int64_t begin, std::int64_t end) {
      *run++ = {y, static_cast<int>(begin), static_cast<int>(end), 0};
    });
    runs.end_at(run);
  }
  join_runs(layout, samples, runs);
  number_parts();
}

void TileParts::label(const Kernels& kernels, const Layout& layout, const Tile& tile,
                      std::span<const std::uint8_t> anchor_materials, BitPlane& scratch) {
  if (const TileData* data = TileData::of(tile)) {
    label(kernels, layout, {data->planes.samples.data(), width, height, data->planes.size}, scratch);
  } else {
    runs.clear();
    if (layout.is_solid(tile.sample(0, 0))) {
      for (int y = 0; y < height; ++y) runs.push_back({y, 0, width, 0});
    }
    number_parts();
  }
  if (anchor_materials.empty()) return;
  for (const Run& run : runs) {
    bool& is_anchored = parts[run.part].has_anchor_material;
    is_anchored = is_anchored || has_any(tile, run, anchor_materials);
  }
}

void TileParts::number_parts() {
  parts.clear();
  for (Buffer<Contact>& side : contacts) side.clear();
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
