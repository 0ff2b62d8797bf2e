#include "formats/decode/png_rows.hpp"

#include <cstring>

namespace isohull::detail {

/// One of the seven smaller pictures that make up an interlaced one.
struct InterlacedPass {
  /// The rows or the columns that it has.
  struct Lines {
    std::size_t first;
    std::size_t gap;

    std::size_t count_in(std::size_t all) const { return (all + gap - 1 - first) / gap; }
  };

  Lines columns;
  Lines rows;

  /// With the number of the filter. A pass that has no pixels has no rows.
  std::size_t stored_row_size(const PngHeader& header) const {
    const std::size_t pixels = columns.count_in(header.width);
    return pixels == 0 ? 0 : 1 + header.size_of_row(pixels);
  }
};

namespace {

constexpr auto interlaced_passes = std::to_array<InterlacedPass>({{{0, 8}, {0, 8}},
                                                                  {{4, 8}, {0, 8}},
                                                                  {{0, 4}, {4, 8}},
                                                                  {{2, 4}, {0, 4}},
                                                                  {{0, 2}, {2, 4}},
                                                                  {{1, 2}, {0, 2}},
                                                                  {{0, 1}, {1, 2}}});

std::uint64_t inflated_size(const PngHeader& header) {
  if (!header.is_interlaced) return std::uint64_t{header.height} * (1 + header.size_of_row(header.width));
  std::uint64_t size = 0;
  for (const InterlacedPass& pass : interlaced_passes)
    size += std::uint64_t{pass.rows.count_in(header.height)} * pass.stored_row_size(header);
  return size;
}

}  // namespace

PngRows::PngRows(std::FILE* file, const PngHeader& header, Warnings& warnings)
    : header_(header),
      row_size_(header.size_of_row(header.width)),
      step_(header.size_of_row(1)),
      data_(file, header.data_position, inflated_size(header), warnings),
      unfilter_(row_size_, step_) {
  if (!header.is_interlaced) return;
  held_.resize(row_size_ * header.height);
  for (const InterlacedPass& pass : interlaced_passes) read_pass(pass);
}

void PngRows::read_pass(const InterlacedPass& pass) {
  const std::size_t stored_size = pass.stored_row_size(header_);
  if (stored_size == 0) return;
  const std::size_t depth = header_.depth;
  PngUnfilter unfilter(stored_size - 1, step_);
  for (std::size_t y = pass.rows.first; y < header_.height; y += pass.rows.gap) {
    const std::uint8_t* const pixels = unfilter.restore(data_.take(stored_size));
    std::uint8_t* const row = &held_[y * row_size_];
    const bool is_new_row = pass.columns.first == 0;
    if (is_new_row) std::memset(row, 0, row_size_);
    for (std::size_t x = pass.columns.first, index = 0; x < header_.width; x += pass.columns.gap, ++index) {
      if (depth >= CHAR_BIT) {
        std::memcpy(row + x * step_, pixels + index * step_, step_);
      } else {
        const PackedPlace place(x, depth);
        row[place.byte] |= static_cast<std::uint8_t>(packed_value(pixels, index, depth) << place.shift);
      }
    }
  }
}

const std::uint8_t* PngRows::next() {
  if (header_.is_interlaced) return &held_[next_held_++ * row_size_];
  return unfilter_.restore(data_.take(1 + row_size_));
}

}  // namespace isohull::detail
