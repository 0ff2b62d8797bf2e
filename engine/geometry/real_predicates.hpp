// Exact decisions about any finite doubles. Floating point settles the clear cases, big integers the rest.
#pragma once

#include <compare>
#include <span>

#include "geometry/predicates.hpp"
#include "isohull/point.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// Names the first point that is NaN or infinite.
Status require_finite(std::span<const Point> points);

/// The sign of the triangle's area: 1, 0 or -1.
int orientation(Point a, Point b, Point c);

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
  /// The remoteness of the box's farthest corner, which no point in it exceeds.
  Remoteness bound(const BoxOf<Point>& box) const;
  bool is_within(Point point, double distance) const;

 private:
  Point from_;
  Point to_;
  Point axis_;
  double length_;  // squared
};

}  // namespace isohull
