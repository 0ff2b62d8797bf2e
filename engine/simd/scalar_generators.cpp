#include "simd/scalar_generators.hpp"

#include <algorithm>
#include <cmath>

namespace isohull::detail::scalar {
namespace {

std::uint32_t hashed(std::uint32_t key) {
  key = (key ^ key >> 15) * Octave::mixer;
  return (key ^ key >> 13) * Octave::column_key;
}

/// The height at (x, y) from a cell's corner of a slope that the key chooses.
std::int32_t corner_slope(std::uint32_t key, std::int32_t x, std::int32_t y) {
  const std::uint32_t hash = hashed(key);
  return (static_cast<std::int8_t>(hash >> 24) * x + static_cast<std::int8_t>(hash >> 16) * y) >> 5;
}

/// Blends by 3t² - 2t³, where t is `place` over `fixed_one`.
std::int32_t faded(std::int32_t from, std::int32_t to, std::int32_t place) {
  const std::int32_t share = (place * place >> fixed_bits) * (3 * fixed_one - 2 * place) >> fixed_bits;
  return from + ((to - from) * share >> fixed_bits);
}

/// The keys are those of the cell's left corners.
std::int32_t noise_in_cell(const Octave& octave, std::uint32_t upper, std::uint32_t lower,
                           std::int32_t place_x, std::int32_t place_y) {
  const std::int32_t x = (place_x & (noise_cell - 1)) >> (noise_cell_bits - fixed_bits);
  const std::int32_t y = (place_y & (noise_cell - 1)) >> (noise_cell_bits - fixed_bits);
  const auto along = [x](std::uint32_t key, std::int32_t down) {
    return faded(corner_slope(key, x, down), corner_slope(key + Octave::column_key, x - fixed_one, down), x);
  };
  const std::int32_t value = faded(along(upper, y), along(lower, y - fixed_one), y);
  return (octave.is_folded ? std::abs(value) : value) * octave.weight >> fixed_bits;
}

std::uint32_t key_of_cell(std::int32_t place, std::uint32_t first, std::uint32_t key) {
  return (static_cast<std::uint32_t>(place >> noise_cell_bits) + first) * key;
}

/// A place in a pattern, and the key of its cell.
struct Spot {
  Spot(const Octave& octave, std::int64_t right, std::int64_t down)
      : x(static_cast<std::int32_t>(octave.x + (right * octave.per_x >> fixed_bits))),
        y(static_cast<std::int32_t>(octave.y + (down * octave.per_y >> fixed_bits))),
        key(key_of_cell(x, octave.column, Octave::column_key) + key_of_cell(y, octave.row, Octave::row_key) +
            octave.key) {}

  std::int32_t x;
  std::int32_t y;
  std::uint32_t key;
};

std::int32_t cell_value_at(const CellPattern& pattern, Spot spot) {
  const auto to_point = [&](std::int32_t place, int cells, std::uint32_t hash) {
    const std::int32_t stray =
        (static_cast<std::int32_t>(hash) >> (32 - CellPattern::side_bits)) * pattern.jitter >> fixed_bits;
    const std::int32_t within = (place & (noise_cell - 1)) >> (noise_cell_bits - CellPattern::side_bits);
    return cells * CellPattern::side + CellPattern::side / 2 + stray - within;
  };
  std::int32_t nearest = INT32_MAX;
  std::int32_t next = INT32_MAX;
  std::uint32_t nearest_hash = 0;
  for (int row = -1; row <= 1; ++row) {
    for (int column = -1; column <= 1; ++column) {
      const std::uint32_t hash = hashed(spot.key + static_cast<std::uint32_t>(column) * Octave::column_key +
                                        static_cast<std::uint32_t>(row) * Octave::row_key);
      const std::int32_t x = to_point(spot.x, column, hash);
      const std::int32_t y = to_point(spot.y, row, hash << CellPattern::side_bits);
      const std::int32_t square = x * x + y * y;
      if (square < nearest) nearest_hash = hash;
      next = std::min(next, std::max(nearest, square));
      nearest = std::min(nearest, square);
    }
  }
  const auto root = [](double square) { return static_cast<std::int32_t>(std::sqrt(square)); };
  if (pattern.value == CellValue::random)
    return static_cast<std::int32_t>(hashed(nearest_hash)) >> (31 - fixed_bits);
  return pattern.value == CellValue::edge ? root(next) - root(nearest) : root(nearest);
}

std::int64_t exact_result(Arithmetic arithmetic, std::int64_t a, std::int64_t b, int shift) {
  switch (arithmetic) {
    case Arithmetic::add:
      return a + b;
    case Arithmetic::subtract:
      return a - b;
    case Arithmetic::multiply:
      return a * b >> shift;
    case Arithmetic::minimum:
      return std::min(a, b);
    case Arithmetic::maximum:
      return std::max(a, b);
    case Arithmetic::difference:
      return std::abs(a - b);
    case Arithmetic::both_bits:
      return a & b;
    case Arithmetic::either_bits:
      break;
  }
  return a | b;
}

/// Sixteen times the value at a sample of the block.
std::int32_t interpolated(const std::int32_t* values, Lattice lattice, std::size_t x, std::size_t y) {
  const auto between = [](std::int32_t from, std::int32_t to, std::size_t pixel) {
    const auto share = static_cast<std::int32_t>(pixel % lattice_step);
    return from * (lattice_step - share) + to * share;
  };
  const auto point = [&](std::size_t right, std::size_t down) {
    const std::size_t index = (y / lattice_step + down) * lattice.stride + x / lattice_step + right;
    return std::clamp(values[index], -largest_marked, largest_marked);
  };
  return between(between(point(0, 0), point(0, 1), y), between(point(1, 0), point(1, 1), y), x);
}

template <class Work>
void for_each_sample(Lattice lattice, const Work& work) {
  for (std::size_t y = 0; y < (lattice.rows - 1) * lattice_step; ++y) {
    for (std::size_t x = 0; x < (lattice.columns - 1) * lattice_step; ++x) work(x, y);
  }
}

std::size_t cell_of_sample(std::size_t x, std::size_t y) {
  return y / lattice_step * block_cells + x / lattice_step;
}
std::int32_t bit_of_sample(std::size_t x, std::size_t y) {
  return 1 << (x % lattice_step * 8 + y % lattice_step);
}

}  // namespace

void add_noise(const Octave& octave, std::uint32_t upper_key, std::uint32_t lower_key, Lattice lattice,
               std::int32_t* sums) {
  for (std::size_t row = 0; row < lattice.rows; ++row) {
    const std::int32_t y = octave.y + static_cast<std::int32_t>(row) * lattice_step * octave.per_y;
    for (std::size_t column = 0; column < lattice.columns; ++column) {
      const std::int32_t x = octave.x + static_cast<std::int32_t>(column) * lattice_step * octave.per_x;
      const std::uint32_t left = key_of_cell(x, octave.column, Octave::column_key);
      sums[row * lattice.stride + column] += noise_in_cell(octave, left + upper_key, left + lower_key, x, y);
    }
  }
}

void add_noise_at(const Octave& octave, const std::int32_t* right, const std::int32_t* down,
                  std::size_t count, std::int32_t* sums) {
  for (std::size_t i = 0; i < count; ++i) {
    const Spot spot(octave, right[i], down[i]);
    sums[i] += noise_in_cell(octave, spot.key, spot.key + Octave::row_key, spot.x, spot.y);
  }
}

void find_cells(const CellPattern& pattern, const std::int32_t* right, const std::int32_t* down,
                std::size_t count, std::int32_t* out) {
  for (std::size_t i = 0; i < count; ++i)
    out[i] = cell_value_at(pattern, Spot(pattern.octave, right[i], down[i]));
}

void combine(Arithmetic arithmetic, Operand a, Operand b, int shift, std::size_t count, std::int32_t* out) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t exact = exact_result(arithmetic, a.values != nullptr ? a.values[i] : a.constant,
                                            b.values != nullptr ? b.values[i] : b.constant, shift);
    out[i] = static_cast<std::int32_t>(std::clamp<std::int64_t>(exact, -largest_value, largest_value));
  }
}

void shade(const std::int32_t* depths, Lattice lattice, std::uint8_t* block) {
  for_each_sample(lattice, [&](std::size_t x, std::size_t y) {
    const std::int32_t sample = (interpolated(depths, lattice, x, y) >> 4) + first_solid_sample;
    block[y * block_side + x] = static_cast<std::uint8_t>(std::clamp(sample, 0, int{UINT8_MAX}));
  });
}

Marked mark(const std::int32_t* values, Lattice lattice, std::int32_t level, bool is_inverted,
            std::int32_t* cells) {
  Marked found{false, false};
  std::fill_n(cells, (lattice.rows - 1) * block_cells, 0);
  for_each_sample(lattice, [&](std::size_t x, std::size_t y) {
    const bool is_set = (interpolated(values, lattice, x, y) > level) != is_inverted;
    if (is_set) cells[cell_of_sample(x, y)] |= bit_of_sample(x, y);
    found = {found.has_set || is_set, found.has_clear || !is_set};
  });
  return found;
}

void paint(const std::int32_t* cells, Lattice lattice, std::uint8_t value, std::uint8_t* block) {
  for_each_sample(lattice, [&](std::size_t x, std::size_t y) {
    if ((cells[cell_of_sample(x, y)] & bit_of_sample(x, y)) != 0) block[y * block_side + x] = value;
  });
}

}  // namespace isohull::detail::scalar
