#include "debris/tile_parts.hpp"

#include <cstring>

#include "debris/marks.hpp"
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

void TileParts::find_runs(const Kernels& kernels, const Layout& layout, const Field& samples,
                          BitPlane& scratch) {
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
}

void TileParts::leave_out_links(std::span<const std::uint8_t> marks, int row_length) {
  const std::vector<Run> whole(runs.begin(), runs.end());
  runs.clear();
  const auto is_link = [](std::uint8_t mark) { return (mark & link_mark) != 0; };
  for (const Run& run : whole) {
    const std::uint8_t* const row = marks.data() + std::ptrdiff_t{run.y} * row_length;
    const std::uint8_t* const last = row + run.end;
    for (const std::uint8_t* begin = std::find_if_not(row + run.begin, last, is_link); begin != last;) {
      const std::uint8_t* const end = std::find_if(begin, last, is_link);
      runs.push_back({run.y, static_cast<int>(begin - row), static_cast<int>(end - row), 0});
      begin = std::find_if_not(end, last, is_link);
    }
  }
}

void TileParts::read_marks(std::span<const std::uint8_t> marks, int row_length) {
  for (Part& part : parts) part.has_body = false;
  for (const Run& run : runs) {
    std::uint8_t in_any = 0;
    std::uint8_t in_all = UINT8_MAX;
    const std::uint8_t* const row = marks.data() + std::ptrdiff_t{run.y} * row_length;
    for (int x = run.begin; x < run.end; ++x) {
      in_any |= row[x];
      in_all &= row[x];
    }
    parts[run.part].has_anchor |= (in_any & anchor_mark) != 0;
    parts[run.part].has_body |= (in_all & link_mark) == 0;
  }
}

void TileParts::label(const Kernels& kernels, const Layout& layout, const Field& samples, BitPlane& scratch) {
  find_runs(kernels, layout, samples, scratch);
  join_runs(layout, samples, runs);
  number_parts();
}

void TileParts::label(const Kernels& kernels, const Layout& layout, const Tile& tile,
                      std::span<const std::uint8_t> anchor_materials, Links links, BitPlane& scratch) {
  if (const TileData* data = TileData::of(tile)) {
    const Field samples(data->planes.samples.data(), width, height, data->planes.size);
    const std::span marks = marks_of(tile);
    find_runs(kernels, layout, samples, scratch);
    if (!marks.empty() && links == Links::empty) leave_out_links(marks, data->planes.size);
    join_runs(layout, samples, runs);
    number_parts();
    if (!marks.empty()) read_marks(marks, data->planes.size);
  } else {
    runs.clear();
    if (layout.is_solid(tile.sample(0, 0))) {
      for (int y = 0; y < height; ++y) runs.push_back({y, 0, width, 0});
    }
    number_parts();
  }
  if (anchor_materials.empty()) return;
  for (const Run& run : runs) {
    bool& is_anchored = parts[run.part].has_anchor;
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

TileParts parts_of_window(const Layout& layout, Range window, std::span<const std::uint8_t> samples) {
  TileParts found;
  BitPlane scratch;
  const Rect size = window.to_rect();
  found.label(*find_kernels(Isa::automatic), layout, {samples.data(), size.width, size.height}, scratch);
  return found;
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
