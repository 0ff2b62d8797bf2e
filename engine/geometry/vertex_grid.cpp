#include "geometry/vertex_grid.hpp"

#include <bit>
#include <limits>
#include <stdexcept>

#include "geometry/prefetch.hpp"

namespace isohull::detail {
namespace {

/// Cells are over twice the spacing, so that most segments touch at most two in each direction, unless that
/// makes more cells than are cheap to clear: one for each 64 px square, but always just a few for each
/// vertex.
CellLayout choose_cells(const Box& area, std::size_t vertex_count, std::int64_t spacing) {
  constexpr std::size_t quicker_unsorted = 48;
  if (vertex_count <= quicker_unsorted) return {area, CellLayout::whole_shift, 1};
  constexpr std::uint64_t most_cells = 1 << 30;
  constexpr std::uint64_t fewest_per_vertex = 2;
  constexpr std::uint64_t most_per_vertex = 16;
  const std::uint64_t affordable =
      std::clamp(CellLayout::count_cells(area, CellLayout::coarse_shift), fewest_per_vertex * vertex_count,
                 most_per_vertex * vertex_count);
  const auto shift = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(2 * spacing)));
  return {area, std::min(shift, CellLayout::whole_shift), std::min(affordable, most_cells)};
}

}  // namespace

void VertexGrid::build(const Box& area, Groups groups, std::int64_t spacing, Loop& loop) {
  std::size_t count = 0;
  for (const std::span<const Vertex> group : groups) count += group.size();
  lay_out(area, count, spacing);
  if (cell_count() == 1) {
    vertices_.clear();
    for (const std::span<const Vertex> group : groups) vertices_.append(group);
    return;
  }
  vertices_.resize(count);
  const auto itself = [](const Vertex& vertex) { return vertex; };
  if (loop.is_concurrent()) return sort_into_cells<true>(groups, loop, vertices_.data(), itself);
  sort_into_cells<false>(groups, loop, vertices_.data(), itself);
}

void VertexGrid::build_with_indices(const Box& area, std::span<const Vertex> points, std::int64_t spacing,
                                    Loop& loop) {
  lay_out(area, points.size(), spacing);
  constexpr std::size_t points_per_group = 512;
  groups_.clear();
  for (std::size_t first = 0; first < points.size(); first += points_per_group) {
    groups_.push_back(points.subspan(first, std::min(points_per_group, points.size() - first)));
  }
  indices_.resize(points.size());
  const auto index_of = [&](const Vertex& vertex) {
    return static_cast<std::uint32_t>(&vertex - points.data());
  };
  if (loop.is_concurrent()) return sort_into_cells<true>(groups_, loop, indices_.data(), index_of);
  sort_into_cells<false>(groups_, loop, indices_.data(), index_of);
}

/// Leaves the counters right for one cell that holds everything.
void VertexGrid::lay_out(const Box& area, std::size_t count, std::int64_t spacing) {
  if (count > std::numeric_limits<std::int32_t>::max()) {
    throw std::length_error("the result has more than 2^31 vertices");
  }
  static_cast<CellLayout&>(*this) = choose_cells(area, count, spacing);
  if (starts_.size() <= cell_count()) starts_ = std::vector<std::atomic<std::uint32_t>>(cell_count() + 1);
  starts_[0].store(0, std::memory_order_relaxed);
  starts_[1].store(static_cast<std::uint32_t>(count), std::memory_order_relaxed);
}

/// A counting sort. Each cell's counter goes from its size to its end, and back down to its start.
template <bool Concurrent, class Item, class ItemOf>
void VertexGrid::sort_into_cells(Groups groups, Loop& loop, Item* sorted, const ItemOf& item_of) {
  constexpr std::memory_order relaxed = std::memory_order_relaxed;
  std::atomic<std::uint32_t>* const starts = starts_.data();
  const auto add = [starts](std::size_t cell, std::uint32_t amount) {
    if constexpr (Concurrent) return starts[cell].fetch_add(amount, relaxed) + amount;
    const std::uint32_t sum = starts[cell].load(relaxed) + amount;
    starts[cell].store(sum, relaxed);
    return sum;
  };
  // The loops take copies, which cannot alias the counters.
  const CellLayout& layout = *this;
  const std::size_t cells = cell_count();
  for (std::size_t cell = 0; cell <= cells; ++cell) starts[cell].store(0, relaxed);
  loop.for_each(groups.size(), [&](std::size_t group) {
    const auto count = [layout, add](Vertex vertex) { add(layout.cell_of(vertex), 1); };
    std::ranges::for_each(groups[group], count);
  });
  std::uint32_t end = 0;
  for (std::size_t cell = 0; cell <= cells; ++cell) {
    end += starts[cell].load(relaxed);
    starts[cell].store(end, relaxed);
  }
  loop.for_each(groups.size(), [&](std::size_t group) {
    // Slots are found for a block of vertices first, so that their memory is on its way when they are filled.
    constexpr std::size_t block = 64;
    Item* slots[block];
    const auto take_slot = [layout, add, sorted](Vertex vertex) {
      Item* const slot = sorted + add(layout.cell_of(vertex), ~0U);
      prefetch(slot);
      return slot;
    };
    for (std::span<const Vertex> rest = groups[group]; !rest.empty();) {
      const std::span<const Vertex> some = rest.first(std::min(block, rest.size()));
      std::ranges::transform(some, slots, take_slot);
      for (std::size_t i = 0; i < some.size(); ++i) *slots[i] = item_of(some[i]);
      rest = rest.subspan(some.size());
    }
  });
}

}  // namespace isohull::detail
