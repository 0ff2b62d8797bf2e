#pragma once

#include <algorithm>

#include "isohull/point.hpp"

namespace isohull::detail {

/// The part that two rectangles share. Without one, its size is 0 x 0.
inline Rect common_part(Rect one, Rect other) {
  const int left = std::max(one.x, other.x);
  const int top = std::max(one.y, other.y);
  const int width = std::min(one.x + one.width, other.x + other.width) - left;
  const int height = std::min(one.y + one.height, other.y + other.height) - top;
  return width > 0 && height > 0 ? Rect{left, top, width, height} : Rect{};
}

inline Rect widened(Rect area, int by) {
  return {area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

}  // namespace isohull::detail
