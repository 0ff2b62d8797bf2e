#include "points/real_predicates.hpp"

#include <array>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>
#include <string>

#include "convex/sweep_line.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

using BigInt =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
/// It takes no memory from the heap.
using FixedInt = boost::multiprecision::int512_t;

// The estimates below take under ten roundings of 2^-53 each. The absolute term covers underflow. Overflow
// gives an infinite or NaN error, which fails every test and so also leads to the exact route.
constexpr double relative_error = 0x1p-48;
constexpr double absolute_error = 1e-150;
/// Products of such lengths do not underflow.
constexpr double shortest_safe_length = 1e-70;

double length_of(Point vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

/// Calls `decide` with the values, all multiplied by the one power of two that makes them the smallest whole
/// numbers. `Degree` is the most differences of them that it multiplies, which decides how wide they must be.
template <int Degree, std::size_t Count, class Decide>
auto with_integers(const std::array<double, Count>& values, const Decide& decide) {
  constexpr int fraction_bits = std::numeric_limits<double>::digits - 1;
  constexpr std::uint64_t hidden_bit = std::uint64_t{1} << fraction_bits;
  std::array<std::uint64_t, Count> odd_parts{};
  std::array<int, Count> exponents{};
  int least = std::numeric_limits<int>::max();
  int most = 0;
  for (std::size_t i = 0; i < Count; ++i) {
    if (values[i] == 0) continue;
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(values[i]));
    const auto exponent = static_cast<int>(bits >> fraction_bits);
    const std::uint64_t mantissa = exponent == 0 ? bits : (bits % hidden_bit) + hidden_bit;
    odd_parts[i] = mantissa >> std::countr_zero(mantissa);
    exponents[i] = std::max(exponent, 1) + std::countr_zero(mantissa);
    least = std::min(least, exponents[i]);
    most = std::max(most, exponents[i] + static_cast<int>(std::bit_width(odd_parts[i])));
  }
  const auto as = [&]<class Int>(std::type_identity<Int>) {
    std::array<Int, Count> integers{};
    for (std::size_t i = 0; i < Count; ++i) {
      if (values[i] == 0) continue;
      integers[i] = odd_parts[i];
      integers[i] <<= static_cast<unsigned>(exponents[i] - least);
      if (values[i] < 0) integers[i] = -integers[i];
    }
    return decide(integers);
  };
  constexpr int bits_for_sums = 2;
  const int product_bits = Degree * (std::max(most - least, 0) + bits_for_sums);
  if (product_bits < 127) return as(std::type_identity<Int128>());
  return product_bits < 511 ? as(std::type_identity<FixedInt>()) : as(std::type_identity<BigInt>());
}

template <class Int>
int sign_of(const Int& value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// Segment's formula in big integers.
template <class Int>
class ExactSegment {
 public:
  ExactSegment(const Int& from_x, const Int& from_y, const Int& to_x, const Int& to_y)
      : x_(from_x), y_(from_y), axis_x_(to_x - from_x), axis_y_(to_y - from_y) {
    length_ = axis_x_ * axis_x_ + axis_y_ * axis_y_;
    if (length_ == 0) axis_x_ = 1;
  }

  Int scale() const { return length_ == 0 ? Int(1) : length_; }

  Int remoteness(const Int& x, const Int& y) const {
    const Int sideways = axis_x_ * (y - y_) - axis_y_ * (x - x_);
    const Int along = axis_x_ * (x - x_) + axis_y_ * (y - y_);
    const Int overshoot = along < 0 ? along : std::max(Int(along - length_), Int(0));
    return sideways * sideways + overshoot * overshoot;
  }

 private:
  Int x_, y_, axis_x_, axis_y_, length_;
};

}  // namespace

Status require_finite(std::span<const Point> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!std::isfinite(points[i].x) || !std::isfinite(points[i].y)) {
      return {ErrorCode::invalid_argument, "point " + std::to_string(i) + " is not finite"};
    }
  }
  return {};
}

int orientation(Point a, Point b, Point c) {
  const double left = (b.x - a.x) * (c.y - a.y);
  const double right = (b.y - a.y) * (c.x - a.x);
  const double error = (std::abs(left) + std::abs(right)) * relative_error + absolute_error;
  if (left - right > error) return 1;
  if (right - left > error) return -1;
  return with_integers<2, 6>({a.x, a.y, b.x, b.y, c.x, c.y}, [](const auto& integers) {
    const auto& [ax, ay, bx, by, cx, cy] = integers;
    return sign_of((bx - ax) * (cy - ay) - (by - ay) * (cx - ax));
  });
}

bool is_earlier_on_slant(Point a, Point b) {
  if (a == b) return false;
  const double across = sweep_slant.x * (b.x - a.x);
  const double down = sweep_slant.y * (b.y - a.y);
  if (std::abs(across + down) > (std::abs(across) + std::abs(down)) * relative_error + absolute_error)
    return across + down > 0;
  const int sign = with_integers<2, 4>({a.x, a.y, b.x, b.y}, [](const auto& integers) {
    const auto& [ax, ay, bx, by] = integers;
    return sign_of((bx - ax) * sweep_slant.x + (by - ay) * sweep_slant.y);
  });
  return sign != 0 ? sign > 0 : a.x < b.x;
}

std::vector<Point> wrap(std::vector<Point> points) {
  // Stable, because 0 and -0 are equal but print differently.
  sort_stably(points, [](Point a, Point b) { return a.x != b.x ? a.x > b.x : a.y < b.y; });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return points;

  std::vector<Point> hull;
  const auto add_half = [&](const auto& begin, const auto& end) {
    const std::size_t start = hull.size();
    for (auto point = begin; point != end; ++point) {
      while (hull.size() >= start + 2 && orientation(hull[hull.size() - 2], hull.back(), *point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(*point);
    }
    hull.pop_back();  // It starts the other half.
  };
  add_half(points.begin(), points.end());
  add_half(points.rbegin(), points.rend());
  return hull;
}

Enclosure::Enclosure(std::span<const Point> points)
    : box(bounding_box(points)), centre{box.low.x / 2 + box.high.x / 2, box.low.y / 2 + box.high.y / 2} {
  for (const Point point : points)
    radius = std::max(radius, length_of({point.x - centre.x, point.y - centre.y}));
  radius = radius * (1 + relative_error) + absolute_error;
}

RealSegment::RealSegment(Point from, Point to)
    : from_(from),
      to_(to),
      axis_(from == to ? Point{1, 0} : Point{to.x - from.x, to.y - from.y}),
      length_(from == to ? 0 : axis_.x * axis_.x + axis_.y * axis_.y),
      axis_size_(length_of(axis_)) {}

RealSegment::Remoteness RealSegment::remoteness(Point point) const {
  const Point offset{point.x - from_.x, point.y - from_.y};
  const double across = axis_.x * offset.y - axis_.y * offset.x;
  const double along = axis_.x * offset.x + axis_.y * offset.y;
  const double overshoot = std::max({-along, along - length_, 0.0});
  const double magnitude =
      (std::abs(offset.x) + std::abs(offset.y)) * (std::abs(axis_.x) + std::abs(axis_.y)) + length_;
  Remoteness result;
  result.segment_ = this;
  result.point_ = point;
  result.estimate_ = std::sqrt(across * across + overshoot * overshoot);
  result.error_ = (magnitude + result.estimate_) * relative_error + absolute_error;
  result.is_beside_ = along > result.error_ && along < length_ - result.error_;
  return result;
}

bool RealSegment::is_nearer(const Enclosure& enclosure, const Remoteness& limit) const {
  if (is_nearer(remoteness(enclosure.centre), enclosure.radius, limit)) return true;
  const BoxOf<Point>& box = enclosure.box;
  const std::array corners{box.low, box.high, Point{box.low.x, box.high.y}, Point{box.high.x, box.low.y}};
  return std::ranges::all_of(corners, [&](Point corner) { return is_nearer(remoteness(corner), 0, limit); });
}

bool RealSegment::is_nearer(const Remoteness& point, double reach, const Remoteness& limit) const {
  const double allowance = reach * axis_size_ * (1 + relative_error);
  return axis_size_ > shortest_safe_length &&
         point.estimate_ + point.error_ + allowance < limit.estimate_ - limit.error_;
}

/// An arc whose first and last edges are within 45 degrees of its own chord bulges from that chord by no more
/// than its length times the sine of the larger angle.
bool RealSegment::is_arc_nearer(std::span<const Point> arc, const Remoteness& first, const Remoteness& last,
                                const Remoteness& limit) const {
  const auto difference = [](Point from, Point to) { return Point{to.x - from.x, to.y - from.y}; };
  const Point base = difference(arc.front(), arc.back());
  double bulge = 0;
  for (const Point edge : {difference(arc[0], arc[1]), difference(arc[arc.size() - 2], arc.back())}) {
    const double across = std::abs(edge.x * base.y - edge.y * base.x);
    const double size = length_of(edge);
    if (!(across < edge.x * base.x + edge.y * base.y && size > shortest_safe_length && std::isfinite(size)))
      return false;
    bulge = std::max(bulge, across / size + length_of(base) * relative_error);
  }
  return is_nearer(first, bulge, limit) && is_nearer(last, bulge, limit);
}

bool RealSegment::is_within(Point point, double distance) const {
  if (std::isinf(distance)) return true;
  const Remoteness measured = remoteness(point);
  const double limit = from_ == to_ ? distance : distance * std::sqrt(length_);
  const double error = measured.error_ + limit * relative_error + distance * absolute_error;
  if (std::abs(measured.estimate_ - limit) > error) return measured.estimate_ < limit;
  return with_integers<4, 7>({from_.x, from_.y, to_.x, to_.y, point.x, point.y, distance},
                             [](const auto& integers) {
                               const auto& [ax, ay, bx, by, x, y, reach] = integers;
                               const ExactSegment exact(ax, ay, bx, by);
                               return exact.remoteness(x, y) <= reach * reach * exact.scale();
                             });
}

std::strong_ordering RealSegment::Remoteness::operator<=>(const Remoteness& other) const {
  const double error = error_ + other.error_;
  if (estimate_ - other.estimate_ > error) return std::strong_ordering::greater;
  if (other.estimate_ - estimate_ > error) return std::strong_ordering::less;
  if (point_ == other.point_) return std::strong_ordering::equal;
  const Point from = segment_->from_;
  const Point to = segment_->to_;
  const std::array values{from.x, from.y, to.x, to.y, point_.x, point_.y, other.point_.x, other.point_.y};
  const auto compare_beside = [](const auto& integers) {
    const auto& [ax, ay, bx, by, x, y, other_x, other_y] = integers;
    const auto across = (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    const auto other_across = (bx - ax) * (other_y - ay) - (by - ay) * (other_x - ax);
    return sign_of(across - other_across) * sign_of(across + other_across);
  };
  const auto compare_anywhere = [](const auto& integers) {
    const auto& [ax, ay, bx, by, x, y, other_x, other_y] = integers;
    const ExactSegment exact(ax, ay, bx, by);
    return sign_of(exact.remoteness(x, y) - exact.remoteness(other_x, other_y));
  };
  if (is_beside_ && other.is_beside_) return with_integers<2>(values, compare_beside) <=> 0;
  return with_integers<4>(values, compare_anywhere) <=> 0;
}

}  // namespace isohull::detail
