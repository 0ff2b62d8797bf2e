#pragma once

#include <cstddef>
#include <cstdint>

namespace isohull::detail {

/// A rectangle of cells, `right` and `bottom` excluded. Cell (x, y) has samples (x, y) to (x + 1, y + 1) at
/// its corners. A field's outermost cells, at -1 and at its width or height less one, reach outside it.
struct CellRect {
  int left;
  int top;
  int right;
  int bottom;
};

/// Cuts a field's cells into tiles, numbered row by row.
class TileGrid {
 public:
  TileGrid() = default;
  TileGrid(int width, int height, int tile_width, int tile_height)
      : width_(width),
        height_(height),
        tile_width_(tile_width),
        tile_height_(tile_height),
        columns_(static_cast<std::size_t>((width + tile_width - 1) / tile_width)),
        rows_(width == 0 ? 0 : static_cast<std::size_t>((height + tile_height - 1) / tile_height)) {}

  std::size_t columns() const { return columns_; }
  std::size_t rows() const { return rows_; }
  std::size_t count() const { return columns_ * rows_; }

  CellRect cells(std::size_t tile) const {
    const std::size_t column = tile % columns_;
    const std::size_t row = tile / columns_;
    const int left = static_cast<int>(column) * tile_width_;
    const int top = static_cast<int>(row) * tile_height_;
    return {column == 0 ? -1 : left, row == 0 ? -1 : top,
            column + 1 == columns_ ? width_ : left + tile_width_,
            row + 1 == rows_ ? height_ : top + tile_height_};
  }

 private:
  int width_ = 0;
  int height_ = 0;
  int tile_width_ = 1;
  int tile_height_ = 1;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace isohull::detail
