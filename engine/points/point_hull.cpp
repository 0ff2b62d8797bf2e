#include "isohull/shapes.hpp"
#include "points/real_predicates.hpp"

namespace isohull {

using namespace detail;

Result<std::vector<Point>> convex_hull(std::span<const Point> points) {
  if (Status status = require_finite(points); !status) return status;
  return wrap({points.begin(), points.end()});
}

}  // namespace isohull
