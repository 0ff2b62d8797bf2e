#include "geometry/vertex_grid.hpp"

#include <bit>
#include <limits>
#include <stdexcept>

namespace isohull {

void VertexGrid::build(const Box& area, std::span<const std::span<const Vertex>> groups, std::int64_t spacing,
                       Loop& loop) {
  std::size_t count = 0;
  for (const std::span<const Vertex> group : groups) count += group.size();
  if (count > std::numeric_limits<std::int32_t>::max()) {
    throw std::length_error("the result has more than 2^31 vertices");
  }
  area_ = area;
  choose_cell_size(count, spacing);
  vertices_.resize(count);
  if (starts_.size() <= cell_count()) starts_ = std::vector<std::atomic<std::uint32_t>>(cell_count() + 1);
  if (cell_count() == 1) {
    vertices_.clear();
    for (const std::span<const Vertex> group : groups) vertices_.append(group);
    starts_[0].store(0, std::memory_order_relaxed);
    starts_[1].store(static_cast<std::uint32_t>(count), std::memory_order_relaxed);
    return;
  }
  loop.is_concurrent() ? sort_into_cells<true>(groups, loop) : sort_into_cells<false>(groups, loop);
}

/// Cells are over twice the spacing, so that most segments touch at most two in each direction, unless that
/// makes more cells than are cheap to clear: a few for each vertex, or one for each 64 px square.
void VertexGrid::choose_cell_size(std::size_t vertex_count, std::int64_t spacing) {
  const auto width = static_cast<std::uint64_t>(area_.high.x - area_.low.x);
  const auto height = static_cast<std::uint64_t>(area_.high.y - area_.low.y);
  const auto cells = [&](unsigned shift) { return ((width >> shift) + 1) * ((height >> shift) + 1); };
  constexpr unsigned coarse_shift = 14;
  const std::uint64_t affordable =
      std::min(std::max(std::uint64_t{2} * vertex_count, cells(coarse_shift)), std::uint64_t{1} << 30);
  shift_ = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(2 * spacing)));
  constexpr std::size_t quicker_unsorted = 48;
  constexpr unsigned one_cell = 31;
  shift_ = vertex_count <= quicker_unsorted ? one_cell : std::min(shift_, one_cell);
  while (cells(shift_) > affordable) ++shift_;
  columns_ = static_cast<std::uint32_t>(width >> shift_) + 1;
  rows_ = static_cast<std::uint32_t>(height >> shift_) + 1;
}

/// A counting sort. Each cell's counter goes from its size to its end, and back down to its start.
template <bool Concurrent>
void VertexGrid::sort_into_cells(std::span<const std::span<const Vertex>> groups, Loop& loop) {
  constexpr std::memory_order relaxed = std::memory_order_relaxed;
  std::atomic<std::uint32_t>* const starts = starts_.data();
  const auto add = [starts](std::size_t cell, std::uint32_t amount) {
    if constexpr (Concurrent) return starts[cell].fetch_add(amount, relaxed) + amount;
    const std::uint32_t sum = starts[cell].load(relaxed) + amount;
    starts[cell].store(sum, relaxed);
    return sum;
  };
  const std::size_t cells = cell_count();
  for (std::size_t cell = 0; cell <= cells; ++cell) starts[cell].store(0, relaxed);
  loop.for_each(groups.size(), [&](std::size_t group) {
    for (const Vertex vertex : groups[group]) add(cell_of(vertex), 1);
  });
  std::uint32_t end = 0;
  for (std::size_t cell = 0; cell <= cells; ++cell) {
    end += starts[cell].load(relaxed);
    starts[cell].store(end, relaxed);
  }
  loop.for_each(groups.size(), [&](std::size_t group) {
    for (const Vertex vertex : groups[group]) vertices_[add(cell_of(vertex), ~0U)] = vertex;
  });
}

VertexGrid::Cells VertexGrid::narrowed_to_row(Vertex from, Vertex to, std::int64_t reach, Cells cells,
                                              std::uint32_t row) const {
  const double slope = static_cast<double>(to.x - from.x) / (to.y - from.y);
  const auto x_at = [&](std::int64_t y) {
    const std::int64_t within = std::clamp<std::int64_t>(y, std::min(from.y, to.y), std::max(from.y, to.y));
    return from.x + static_cast<std::int64_t>(slope * static_cast<double>(within - from.y));
  };
  const std::int64_t upper = x_at(area_.low.y + (std::int64_t{row} << shift_) - reach);
  const std::int64_t lower = x_at(area_.low.y + (std::int64_t{row + 1} << shift_) + reach);
  constexpr std::int64_t rounding = 2;
  cells.left = column_of(std::min(upper, lower) - reach - rounding);
  cells.right = column_of(std::max(upper, lower) + reach + rounding);
  return cells;
}

}  // namespace isohull
