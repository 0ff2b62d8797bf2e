// Finds the vertices near a segment.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/buffer.hpp"
#include "geometry/cell_layout.hpp"
#include "geometry/loop.hpp"

namespace isohull::detail {

/// Vertices sorted into cells. The order inside a cell depends on thread timing; no result may depend on it.
class VertexGrid : public CellLayout {
 public:
  using Groups = std::span<const std::span<const Vertex>>;

  /// All vertices must be inside `area`. `spacing`, the usual length of a segment, guides the cell size.
  void build(const Box& area, Groups groups, std::int64_t spacing, Loop& loop);
  /// The same, but it keeps the vertices' indices in place of the vertices.
  void build_with_indices(const Box& area, std::span<const Vertex> points, std::int64_t spacing, Loop& loop);

  const Vertex* vertices() const { return vertices_.data(); }
  std::uint32_t index_in(std::uint32_t slot) const { return indices_[slot]; }
  std::uint32_t start_of(std::uint32_t cell) const { return starts_[cell].load(std::memory_order_relaxed); }

  /// Calls `visit(begin, end)` on ranges of slots that together hold every vertex within `reach` of
  /// the segment. `cells` must be `cells_near` of the same.
  template <class Visit>
  void visit_near(Vertex from, Vertex to, std::int64_t reach, Cells cells, const Visit& visit) const {
    visit_rows_near(from, to, reach, cells,
                    [&](std::uint32_t first, std::uint32_t end) { visit(start_of(first), start_of(end)); });
  }

 private:
  void lay_out(const Box& area, std::size_t count, std::int64_t spacing);
  template <bool Concurrent, class Item, class ItemOf>
  void sort_into_cells(Groups groups, Loop& loop, Item* sorted, const ItemOf& item_of);

  std::vector<std::atomic<std::uint32_t>> starts_;
  Buffer<Vertex> vertices_;
  Buffer<std::uint32_t> indices_;
  Buffer<std::span<const Vertex>> groups_;
};

}  // namespace isohull::detail
