#include "geometry/real_predicates.hpp"

#include <array>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>
#include <string>

namespace isohull::detail {
namespace {

using BigInt =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// The estimates below take under ten roundings of 2^-53 each. The absolute term covers underflow. Overflow
// gives an infinite or NaN error, which fails every test and so also leads to the exact route.
constexpr double relative_error = 0x1p-48;
constexpr double absolute_error = 1e-150;

/// The values, all multiplied by the one power of two that makes them the smallest whole numbers.
template <std::size_t Count>
std::array<BigInt, Count> to_integers(const std::array<double, Count>& values) {
  constexpr int digits = std::numeric_limits<double>::digits;
  std::array<std::uint64_t, Count> odd_parts{};
  std::array<int, Count> exponents{};
  int least = std::numeric_limits<int>::max();
  for (std::size_t i = 0; i < Count; ++i) {
    if (values[i] == 0) continue;
    const double fraction = std::frexp(std::abs(values[i]), &exponents[i]);
    const auto mantissa = static_cast<std::uint64_t>(std::ldexp(fraction, digits));
    odd_parts[i] = mantissa >> std::countr_zero(mantissa);
    exponents[i] += std::countr_zero(mantissa);
    least = std::min(least, exponents[i]);
  }
  std::array<BigInt, Count> integers;
  for (std::size_t i = 0; i < Count; ++i) {
    if (values[i] == 0) continue;
    integers[i] = BigInt(odd_parts[i]) << static_cast<unsigned>(exponents[i] - least);
    if (values[i] < 0) integers[i] = -integers[i];
  }
  return integers;
}

/// Segment's formula in big integers.
class ExactSegment {
 public:
  ExactSegment(const BigInt& from_x, const BigInt& from_y, const BigInt& to_x, const BigInt& to_y)
      : x_(from_x), y_(from_y), axis_x_(to_x - from_x), axis_y_(to_y - from_y) {
    length_ = axis_x_ * axis_x_ + axis_y_ * axis_y_;
    if (length_ == 0) axis_x_ = 1;
  }

  BigInt scale() const { return length_ == 0 ? BigInt(1) : length_; }

  BigInt remoteness(const BigInt& x, const BigInt& y) const {
    const BigInt across = axis_x_ * (y - y_) - axis_y_ * (x - x_);
    const BigInt along = axis_x_ * (x - x_) + axis_y_ * (y - y_);
    const BigInt overshoot = along < 0 ? along : along > length_ ? along - length_ : BigInt(0);
    return across * across + overshoot * overshoot;
  }

 private:
  BigInt x_, y_, axis_x_, axis_y_, length_;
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
  const auto [ax, ay, bx, by, cx, cy] = to_integers<6>({a.x, a.y, b.x, b.y, c.x, c.y});
  return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)).sign();
}

std::vector<Point> wrap(std::vector<Point> points) {
  // Stable, because 0 and -0 are equal but print differently.
  std::ranges::stable_sort(points, [](Point a, Point b) { return a.x != b.x ? a.x > b.x : a.y < b.y; });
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

Cover::Cover(std::span<const Point> points) {
  std::vector<Point> hull = wrap({points.begin(), points.end()});
  if (hull.size() > corners_.size()) {
    const auto [low, high] = bounding_box(points);
    hull = {low, {high.x, low.y}, high, {low.x, high.y}};
  }
  size_ = hull.size();
  std::ranges::copy(hull, corners_.begin());
}

void Cover::include(const Cover& other) {
  std::vector<Point> both(corners().begin(), corners().end());
  both.insert(both.end(), other.corners().begin(), other.corners().end());
  *this = Cover(both);
}

RealSegment::RealSegment(Point from, Point to)
    : from_(from),
      to_(to),
      axis_(from == to ? Point{1, 0} : Point{to.x - from.x, to.y - from.y}),
      length_(from == to ? 0 : axis_.x * axis_.x + axis_.y * axis_.y) {}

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
  return result;
}

RealSegment::Remoteness RealSegment::bound(const Cover& cover) const {
  Remoteness most = remoteness(cover.corners()[0]);
  for (const Point corner : cover.corners().subspan(1)) most = std::max(most, remoteness(corner));
  return most;
}

bool RealSegment::is_within(Point point, double distance) const {
  if (std::isinf(distance)) return true;
  const Remoteness measured = remoteness(point);
  const double limit = from_ == to_ ? distance : distance * std::sqrt(length_);
  const double error = measured.error_ + limit * relative_error + distance * absolute_error;
  if (std::abs(measured.estimate_ - limit) > error) return measured.estimate_ < limit;
  const auto [ax, ay, bx, by, x, y, reach] =
      to_integers<7>({from_.x, from_.y, to_.x, to_.y, point.x, point.y, distance});
  const ExactSegment exact(ax, ay, bx, by);
  return exact.remoteness(x, y) <= reach * reach * exact.scale();
}

std::strong_ordering RealSegment::Remoteness::operator<=>(const Remoteness& other) const {
  const double error = error_ + other.error_;
  if (estimate_ - other.estimate_ > error) return std::strong_ordering::greater;
  if (other.estimate_ - estimate_ > error) return std::strong_ordering::less;
  if (point_ == other.point_) return std::strong_ordering::equal;
  const Point from = segment_->from_;
  const Point to = segment_->to_;
  const auto [ax, ay, bx, by, x, y, other_x, other_y] =
      to_integers<8>({from.x, from.y, to.x, to.y, point_.x, point_.y, other.point_.x, other.point_.y});
  const ExactSegment exact(ax, ay, bx, by);
  return exact.remoteness(x, y).compare(exact.remoteness(other_x, other_y)) <=> 0;
}

}  // namespace isohull::detail
