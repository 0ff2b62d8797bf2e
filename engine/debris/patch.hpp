#pragma once

#include "tiles/layout.hpp"

namespace isohull::detail {

/// A rectangle of samples and their materials, row by row.
class Patch {
 public:
  Patch(Range area, std::uint8_t sample) : area_(area), values_(2 * count()) {
    if (sample != 0) std::ranges::fill(samples(), sample);
  }

  Range area() const { return area_; }
  std::span<std::uint8_t> samples() { return std::span(values_).first(count()); }
  std::span<const std::uint8_t> samples() const { return std::span(values_).first(count()); }
  std::span<std::uint8_t> materials() { return std::span(values_).last(count()); }
  std::span<const std::uint8_t> materials() const { return std::span(values_).last(count()); }

  std::size_t index(std::int64_t x, std::int64_t y) const {
    return static_cast<std::size_t>((y - area_.top) * area_.width() + x - area_.left);
  }
  Field field_of(std::span<const std::uint8_t> plane) const {
    return {plane.data(), static_cast<int>(area_.width()), static_cast<int>(area_.height())};
  }

 private:
  std::size_t count() const { return static_cast<std::size_t>(area_.width() * area_.height()); }

  Range area_;
  /// Both planes.
  std::vector<std::uint8_t> values_;
};

}  // namespace isohull::detail
