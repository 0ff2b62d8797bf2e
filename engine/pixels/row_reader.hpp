#pragma once

#include "pixels/rows.hpp"

namespace isohull::detail {

/// The field as pixels of one channel.
Pixels pixels_of(const Field& field);

/// Gives any row of an array without gaps between its values. It copies only those that have gaps.
class RowReader {
 public:
  explicit RowReader(Pixels pixels);
  explicit RowReader(const Field& field) : RowReader(pixels_of(field)) {}

  PixelForm form() const;
  /// One channel as it lies in memory.
  Field channel(std::size_t index) const;
  /// These are valid until the next call.
  const void* at(int y);
  std::span<const float> as_floats(int y);

 private:
  std::size_t values_in_row() const {
    return static_cast<std::size_t>(pixels_.width) * static_cast<std::size_t>(pixels_.channels);
  }

  Pixels pixels_;
  std::ptrdiff_t pixel_stride_;
  std::ptrdiff_t row_stride_;
  Buffer<std::byte> copy_;
  Buffer<float> floats_;
};

}  // namespace isohull::detail
