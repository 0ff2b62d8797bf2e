// Exact decisions about any finite doubles. Floating point settles the clear cases, big integers the rest.
#pragma once

#include <array>
#include <compare>
#include <span>
#include <vector>

#include "geometry/predicates.hpp"
#include "isohull/point.hpp"
#include "isohull/status.hpp"

namespace isohull::detail {

/// Names the first point that is NaN or infinite.
Status require_finite(std::span<const Point> points);

/// The sign of the triangle's area: 1, 0 or -1.
int orientation(Point a, Point b, Point c);

/// `convex_hull` for points known to be finite: Andrew's monotone chain (1979).
std::vector<Point> wrap(std::vector<Point> points);

/// A convex shape round some points: their hull if it has few corners, and else their box. A regular zigzag
/// at any angle has such a hull, and is where distances tie and a box would rule nothing out.
class Cover {
 public:
  Cover() = default;
  explicit Cover(std::span<const Point> points);

  void include(const Cover& other);
  std::span<const Point> corners() const { return {corners_.data(), size_}; }

 private:
  std::array<Point, 6> corners_;
  std::size_t size_ = 0;
};

/// The counterpart of Segment for doubles.
class RealSegment {
 public:
  /// How far a point is from the segment. Only values from one segment can be compared.
  class Remoteness {
   public:
    std::strong_ordering operator<=>(const Remoteness& other) const;

   private:
    friend class RealSegment;
    const RealSegment* segment_ = nullptr;
    Point point_;
    double estimate_ = 0;  // distance times the axis's length
    double error_ = 0;
  };

  RealSegment(Point from, Point to);

  Remoteness remoteness(Point point) const;
  /// The remoteness of the cover's farthest corner, which no point in it exceeds.
  Remoteness bound(const Cover& cover) const;
  bool is_within(Point point, double distance) const;

 private:
  Point from_;
  Point to_;
  Point axis_;
  double length_;  // squared
};

}  // namespace isohull::detail
