// Vector kernels for arithmetic on a lattice, and for the samples between its points. scalar_generators.cpp
// has the same one value at a time. Included by vector_kernels.cpp only.
#pragma once

#include "simd/noise_kernels.hpp"

namespace isohull::detail {
namespace {

inline Ints limited(Ints value, std::int32_t most) {
  return xsimd::min(xsimd::max(value, Ints(-most)), Ints(most));
}

/// The product is put together from parts, exactly but modulo 2^32. Floats only tell where it is far too
/// large.
inline Ints shifted_product(Ints a, Ints b, int shift) {
  const int first = shift < widest_product_shift ? shift : widest_product_shift;
  const Ints low_part((1 << first) - 1);
  const Ints a_low = a & low_part;
  const auto wrapped = [](Ints left, Ints right) {
    return same_bits<Hashes>(left) * same_bits<Hashes>(right);
  };
  const Hashes sum =
      wrapped(a >> first, b) + wrapped(a_low, b >> first) + (wrapped(a_low, b & low_part) >> first);
  const Ints exact = limited(same_bits<Ints>(sum), largest_value);
  if (shift > first) return exact >> (shift - first);
  const Floats rough =
      xsimd::to_float(a) * xsimd::to_float(b) * Floats(0x1p-30F / 1.5F / static_cast<float>(1 << first));
  const Ints excess = xsimd::to_int(xsimd::min(xsimd::max(rough, Floats(-1)), Floats(1)));
  return xsimd::select(excess == Ints(0), exact, excess * Ints(largest_value));
}

template <class Work>
void combine_with(Operand a, Operand b, std::size_t count, std::int32_t* out, const Work& work) {
  for (std::size_t i = 0; i < count; i += Ints::size) {
    const Ints left = a.values != nullptr ? load<std::int32_t>(a.values + i) : Ints(a.constant);
    const Ints right = b.values != nullptr ? load<std::int32_t>(b.values + i) : Ints(b.constant);
    store(work(left, right), out + i);
  }
}

inline void combine(Arithmetic arithmetic, Operand a, Operand b, int shift, std::size_t count,
                    std::int32_t* out) {
  const auto run = [&](const auto& work) { combine_with(a, b, count, out, work); };
  switch (arithmetic) {
    case Arithmetic::add:
      return run([](Ints left, Ints right) { return limited(left + right, largest_value); });
    case Arithmetic::subtract:
      return run([](Ints left, Ints right) { return limited(left - right, largest_value); });
    case Arithmetic::multiply:
      return run([shift](Ints left, Ints right) { return shifted_product(left, right, shift); });
    case Arithmetic::minimum:
      return run([](Ints left, Ints right) { return xsimd::min(left, right); });
    case Arithmetic::maximum:
      return run([](Ints left, Ints right) { return xsimd::max(left, right); });
    case Arithmetic::difference:
      return run(
          [](Ints left, Ints right) { return xsimd::min(magnitude(left - right), Ints(largest_value)); });
    case Arithmetic::both_bits:
      return run([](Ints left, Ints right) { return left & right; });
    case Arithmetic::either_bits:
      return run([](Ints left, Ints right) { return left | right; });
  }
}

inline bool are_all(Truths<std::int32_t> truths) { return lane_bits(truths) == low_bits(Ints::size); }

/// A lane holds one cell of the lattice.
struct CellCorners {
  CellCorners(const std::int32_t* points, std::size_t stride)
      : upper_left(limited(load<std::int32_t>(points), largest_marked)),
        upper_right(limited(load<std::int32_t>(points + 1), largest_marked)),
        lower_left(limited(load<std::int32_t>(points + stride), largest_marked)),
        lower_right(limited(load<std::int32_t>(points + stride + 1), largest_marked)) {}

  Ints least() const {
    return xsimd::min(xsimd::min(upper_left, upper_right), xsimd::min(lower_left, lower_right));
  }
  Ints most() const {
    return xsimd::max(xsimd::max(upper_left, upper_right), xsimd::max(lower_left, lower_right));
  }

  /// Calls `work(row, first, step)` for each row of samples, with sixteen times the first's value and its
  /// rise.
  template <class Work>
  void for_each_row(const Work& work) const {
    Ints left = upper_left << 2;
    Ints right = upper_right << 2;
    for (std::size_t row = 0; row < lattice_step; ++row) {
      work(row, left << 2, right - left);
      left += lower_left - upper_left;
      right += lower_right - upper_right;
    }
  }

  Ints upper_left;
  Ints upper_right;
  Ints lower_left;
  Ints lower_right;
};

inline std::uint8_t* samples_of_cell(std::uint8_t* block, std::size_t column, std::size_t row) {
  return block + (row * block_side + column) * lattice_step;
}

inline void shade(const std::int32_t* depths, Lattice lattice, std::uint8_t* block) {
  const auto sample = [](Ints value) {
    return xsimd::min(xsimd::max((value >> 4) + Ints(first_solid_sample), Ints(0)), Ints(UINT8_MAX));
  };
  for (std::size_t y = 0; y + 1 < lattice.rows; ++y) {
    for (std::size_t x = 0; x + 1 < lattice.columns; x += Ints::size) {
      const CellCorners corners(depths + y * lattice.stride + x, lattice.stride);
      std::uint8_t* const out = samples_of_cell(block, x, y);
      const bool is_full = are_all(corners.least() > Ints(first_solid_sample));
      if (is_full || are_all(corners.most() < Ints(-first_solid_sample))) {
        for (std::size_t row = 0; row < lattice_step; ++row)
          store(Ints(is_full ? -1 : 0), out + row * block_side);
        continue;
      }
      corners.for_each_row([&](std::size_t row, Ints first, Ints step) {
        const Ints third = first + step + step;
        store(sample(first) | sample(first + step) << 8 | sample(third) << 16 | sample(third + step) << 24,
              out + row * block_side);
      });
    }
  }
}

inline Marked mark(const std::int32_t* values, Lattice lattice, std::int32_t level, bool is_inverted,
                   std::int32_t* cells) {
  constexpr std::int32_t all_samples = 0x0f0f0f0f;
  const Ints flip(is_inverted ? all_samples : 0);
  Ints any(0);
  Ints all(all_samples);
  for (std::size_t y = 0; y + 1 < lattice.rows; ++y) {
    for (std::size_t x = 0; x + 1 < lattice.columns; x += Ints::size) {
      const CellCorners corners(values + y * lattice.stride + x, lattice.stride);
      Ints bits(0);
      if (are_all(corners.least() > Ints(level))) {
        bits = Ints(all_samples);
      } else if (!are_all(corners.most() < Ints(level + 1))) {
        corners.for_each_row([&](std::size_t row, Ints value, Ints step) {
          for (std::size_t column = 0; column < lattice_step; ++column, value += step)
            bits = xsimd::select(value > Ints(level), bits | Ints(1 << (8 * column + row)), bits);
        });
      }
      bits = bits ^ flip;
      any = any | bits;
      all = all & bits;
      store(bits, cells + y * block_cells + x);
    }
  }
  return {!are_all(any == Ints(0)), !are_all(all == Ints(all_samples))};
}

inline void paint(const std::int32_t* cells, Lattice lattice, std::uint8_t value, std::uint8_t* block) {
  constexpr std::uint32_t each_byte = 0x01010101;
  const Hashes coat(value * each_byte);
  for (std::size_t y = 0; y + 1 < lattice.rows; ++y) {
    for (std::size_t x = 0; x + 1 < lattice.columns; x += Ints::size) {
      const Ints bits = load<std::int32_t>(cells + y * block_cells + x);
      if (are_all(bits == Ints(0))) continue;
      std::uint8_t* out = samples_of_cell(block, x, y);
      for (int row = 0; row < lattice_step; ++row, out += block_side) {
        const Hashes chosen = same_bits<Hashes>(bits >> row) & Hashes(each_byte);
        const Hashes old = load<std::uint32_t>(out);
        store(old ^ ((old ^ coat) & ((chosen << 8) - chosen)), out);
      }
    }
  }
}

}  // namespace
}  // namespace isohull::detail
