// Exact arithmetic on baked vertices. Coordinates differ by at most 2^30, so products fit 64 bits and
// products of products fit 128.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "isohull/point.hpp"

#ifndef __SIZEOF_INT128__
#include <boost/multiprecision/cpp_int.hpp>
#endif

namespace isohull::detail {

#ifdef __SIZEOF_INT128__
__extension__ using Int128 = __int128;
#else
using Int128 = boost::multiprecision::int128_t;
#endif

inline Vertex operator+(Vertex a, Vertex b) { return {a.x + b.x, a.y + b.y}; }
inline Vertex operator-(Vertex a, Vertex b) { return {a.x - b.x, a.y - b.y}; }

inline std::int64_t cross(Vertex a, Vertex b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }
inline std::int64_t dot(Vertex a, Vertex b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
inline std::int64_t squared_distance(Vertex a, Vertex b) { return dot(b - a, b - a); }

/// Twice the signed area of the triangle. Positive when `c` is on the solid side of an edge from `a` to `b`,
/// which the code calls left, as it is when y points up.
inline std::int64_t turn(Vertex a, Vertex b, Vertex c) { return cross(b - a, c - a); }

/// Orders vertices of a field, which are never negative, by y and then x.
inline std::uint64_t scan_key(Vertex v) {
  return std::uint64_t{static_cast<std::uint32_t>(v.y)} << 32 | static_cast<std::uint32_t>(v.x);
}

/// For the two ends of a fragment. Seams run through sample centres, and a crossing never lies on a centre.
inline bool are_on_one_seam(Vertex a, Vertex b) {
  const auto same_centre = [](std::int32_t first, std::int32_t second) {
    return first == second && first % units_per_pixel == units_per_pixel / 2;
  };
  return same_centre(a.x, b.x) || same_centre(a.y, b.y);
}

inline double distance(Vertex a, Vertex b) { return std::sqrt(static_cast<double>(squared_distance(a, b))); }

/// Rounded towards zero.
inline Vertex scaled(Vertex vector, double factor) {
  return {static_cast<std::int32_t>(vector.x * factor), static_cast<std::int32_t>(vector.y * factor)};
}

/// The four roundings of the point that is `share` of the way along a segment. The first is rounded down.
inline std::array<Vertex, 4> points_near(Vertex from, Vertex to, double share) {
  const Vertex low = from + Vertex{static_cast<std::int32_t>(std::floor(share * (to.x - from.x))),
                                   static_cast<std::int32_t>(std::floor(share * (to.y - from.y)))};
  return {low, low + Vertex{1, 0}, low + Vertex{0, 1}, low + Vertex{1, 1}};
}

/// The one of those that is on the segment or nearest to its left.
inline Vertex point_on_the_left(Vertex from, Vertex to, double share) {
  return std::ranges::min(points_near(from, to, share), {}, [&](Vertex rounded) {
    return static_cast<std::uint64_t>(turn(from, to, rounded));  // Points on the right come last.
  });
}

/// Twice the shoelace area. The first vertex may be repeated at the end.
inline std::int64_t twice_area(std::span<const Vertex> ring) {
  std::uint64_t sum = 0;  // Partial sums of a spiral may wrap; the total does not.
  for (std::size_t i = 2; i < ring.size(); ++i) {
    sum += static_cast<std::uint64_t>(turn(ring[0], ring[i - 1], ring[i]));
  }
  return static_cast<std::int64_t>(sum);
}

/// `twice_area` of one square pixel.
inline constexpr double twice_pixel_area = 2.0 * units_per_pixel * units_per_pixel;

template <class P>
struct BoxOf {
  P low;
  P high;

  void include(P point) { include(BoxOf{point, point}); }
  void include(const BoxOf& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
};
using Box = BoxOf<Vertex>;

/// `points` must not be empty.
template <class P>
BoxOf<P> bounding_box(std::span<const P> points) {
  BoxOf<P> box{points[0], points[0]};
  for (const P& point : points) box.include(point);
  return box;
}

/// Measures distance to a segment without dividing. A point's "remoteness" is its squared distance times
/// `scale()`: the square of its offset across the segment plus the square of its overshoot past an end.
class Segment {
 public:
  Segment(Vertex from, Vertex to)
      : from_(from), axis_(from == to ? Vertex{1, 0} : to - from), length_(squared_distance(from, to)) {}

  std::int64_t scale() const { return std::max<std::int64_t>(length_, 1); }

  Int128 remoteness(Vertex point) const {
    const std::int64_t across = cross(axis_, point - from_);
    const std::int64_t along = dot(axis_, point - from_);
    return combine(across, along, along);
  }

  /// At least the remoteness of any point in the box.
  Int128 bound(const Box& box) const {
    const Vertex corner = box.low - from_;
    const std::int64_t width = box.high.x - box.low.x;
    const std::int64_t height = box.high.y - box.low.y;
    const Range across = spread(cross(axis_, corner), -axis_.y * width, axis_.x * height);
    const Range along = spread(dot(axis_, corner), axis_.x * width, axis_.y * height);
    return combine(std::max(-across.least, across.most), along.least, along.most);
  }

 private:
  struct Range {
    std::int64_t least;
    std::int64_t most;
  };

  static Range spread(std::int64_t start, std::int64_t step, std::int64_t other_step) {
    constexpr std::int64_t zero = 0;
    return {start + std::min(step, zero) + std::min(other_step, zero),
            start + std::max(step, zero) + std::max(other_step, zero)};
  }

  Int128 combine(std::int64_t across, std::int64_t least_along, std::int64_t most_along) const {
    const std::int64_t overshoot = std::max(std::max(-least_along, most_along - length_), std::int64_t{0});
    return Int128{across} * across + Int128{overshoot} * overshoot;
  }

  Vertex from_;
  Vertex axis_;
  std::int64_t length_;  // squared
};

}  // namespace isohull::detail
