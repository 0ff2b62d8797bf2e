// Vector kernels for gradient noise and cells. scalar_generators.cpp has the same arithmetic one value at a
// time. Included by vector_kernels.cpp only.
#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace isohull::detail {
namespace {

using Hashes = Lanes<std::uint32_t>;

inline Ints hashed(Hashes key) {
  key = (key ^ (key >> 15)) * Hashes(Octave::mixer);
  return same_bits<Ints>((key ^ (key >> 13)) * Hashes(Octave::column_key));
}

/// The slope that a cell's corner has, at places that are all `x` across from it.
struct CornerSlope {
  CornerSlope(Hashes key, Ints x) {
    const Ints hash = hashed(key);
    across = (hash >> 24) * x;
    per_y = (hash << 8) >> 24;
  }
  Ints at(Ints y) const { return (across + per_y * y) >> 5; }

  Ints across;
  Ints per_y;
};

inline Ints fade(Ints place) {
  return (((place * place) >> fixed_bits) * (Ints(3 * fixed_one) - place - place)) >> fixed_bits;
}

inline Ints blended(Ints from, Ints to, Ints share) { return from + (((to - from) * share) >> fixed_bits); }
inline Ints magnitude(Ints value) { return xsimd::max(value, Ints(0) - value); }
inline Ints within_cell(Ints place) {
  return (place & Ints(noise_cell - 1)) >> (noise_cell_bits - fixed_bits);
}

inline Hashes key_of_cell(Ints place, std::uint32_t first, std::uint32_t key) {
  return (same_bits<Hashes>(place >> noise_cell_bits) + Hashes(first)) * Hashes(key);
}

/// All of a cell of noise that does not depend on y, which is most of the work.
struct NoiseColumns {
  NoiseColumns(Hashes upper, Hashes lower, Ints x)
      : upper_left(upper, x),
        upper_right(upper + Hashes(Octave::column_key), x - Ints(fixed_one)),
        lower_left(lower, x),
        lower_right(lower + Hashes(Octave::column_key), x - Ints(fixed_one)),
        share(fade(x)) {}

  void add(const Octave& octave, Ints y, Ints y_share, std::int32_t* sums) const {
    const Ints above = y - Ints(fixed_one);
    Ints value = blended(blended(upper_left.at(y), upper_right.at(y), share),
                         blended(lower_left.at(above), lower_right.at(above), share), y_share);
    if (octave.is_folded) value = magnitude(value);
    store(load<std::int32_t>(sums) + ((value * Ints(octave.weight)) >> fixed_bits), sums);
  }

  CornerSlope upper_left;
  CornerSlope upper_right;
  CornerSlope lower_left;
  CornerSlope lower_right;
  Ints share;
};

inline void add_noise(const Octave& given, std::uint32_t upper_key, std::uint32_t lower_key, Lattice lattice,
                      std::int32_t* sums) {
  const Octave octave = given;
  std::int32_t ys[block_cells + widest_register];
  std::int32_t y_shares[block_cells + widest_register];
  const auto places = [](std::int32_t start, std::int32_t per_pixel, std::size_t first) {
    return Ints(start) +
           (lane_numbers() + Ints(static_cast<std::int32_t>(first))) * Ints(lattice_step * per_pixel);
  };
  for (std::size_t row = 0; row < lattice.rows; row += Ints::size) {
    const Ints y = within_cell(places(octave.y, octave.per_y, row));
    store(y, ys + row);
    store(fade(y), y_shares + row);
  }
  const auto columns_at = [&](Ints place) {
    const Hashes left = key_of_cell(place, octave.column, Octave::column_key);
    return NoiseColumns(left + Hashes(upper_key), left + Hashes(lower_key), within_cell(place));
  };
  // A whole block has one column more than fills the registers. There the lanes take rows instead.
  if (lattice.columns % Ints::size == 1) {
    const std::size_t last = --lattice.columns;
    const NoiseColumns column =
        columns_at(Ints(octave.x + static_cast<std::int32_t>(last) * lattice_step * octave.per_x));
    std::int32_t values[block_cells + widest_register] = {};
    for (std::size_t row = 0; row < lattice.rows; row += Ints::size)
      column.add(octave, load<std::int32_t>(ys + row), load<std::int32_t>(y_shares + row), values + row);
    for (std::size_t row = 0; row < lattice.rows; ++row) sums[row * lattice.stride + last] += values[row];
  }
  for (std::size_t i = 0; i < lattice.columns; i += Ints::size) {
    const NoiseColumns columns = columns_at(places(octave.x, octave.per_x, i));
    for (std::size_t row = 0; row < lattice.rows; ++row)
      columns.add(octave, Ints(ys[row]), Ints(y_shares[row]), sums + row * lattice.stride + i);
  }
}

inline Ints place_at(const std::int32_t* offsets, std::int32_t start, std::int32_t per_pixel) {
  const Ints offset = load<std::int32_t>(offsets);
  const Ints per(per_pixel);
  // Whole pixels are added modulo 2^32, because a lane past the end of the array may hold any offset.
  const Hashes whole = same_bits<Hashes>(offset >> fixed_bits) * same_bits<Hashes>(per);
  const Ints part = ((offset & Ints(fixed_one - 1)) * per) >> fixed_bits;
  return same_bits<Ints>(same_bits<Hashes>(Ints(start) + part) + whole);
}

inline Hashes key_at(const Octave& octave, Ints across, Ints down) {
  return key_of_cell(across, octave.column, Octave::column_key) +
         key_of_cell(down, octave.row, Octave::row_key) + Hashes(octave.key);
}

inline void add_noise_at(const Octave& given, const std::int32_t* right, const std::int32_t* down,
                         std::size_t count, std::int32_t* sums) {
  const Octave octave = given;
  for (std::size_t i = 0; i < count; i += Ints::size) {
    const Ints place_x = place_at(right + i, octave.x, octave.per_x);
    const Ints place_y = place_at(down + i, octave.y, octave.per_y);
    const Hashes upper = key_at(octave, place_x, place_y);
    const Ints y = within_cell(place_y);
    NoiseColumns(upper, upper + Hashes(Octave::row_key), within_cell(place_x))
        .add(octave, y, fade(y), sums + i);
  }
}

/// Rounded down. The root of a float is out by at most 1.
inline Ints whole_root(Ints square) {
  Ints root = xsimd::to_int(xsimd::sqrt(xsimd::to_float(square))) + Ints(1);
  root += (square - root * root) >> 31;
  return root + ((square - root * root) >> 31);
}

inline void find_cells(const CellPattern& given, const std::int32_t* right, const std::int32_t* down,
                       std::size_t count, std::int32_t* out) {
  const CellPattern pattern = given;
  const Octave& octave = pattern.octave;
  constexpr int side = CellPattern::side;
  const auto to_middle = [](Ints place) {
    return Ints(side / 2) - ((place & Ints(noise_cell - 1)) >> (noise_cell_bits - CellPattern::side_bits));
  };
  const auto strayed = [&](Ints hash) {
    return ((hash >> (32 - CellPattern::side_bits)) * Ints(pattern.jitter)) >> fixed_bits;
  };
  for (std::size_t i = 0; i < count; i += Ints::size) {
    const Ints place_x = place_at(right + i, octave.x, octave.per_x);
    const Ints place_y = place_at(down + i, octave.y, octave.per_y);
    const Hashes own = key_at(octave, place_x, place_y);
    Ints nearest(INT32_MAX);
    Ints next = nearest;
    Ints nearest_hash(0);
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column) {
        const Ints hash = hashed(own + Hashes(static_cast<std::uint32_t>(column) * Octave::column_key +
                                              static_cast<std::uint32_t>(row) * Octave::row_key));
        const Ints x = to_middle(place_x) + Ints(column * side) + strayed(hash);
        const Ints y = to_middle(place_y) + Ints(row * side) + strayed(hash << CellPattern::side_bits);
        const Ints square = x * x + y * y;
        nearest_hash = xsimd::select(square < nearest, hash, nearest_hash);
        next = xsimd::min(next, xsimd::max(nearest, square));
        nearest = xsimd::min(nearest, square);
      }
    }
    Ints value = hashed(same_bits<Hashes>(nearest_hash)) >> (31 - fixed_bits);
    if (pattern.value != CellValue::random) value = whole_root(nearest);
    if (pattern.value == CellValue::edge) value = whole_root(next) - value;
    store(value, out + i);
  }
}

}  // namespace
}  // namespace isohull::detail
