#pragma once

#include <algorithm>
#include <cmath>

#include "isohull/point.hpp"

namespace isohull::detail {

/// Measures distances to a segment, whose ends may be the same.
class Stroke {
 public:
  Stroke(Point from, Point to) : from_(from), axis_{to.x - from.x, to.y - from.y} {
    const double length = axis_.x * axis_.x + axis_.y * axis_.y;
    inverse_length_ = length == 0 ? 0 : 1 / length;
  }

  double distance(Point point) const {
    const Point offset{point.x - from_.x, point.y - from_.y};
    const double share =
        std::min(std::max((offset.x * axis_.x + offset.y * axis_.y) * inverse_length_, 0.0), 1.0);
    const Point gap{offset.x - share * axis_.x, offset.y - share * axis_.y};
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
  }

 private:
  Point from_;
  Point axis_;
  double inverse_length_;
};

}  // namespace isohull::detail
