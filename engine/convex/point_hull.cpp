#include "geometry/real_predicates.hpp"
#include "isohull/shapes.hpp"

namespace isohull {

using namespace detail;

Result<std::vector<Point>> convex_hull(std::span<const Point> points) {
  if (Status status = require_finite(points); !status) return status;
  return wrap({points.begin(), points.end()});
}

}  // namespace isohull
