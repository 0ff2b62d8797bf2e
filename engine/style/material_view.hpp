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
    const bool is_right = x >= first.width();
    const bool is_below = y >= first.height();
    const Field& part = parts_[(is_below ? 2U : 0U) + (is_right ? 1U : 0U)];
    return value_in(part, is_right ? x - first.width() : x, is_below ? y - first.height() : y);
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
