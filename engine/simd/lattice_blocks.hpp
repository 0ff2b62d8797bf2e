// Cuts an area into the blocks that generators make samples in.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "simd/kernels.hpp"

namespace isohull::detail {

/// The samples of a block, from the lattice point at or before its corner.
using BlockBytes = std::array<std::uint8_t, block_side * block_side>;

constexpr std::size_t whole_registers(std::size_t count) {
  return (count + widest_register - 1) / widest_register * widest_register;
}

/// Calls `work(block, first)`, where `first` is the index of the block's first sample among the area's.
template <class Work>
void for_each_block(Rect area, const Work& work) {
  const auto block_end = [](int start) { return (start & -lattice_step) + int{block_side}; };
  const int right = area.x + area.width;
  const int bottom = area.y + area.height;
  for (int y = area.y; y < bottom; y = block_end(y)) {
    for (int x = area.x; x < right; x = block_end(x)) {
      work(Rect{x, y, std::min(block_end(x), right) - x, std::min(block_end(y), bottom) - y},
           std::ptrdiff_t{y - area.y} * area.width + (x - area.x));
    }
  }
}

/// The points round a block's samples.
inline Lattice lattice_of(Rect block) {
  const auto points = [](int start, int length) {
    return static_cast<std::size_t>((start & (lattice_step - 1)) + length + lattice_step - 1) / lattice_step +
           1;
  };
  const std::size_t columns = points(block.x, block.width);
  return {columns, points(block.y, block.height), whole_registers(columns)};
}

inline void fill_block(Rect block, std::uint8_t value, std::uint8_t* out, std::ptrdiff_t stride) {
  if (stride == block.width) {
    std::fill_n(out, stride * block.height, value);
    return;
  }
  for (int y = 0; y < block.height; ++y) std::fill_n(out + y * stride, block.width, value);
}

inline void copy_block(Rect block, const BlockBytes& bytes, std::uint8_t* out, std::ptrdiff_t stride) {
  constexpr std::ptrdiff_t side = block_side;
  const std::uint8_t* const first =
      bytes.data() + (block.y & (lattice_step - 1)) * side + (block.x & (lattice_step - 1));
  if (stride == side && block.width == side) {
    std::copy_n(first, side * block.height, out);
    return;
  }
  for (int y = 0; y < block.height; ++y) std::copy_n(first + y * side, block.width, out + y * stride);
}

}  // namespace isohull::detail
