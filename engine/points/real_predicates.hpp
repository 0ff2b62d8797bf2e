// Exact decisions about any finite doubles. Floating point settles the clear cases, big integers the rest.
#pragma once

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

/// The order of a sweep along `sweep_slant`, and on a tie, of x.
bool is_earlier_on_slant(Point a, Point b);

/// `convex_hull` for points known to be finite: Andrew's monotone chain (1979).
std::vector<Point> wrap(std::vector<Point> points);

/// A box round some points, and a circle round them about its centre.
struct Enclosure {
  explicit Enclosure(std::span<const Point> points);

  BoxOf<Point> box;
  Point centre;
  double radius = 0;
};

/// The counterpart of Segment for doubles.
class RealSegment {
 public:
  /// How far a point is from the segment. Only values from one segment can be compared.
  class Remoteness {
   public:
    std::strong_ordering operator<=>(const Remoteness& other) const;
    /// It is rounded, so it may guide a search but not decide one.
    double estimate() const { return estimate_; }

   private:
    friend class RealSegment;
    const RealSegment* segment_ = nullptr;
    Point point_;
    double estimate_ = 0;  // distance times the axis's length
    double error_ = 0;
    bool is_beside_ = false;  // certainly beyond neither end
  };

  RealSegment(Point from, Point to);

  Remoteness remoteness(Point point) const;
  /// These two are true only if all of the shape is nearer than `limit`. They may be false even so.
  bool is_nearer(const Enclosure& enclosure, const Remoteness& limit) const;
  /// An arc is consecutive corners of a convex polygon. `first` and `last` are of its ends.
  bool is_arc_nearer(std::span<const Point> arc, const Remoteness& first, const Remoteness& last,
                     const Remoteness& limit) const;
  bool is_within(Point point, double distance) const;

 private:
  /// For all within `reach` of a point.
  bool is_nearer(const Remoteness& point, double reach, const Remoteness& limit) const;

  Point from_;
  Point to_;
  Point axis_;
  double length_;  // squared
  double axis_size_;
};

}  // namespace isohull::detail
