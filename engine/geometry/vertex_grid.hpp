// Finds the vertices near a segment.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/buffer.hpp"
#include "geometry/loop.hpp"
#include "geometry/predicates.hpp"

namespace isohull {

/// Vertices sorted into square cells, row by row, so that neighbouring cells of a row are one range. The
/// order inside a cell depends on thread timing; no result may depend on it.
class VertexGrid {
 public:
  /// A range of cells, both ends included.
  struct Cells {
    std::uint32_t left;
    std::uint32_t top;
    std::uint32_t right;
    std::uint32_t bottom;
  };

  /// All vertices must be inside `area`. `spacing`, the usual length of a segment, guides the cell size.
  void build(const Box& area, std::span<const std::span<const Vertex>> groups, std::int64_t spacing,
             Loop& loop);

  const Vertex* vertices() const { return vertices_.data(); }
  std::size_t cell_count() const { return std::size_t{columns_} * rows_; }
  std::uint32_t columns() const { return columns_; }
  std::uint32_t cell_at(std::uint32_t column, std::uint32_t row) const { return row * columns_ + column; }
  std::uint32_t cell_of(Vertex vertex) const {
    return cell_at(static_cast<std::uint32_t>(vertex.x - area_.low.x) >> shift_,
                   static_cast<std::uint32_t>(vertex.y - area_.low.y) >> shift_);
  }

  /// The cells of the segment's bounding box, grown by `reach`.
  Cells cells_near(Vertex from, Vertex to, std::int64_t reach) const {
    return {column_of(std::min(from.x, to.x) - reach), row_of(std::min(from.y, to.y) - reach),
            column_of(std::max(from.x, to.x) + reach), row_of(std::max(from.y, to.y) + reach)};
  }

  /// Calls `visit(begin, end)` on ranges of `vertices()` that together hold every vertex within `reach` of
  /// the segment. `cells` must be `cells_near` of the same.
  template <class Visit>
  void visit_near(Vertex from, Vertex to, std::int64_t reach, Cells cells, const Visit& visit) const {
    if (cells.bottom - cells.top < 2) {
      // The usual case, without a branch on the number of rows: the second range may be empty.
      visit(start_of(cell_at(cells.left, cells.top)), start_of(cell_at(cells.right, cells.top) + 1));
      const std::uint32_t width = (cells.bottom - cells.top) * (cells.right - cells.left + 1);
      const std::uint32_t first = cell_at(cells.left, cells.bottom);
      return visit(start_of(first), start_of(first + width));
    }
    constexpr std::uint32_t few = 3;
    const bool is_slanted =
        cells.bottom - cells.top >= few && cells.right - cells.left >= few && from.y != to.y;
    for (std::uint32_t row = cells.top; row <= cells.bottom; ++row) {
      const Cells part = is_slanted ? narrowed_to_row(from, to, reach, cells, row) : cells;
      visit(start_of(cell_at(part.left, row)), start_of(cell_at(part.right, row) + 1));
    }
  }

  std::uint32_t start_of(std::uint32_t cell) const { return starts_[cell].load(std::memory_order_relaxed); }

 private:
  std::uint32_t clamped(std::int64_t offset, std::uint32_t count) const {
    return static_cast<std::uint32_t>(
        std::min<std::int64_t>(std::max<std::int64_t>(offset, 0) >> shift_, count - 1));
  }
  std::uint32_t column_of(std::int64_t x) const { return clamped(x - area_.low.x, columns_); }
  std::uint32_t row_of(std::int64_t y) const { return clamped(y - area_.low.y, rows_); }

  void choose_cell_size(std::size_t vertex_count, std::int64_t spacing);
  template <bool Concurrent>
  void sort_into_cells(std::span<const std::span<const Vertex>> groups, Loop& loop);
  Cells narrowed_to_row(Vertex from, Vertex to, std::int64_t reach, Cells cells, std::uint32_t row) const;

  Box area_{};
  unsigned shift_ = 0;
  std::uint32_t columns_ = 0;
  std::uint32_t rows_ = 0;
  std::vector<std::atomic<std::uint32_t>> starts_;
  Buffer<Vertex> vertices_;
};

}  // namespace isohull
