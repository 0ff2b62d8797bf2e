#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "isohull/point.hpp"

namespace isohull::detail {

/// A box in px, which starts empty.
struct Extent {
  Point top_left{HUGE_VAL, HUGE_VAL};
  Point bottom_right{-HUGE_VAL, -HUGE_VAL};

  static Extent of(Rect area) {
    const Point corner{static_cast<double>(area.x), static_cast<double>(area.y)};
    return {corner, {corner.x + area.width, corner.y + area.height}};
  }

  Extent& include(Point point) {
    top_left = {std::min(top_left.x, point.x), std::min(top_left.y, point.y)};
    bottom_right = {std::max(bottom_right.x, point.x), std::max(bottom_right.y, point.y)};
    return *this;
  }
  Extent& include(std::span<const Vertex> vertices) {
    for (const Vertex vertex : vertices) include(vertex.pixels());
    return *this;
  }
  bool overlaps(const Extent& other) const {
    return top_left.x <= other.bottom_right.x && other.top_left.x <= bottom_right.x &&
           top_left.y <= other.bottom_right.y && other.top_left.y <= bottom_right.y;
  }
  Extent within(const Extent& other) const {
    return {{std::max(top_left.x, other.top_left.x), std::max(top_left.y, other.top_left.y)},
            {std::min(bottom_right.x, other.bottom_right.x), std::min(bottom_right.y, other.bottom_right.y)}};
  }
  Extent grown(double margin) const {
    return {{top_left.x - margin, top_left.y - margin}, {bottom_right.x + margin, bottom_right.y + margin}};
  }
};

}  // namespace isohull::detail
