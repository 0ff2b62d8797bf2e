#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "geometry/predicates.hpp"

namespace isohull::detail {

/// Lays points on a grid whose step is a power of two.
class FineGrid {
 public:
  /// The grid also has room for `least_size`.
  FineGrid(std::span<const Point> outline, double least_size) : box_(bounding_box(outline)) {
    // Halved first, so that nothing overflows.
    const double half_size = std::max({box_.high.x / 2 - box_.low.x / 2, box_.high.y / 2 - box_.low.y / 2,
                                       least_size / 2, std::numeric_limits<double>::min()});
    exponent_ = bits - 2 - std::ilogb(half_size);
  }

  double steps_in(double length) const { return std::ldexp(length, exponent_); }
  double length_of(double steps) const { return std::ldexp(steps, -exponent_); }
  /// It reaches past the points on every side.
  static Box area() { return {{0, 0}, {2 * border + (1 << bits), 2 * border + (1 << bits)}}; }

  /// Of points that fall on one vertex, the first stands for all.
  Vertex add(Point point) {
    const auto along = [&](double value, double low) {
      return border + static_cast<std::int32_t>(std::lround(2 * steps_in(value / 2 - low / 2)));
    };
    const Vertex vertex{along(point.x, box_.low.x), along(point.y, box_.low.y)};
    points_.emplace(scan_key(vertex), point);
    return vertex;
  }

  void let_stand_for(Vertex vertex, Point point) { points_.insert_or_assign(scan_key(vertex), point); }

  Point point_of(Vertex vertex) const {
    if (const auto own = points_.find(scan_key(vertex)); own != points_.end()) return own->second;
    return {box_.low.x + length_of(vertex.x - border), box_.low.y + length_of(vertex.y - border)};
  }

 private:
  static constexpr int bits = 29;
  static constexpr std::int32_t border = 1 << 24;

  BoxOf<Point> box_;
  int exponent_ = 0;
  std::unordered_map<std::uint64_t, Point> points_;
};

}  // namespace isohull::detail
