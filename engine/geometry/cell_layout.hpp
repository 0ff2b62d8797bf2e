// Square cells over an area, and the ones that a segment comes near.
#pragma once

#include <cstdint>

#include "geometry/predicates.hpp"

namespace isohull::detail {

/// Cells are numbered row by row, so that neighbouring cells of a row are one range.
class CellLayout {
 public:
  /// Cells of 64 px.
  static constexpr unsigned coarse_shift = 14;
  /// A cell that covers any field.
  static constexpr unsigned whole_shift = 31;

  /// A range of cells, both ends included.
  struct Cells {
    std::uint32_t left;
    std::uint32_t top;
    std::uint32_t right;
    std::uint32_t bottom;
  };

  CellLayout() = default;
  /// Cells are 2^`shift` units wide, or as much wider as keeps them to `most_cells`.
  CellLayout(const Box& area, unsigned shift, std::uint64_t most_cells) : corner_(area.low), shift_(shift) {
    while (count_cells(area, shift_) > most_cells) ++shift_;
    columns_ = (static_cast<std::uint32_t>(area.high.x - area.low.x) >> shift_) + 1;
    rows_ = (static_cast<std::uint32_t>(area.high.y - area.low.y) >> shift_) + 1;
  }

  static std::uint64_t count_cells(const Box& area, unsigned shift) {
    const auto width = static_cast<std::uint64_t>(area.high.x - area.low.x);
    const auto height = static_cast<std::uint64_t>(area.high.y - area.low.y);
    return ((width >> shift) + 1) * ((height >> shift) + 1);
  }

  std::size_t cell_count() const { return std::size_t{columns_} * rows_; }
  std::uint32_t columns() const { return columns_; }
  std::uint32_t cell_at(std::uint32_t column, std::uint32_t row) const { return row * columns_ + column; }
  /// The vertex must be inside the area.
  std::uint32_t cell_of(Vertex vertex) const {
    return cell_at(static_cast<std::uint32_t>(vertex.x - corner_.x) >> shift_,
                   static_cast<std::uint32_t>(vertex.y - corner_.y) >> shift_);
  }

  /// The cells of the segment's bounding box, grown by `reach`.
  Cells cells_near(Vertex from, Vertex to, std::int64_t reach) const {
    return {column_of(std::min(from.x, to.x) - reach), row_of(std::min(from.y, to.y) - reach),
            column_of(std::max(from.x, to.x) + reach), row_of(std::max(from.y, to.y) + reach)};
  }

  /// Calls `visit(first, end)` on ranges of cells that together hold every point within `reach` of the
  /// segment. `cells` must be `cells_near` of the same.
  template <class Visit>
  void visit_rows_near(Vertex from, Vertex to, std::int64_t reach, Cells cells, const Visit& visit) const {
    if (cells.bottom - cells.top < 2) {
      // The usual case, without a branch on the number of rows: the second range may be empty.
      visit(cell_at(cells.left, cells.top), cell_at(cells.right, cells.top) + 1);
      const std::uint32_t width = (cells.bottom - cells.top) * (cells.right - cells.left + 1);
      const std::uint32_t first = cell_at(cells.left, cells.bottom);
      return visit(first, first + width);
    }
    constexpr std::uint32_t few = 3;
    const bool is_slanted =
        cells.bottom - cells.top >= few && cells.right - cells.left >= few && from.y != to.y;
    for (std::uint32_t row = cells.top; row <= cells.bottom; ++row) {
      const Cells part = is_slanted ? narrowed_to_row(from, to, reach, cells, row) : cells;
      visit(cell_at(part.left, row), cell_at(part.right, row) + 1);
    }
  }

 private:
  std::uint32_t clamped(std::int64_t offset, std::uint32_t count) const {
    return static_cast<std::uint32_t>(
        std::min<std::int64_t>(std::max<std::int64_t>(offset, 0) >> shift_, count - 1));
  }
  std::uint32_t column_of(std::int64_t x) const { return clamped(x - corner_.x, columns_); }
  std::uint32_t row_of(std::int64_t y) const { return clamped(y - corner_.y, rows_); }

  Cells narrowed_to_row(Vertex from, Vertex to, std::int64_t reach, Cells cells, std::uint32_t row) const {
    const double slope = static_cast<double>(to.x - from.x) / (to.y - from.y);
    const auto x_at = [&](std::int64_t y) {
      const std::int64_t within = std::clamp<std::int64_t>(y, std::min(from.y, to.y), std::max(from.y, to.y));
      return from.x + static_cast<std::int64_t>(slope * static_cast<double>(within - from.y));
    };
    const std::int64_t upper = x_at(corner_.y + (std::int64_t{row} << shift_) - reach);
    const std::int64_t lower = x_at(corner_.y + (std::int64_t{row + 1} << shift_) + reach);
    constexpr std::int64_t rounding = 2;
    cells.left = column_of(std::min(upper, lower) - reach - rounding);
    cells.right = column_of(std::max(upper, lower) + reach + rounding);
    return cells;
  }

  Vertex corner_{};
  unsigned shift_ = 0;
  std::uint32_t columns_ = 0;
  std::uint32_t rows_ = 0;
};

}  // namespace isohull::detail
