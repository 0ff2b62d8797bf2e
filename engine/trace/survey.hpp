// Reading a tile: from its samples to a list of passages, each with the vertex by which it leaves its cell.
//
// The tile is taken in strips of rows. A strip is classified into bits, its passages are listed from the
// bits, and their vertices are placed while its samples are still in cache. A strip that the outline does not
// cross costs only its reading.
#pragma once

#include <cstdint>

#include "geometry/buffer.hpp"
#include "isohull/field.hpp"
#include "simd/kernels.hpp"
#include "trace/field_part.hpp"
#include "trace/tile_grid.hpp"

namespace isohull::detail {

/// The largest tile that passages can describe, in cells.
inline constexpr int widest_tile = 16000;
inline constexpr int tallest_tile = 8000;

/// Whether a traced point is halfway between its two samples.
inline bool is_midpoint(Vertex point) { return (point.x | point.y) % (units_per_pixel / 2) == 0; }

/// What reading finds in a tile. It points into the memory of whoever read.
struct Findings {
  /// Row by row. Their rows count from the tile's first.
  std::span<const Passage> passages;
  const Vertex* exits = nullptr;
  /// Whether every exit is a midpoint, as in a black-and-white mask.
  bool is_hard_edged = true;
  int x_of_first_column = 0;

  /// Converts between the field's x and the columns of passages.
  std::uint32_t column_at(int x) const { return static_cast<std::uint32_t>(x - x_of_first_column); }
  int x_of(Passage some) const { return static_cast<int>(passage::column(some)) + x_of_first_column; }
};

/// Scratch memory, reusable from tile to tile.
class Survey {
 public:
  /// `field` must hold the samples at the corners of `cells`.
  void read(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells);

  Findings findings() const { return {passages_, exits_.data(), is_hard_edged_, first_x_ - margin}; }

 private:
  /// Each row of bits starts with a word of zeros, which stands for the outside on both sides of the field.
  static constexpr int margin = 64;

  template <class T>
  class Reader;

  int first_x_ = 0;
  bool is_hard_edged_ = true;
  Buffer<Passage> passages_;
  Buffer<Vertex> exits_;
  Buffer<std::uint64_t> bits_;
  Buffer<unsigned char> copied_samples_;
};

/// NaN outside the field.
double sample_at(const Field& field, int x, int y);

}  // namespace isohull::detail
