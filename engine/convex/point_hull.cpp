// The public convex_hull(): Andrew's monotone chain (1979). It gives gift wrapping's answer in n log n time.
#include <algorithm>

#include "geometry/real_predicates.hpp"
#include "isohull/shapes.hpp"

namespace isohull {

Result<std::vector<Point>> convex_hull(std::span<const Point> points) {
  if (Status status = require_finite(points); !status) return status;
  std::vector<Point> sorted(points.begin(), points.end());
  // Stable, because 0 and -0 are equal but print differently.
  std::ranges::stable_sort(sorted, [](Point a, Point b) { return a.x != b.x ? a.x > b.x : a.y < b.y; });
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  if (sorted.size() < 3) return sorted;

  std::vector<Point> hull;
  const auto wrap = [&](auto begin, auto end) {
    const std::size_t start = hull.size();
    for (auto point = begin; point != end; ++point) {
      while (hull.size() >= start + 2 && orientation(hull[hull.size() - 2], hull.back(), *point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(*point);
    }
    hull.pop_back();  // It starts the other half.
  };
  wrap(sorted.begin(), sorted.end());
  wrap(sorted.rbegin(), sorted.rend());
  return hull;
}

}  // namespace isohull
