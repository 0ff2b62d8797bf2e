#include "points/free_path.hpp"

namespace isohull::detail {

FreePath::FreePath(std::vector<Point> points)
    : points_(std::move(points)), hulls_(points_), is_kept_(points_.size()) {
  keep(0);
  keep(last());
}

std::size_t FreePath::next_kept(std::size_t index) const {
  ++index;
  while (!is_kept_[index]) ++index;
  return index;
}

std::vector<Point> FreePath::kept_points() const {
  std::vector<Point> points;
  for (std::size_t index = 0; index < points_.size(); ++index) {
    if (is_kept_[index]) points.push_back(points_[index]);
  }
  return points;
}

std::size_t FreePath::farthest(std::size_t first, std::size_t last) const {
  return hulls_.farthest(RealSegment(points_[first], points_[last]), first + 1, last);
}

bool FreePath::is_within(std::size_t first, std::size_t last, double epsilon) const {
  return last - first < 2 ||
         RealSegment(points_[first], points_[last]).is_within(points_[farthest(first, last)], epsilon);
}

void FreePath::refine(std::size_t first, std::size_t last, double epsilon) {
  std::vector<std::size_t> ends;
  while (first < last) {
    if (ends.empty()) ends.push_back(next_kept(first));
    if (ends.back() - first > 1) {
      const std::size_t split = farthest(first, ends.back());
      if (!RealSegment(points_[first], points_[ends.back()]).is_within(points_[split], epsilon)) {
        keep(split);
        ends.push_back(split);
        continue;
      }
    }
    first = ends.back();
    ends.pop_back();
  }
}

void FreePath::refine_ring(double epsilon) {
  constexpr std::ptrdiff_t closed_triangle = 4;
  keep(farthest(0, last()));
  refine(0, last(), epsilon);
  if (std::count(is_kept_.begin(), is_kept_.end(), true) < closed_triangle)
    is_kept_.assign(points_.size(), true);
}

}  // namespace isohull::detail
