// Classifying: one bit for each sample of a tile, set where it is solid.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>

#include "geometry/buffer.hpp"
#include "isohull/field.hpp"
#include "simd/kernels.hpp"
#include "trace/tile_grid.hpp"

namespace isohull {

/// Samples greater than `level` are solid, or with `invert`, samples less than it.
struct SolidRule {
  double level;
  bool invert;
};

/// Bits of a cell's marching-squares case.
enum Corner : unsigned { top_left = 1, top_right = 2, bottom_left = 4, bottom_right = 8, all_corners = 15 };

/// Samples and cells are named by a bit index; a cell has that of its top left sample. Each row starts with
/// a word of zeros, which stands for the empty outside on both sides of the field.
class BitPlane {
 public:
  void classify(const Kernels& kernels, const Field& field, SolidRule rule, CellRect cells);

  const CellRect& cells() const { return cells_; }
  const std::uint64_t* words() const { return words_.data(); }
  std::size_t words_per_row() const { return words_per_row_; }
  std::size_t bits_per_row() const { return 64 * words_per_row_; }
  std::size_t cell_rows() const { return static_cast<std::size_t>(cells_.bottom - cells_.top); }

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - cells_.top) * bits_per_row() +
           static_cast<std::size_t>(64 + x - first_column_);
  }
  /// Indices fit 32 bits, in which division is quicker.
  std::size_t row_of(std::size_t index) const {
    return static_cast<std::uint32_t>(index) / static_cast<std::uint32_t>(bits_per_row());
  }
  int x_of(std::size_t index) const {
    return static_cast<int>(index - row_of(index) * bits_per_row()) - 64 + first_column_;
  }
  int y_of(std::size_t index) const { return static_cast<int>(row_of(index)) + cells_.top; }

  bool is_solid(std::size_t sample) const { return (words()[sample / 64] >> sample % 64 & 1) != 0; }
  unsigned corners(std::size_t cell) const { return corners(words(), words() + words_per_row_, cell); }

  /// For a loop that keeps the two pointers in registers. `row_below` is `plane` plus one row.
  static unsigned corners(const std::uint64_t* plane, const std::uint64_t* row_below, std::size_t cell) {
    return (bits_from(plane, cell) & 3) + (bits_from(row_below, cell) & 3) * 4;
  }

  /// The nearest cell of the tile to the left of `cell` whose bottom edge the outline crosses. `cell` may be
  /// one past the end of its row.
  std::optional<std::size_t> crossing_left_of(std::size_t cell, std::size_t row) const;

 private:
  /// At least 24 bits, starting at `index`.
  static std::uint32_t bits_from(const std::uint64_t* plane, std::size_t index) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const unsigned char*>(plane) + index / 8, sizeof(bits));
    return bits >> index % 8;
  }

  template <class T>
  void classify_as(const Kernels& kernels, const Field& field, SolidRule rule);

  CellRect cells_{};
  int first_column_ = 0;
  std::size_t words_per_row_ = 0;
  Buffer<std::uint64_t> words_;
  Buffer<unsigned char> gathered_row_;
};

}  // namespace isohull
