// The rows of a PNG as it stores its pixels, but inflated, unfiltered and not interlaced.
#pragma once

#include "formats/decode/png_data.hpp"
#include "formats/decode/png_filters.hpp"
#include "formats/decode/png_header.hpp"

namespace isohull::detail {

/// Where one value of under 8 bits is in a row: its byte, and how far it is shifted up in that.
struct PackedPlace {
  PackedPlace(std::size_t index, std::size_t depth)
      : byte(index * depth / CHAR_BIT), shift(CHAR_BIT - depth - index * depth % CHAR_BIT) {}

  std::size_t byte;
  std::size_t shift;
};

inline unsigned packed_value(const std::uint8_t* row, std::size_t index, std::size_t depth) {
  const PackedPlace place(index, depth);
  return unsigned{row[place.byte]} >> place.shift & ((1U << depth) - 1);
}

struct InterlacedPass;

class PngRows {
 public:
  /// No row of an interlaced file is complete before the last pass, so such a file is held whole.
  PngRows(std::FILE* file, const PngHeader& header, Warnings& warnings);

  /// As `PngUnfilter::keep_only`. The file must not be interlaced.
  void keep_only(std::size_t byte) { unfilter_.keep_only(byte); }
  /// Valid until the next call.
  const std::uint8_t* next();

 private:
  void read_pass(const InterlacedPass& pass);

  const PngHeader& header_;
  std::size_t row_size_;
  std::size_t step_;
  PngData data_;
  PngUnfilter unfilter_;
  /// Only for an interlaced file.
  Buffer<std::uint8_t> held_;
  std::size_t next_held_ = 0;
};

}  // namespace isohull::detail
