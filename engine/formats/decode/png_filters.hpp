// Undoes PNG's filters, which store each byte as its difference from a prediction. A prediction uses only the
// same byte of other pixels, so one channel can be restored without the rest.
#pragma once

#include <optional>

#include "geometry/buffer.hpp"

namespace isohull::detail {

/// Restores the rows of one picture, or of one pass of an interlaced picture, from the top down.
class PngUnfilter {
 public:
  /// `step` is the bytes of a pixel, or 1 for smaller pixels.
  PngUnfilter(std::size_t row_size, std::size_t step);

  /// From now on, rows have only that byte of each pixel. Pixels must have 2, 3 or 4 bytes.
  void keep_only(std::size_t byte);

  /// `stored` starts with the number of its filter. The result is valid until the next call.
  const std::uint8_t* restore(const std::uint8_t* stored);

 private:
  /// Both rows start with this many zeros, which stand for the pixel to the left of the first.
  static constexpr std::size_t margin = 8;

  std::size_t row_size_;
  std::size_t step_;
  std::optional<std::size_t> kept_byte_;
  Buffer<std::uint8_t> row_;
  Buffer<std::uint8_t> above_;
};

}  // namespace isohull::detail
