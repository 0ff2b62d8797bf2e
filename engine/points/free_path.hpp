// Ramer (1972) and Douglas and Peucker (1973), over any finite doubles.
#pragma once

#include <vector>

#include "points/hull_tree.hpp"

namespace isohull::detail {

/// A line, and which of its points are kept so far. A ring repeats its first point as its last.
class FreePath {
 public:
  /// It starts with both ends kept, and must have two points.
  explicit FreePath(std::vector<Point> points);
  FreePath(FreePath&&) = default;
  FreePath& operator=(FreePath&&) = default;

  std::span<const Point> points() const { return points_; }
  std::size_t last() const { return points_.size() - 1; }
  bool is_kept(std::size_t index) const { return is_kept_[index]; }
  /// There must be one after `index`.
  std::size_t next_kept(std::size_t index) const;
  std::vector<Point> kept_points() const;

  /// Among the points strictly between the two, of which there must be some.
  std::size_t farthest(std::size_t first, std::size_t last) const;
  bool is_within(std::size_t first, std::size_t last, double epsilon) const;

  void keep(std::size_t index) { is_kept_[index] = true; }
  /// Keeps more points between two kept ones, until none strays from its chord.
  void refine(std::size_t first, std::size_t last, double epsilon);
  /// Refines a whole ring. If that leaves under 3 points, it keeps them all.
  void refine_ring(double epsilon);

 private:
  std::vector<Point> points_;
  HullTree hulls_;
  std::vector<bool> is_kept_;
};

}  // namespace isohull::detail
