// The public simplify(): Ramer (1972) and Douglas and Peucker (1973), over any finite doubles.
#include <utility>

#include "geometry/real_predicates.hpp"
#include "isohull/shapes.hpp"
#include "simplify/hull_tree.hpp"

namespace isohull {

using namespace detail;

namespace {

class Polyline {
 public:
  explicit Polyline(std::span<const Point> points) : points_(points), hulls_(points) {}

  /// Among the points strictly between `first` and `last`, of which there must be some.
  std::size_t farthest(const RealSegment& chord, std::size_t first, std::size_t last) const {
    return hulls_.farthest(chord, first + 1, last);
  }

  /// Appends the points kept from `first` up to, but not including, `last`.
  void simplify(std::size_t first, std::size_t last, double epsilon, std::vector<Point>& kept) const {
    std::vector<std::size_t> ends{last};
    while (!ends.empty()) {
      if (ends.back() - first > 1) {
        const RealSegment chord(points_[first], points_[ends.back()]);
        const std::size_t split = farthest(chord, first, ends.back());
        if (!chord.is_within(points_[split], epsilon)) {
          ends.push_back(split);
          continue;
        }
      }
      kept.push_back(points_[first]);
      first = ends.back();
      ends.pop_back();
    }
  }

 private:
  std::span<const Point> points_;
  HullTree hulls_;
};

}  // namespace

Result<std::vector<Point>> simplify(std::span<const Point> points, bool closed, double epsilon) {
  if (!(epsilon >= 0)) return Status(ErrorCode::invalid_argument, "epsilon must be a number of at least 0");
  if (Status status = require_finite(points); !status) return status;
  std::vector<Point> all(points.begin(), points.end());
  if (points.size() < 3) return all;

  std::vector<Point> kept;
  if (!closed) {
    Polyline(points).simplify(0, points.size() - 1, epsilon, kept);
    kept.push_back(points.back());
    return kept;
  }
  all.push_back(points[0]);
  const Polyline ring(all);
  const std::size_t opposite = ring.farthest(RealSegment(points[0], points[0]), 0, points.size());
  ring.simplify(0, opposite, epsilon, kept);
  ring.simplify(opposite, points.size(), epsilon, kept);
  all.pop_back();
  return kept.size() < 3 ? std::move(all) : std::move(kept);
}

}  // namespace isohull
