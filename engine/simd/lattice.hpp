// What the generators' kernels work on. They compute values at every fourth pixel, and interpolate the rest.
#pragma once

#include <cstddef>
#include <cstdint>

namespace isohull::detail {

inline constexpr int lattice_step = 4;
/// Samples are made in blocks of this many lattice cells a side.
inline constexpr std::size_t block_cells = 32;
inline constexpr std::size_t block_side = block_cells * lattice_step;
/// In values of 32 bits.
inline constexpr std::size_t widest_register = 16;

/// A sample is `first_solid_sample` plus its depth in these units, so it shades the 2 px on each side of a
/// surface and compresses well beyond.
inline constexpr int depth_per_pixel = 64;
inline constexpr int first_solid_sample = 128;

/// The shape of an array with a value for each point, row by row. Rows have room for whole registers, unless
/// they are one value longer than a multiple of `widest_register`.
struct Lattice {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::size_t stride = 0;
};

/// Places in a pattern count its cells, with this many bits of fraction.
inline constexpr int noise_cell_bits = 20;
inline constexpr std::int32_t noise_cell = 1 << noise_cell_bits;
/// Offsets in px, weights and the place within a cell of noise have this many.
inline constexpr int fixed_bits = 12;
inline constexpr std::int32_t fixed_one = 1 << fixed_bits;

/// One octave of a pattern, as seen from some pixel.
struct Octave {
  static constexpr std::uint32_t column_key = 0x9e3779b1;
  static constexpr std::uint32_t row_key = 0x7feb352d;
  static constexpr std::uint32_t mixer = 0x85ebca6b;

  /// The pixel's cell, and its place within that.
  std::uint32_t column = 0;
  std::uint32_t row = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;
  /// From one pixel to the next; at most a quarter of a cell.
  std::int32_t per_x = 0;
  std::int32_t per_y = 0;
  std::uint32_t key = 0;
  std::int32_t weight = fixed_one;
  bool is_folded = false;  ///< Takes the noise's magnitude.
};

enum class CellValue : std::uint8_t {
  distance,  ///< To the nearest point.
  edge,      ///< How much further the next is.
  random,    ///< From `-fixed_one` to `fixed_one`, and the same wherever one point is nearest.
};

/// Cellular noise (Worley, 1996). Each cell has one point, and those of the nine cells round a place count.
struct CellPattern {
  /// Distances are in this many parts of a cell.
  static constexpr int side_bits = 13;
  static constexpr std::int32_t side = 1 << side_bits;
  static constexpr std::int32_t farthest = 3 * side;

  Octave octave;
  std::int32_t
      jitter;  ///< From 0 for points in the middles of their cells to `fixed_one` for anywhere in them.
  CellValue value;
};

/// Sums and products stop here, either way.
inline constexpr std::int32_t largest_value = (1 << 30) - 1;
/// A product that drops more bits than this must have a second side within 2 to this power.
inline constexpr int widest_product_shift = 16;
/// `mark` takes values as far as this, either way.
inline constexpr std::int32_t largest_marked = 1 << 26;

enum class Arithmetic { add, subtract, multiply, minimum, maximum, difference, both_bits, either_bits };

/// An array, or without one, the same value everywhere.
struct Operand {
  const std::int32_t* values = nullptr;
  std::int32_t constant = 0;
};

/// Either may be true although no sample makes it so.
struct Marked {
  bool has_set;
  bool has_clear;
};

}  // namespace isohull::detail
