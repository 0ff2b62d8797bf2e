#pragma once

#include <array>
#include <cassert>

#include "isohull/field.hpp"

namespace isohull::detail {

/// The material of each sample of a field, read where it is stored.
class MaterialView {
 public:
  /// Material 0 everywhere.
  MaterialView() : MaterialView(uniform(no_material, max_field_side)) {}
  /// `whole` is uint8.
  explicit MaterialView(const Field& whole) : parts_{whole} {}
  /// A tile, and those to its right, below it and diagonally below.
  explicit MaterialView(const std::array<Field, 4>& tiles) : parts_(tiles) {}

  /// A square that shows one value everywhere. The value must outlive it.
  static Field uniform(const std::uint8_t& value, int side) { return {&value, side, side, 0, 0}; }

  const std::uint8_t& at(std::ptrdiff_t x, std::ptrdiff_t y) const {
    const Field& first = parts_[0];
    if (x < first.width() && y < first.height()) return value_in(first, x, y);
    const int column = x < first.width() ? 0 : 1;
    const int row = y < first.height() ? 0 : 1;
    return value_in(parts_[static_cast<std::size_t>(2 * row + column)],
                    x - std::ptrdiff_t{column} * first.width(), y - std::ptrdiff_t{row} * first.height());
  }

 private:
  static constexpr std::uint8_t no_material = 0;

  static const std::uint8_t& value_in(const Field& part, std::ptrdiff_t x, std::ptrdiff_t y) {
    assert(x >= 0 && y >= 0 && x < part.width() && y < part.height());
    return static_cast<const std::uint8_t*>(part.samples())[y * part.row_stride() + x * part.sample_stride()];
  }

  std::array<Field, 4> parts_;
};

}  // namespace isohull::detail
