#include "edit/coverage.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "edit/stroke.hpp"

namespace isohull::detail {
namespace {

/// Clamping integers, unlike doubles, takes no branch.
std::int64_t whole_up_to(double value, std::int64_t most) {
  return std::min(std::max(static_cast<std::int64_t>(value), std::int64_t{0}), most);
}

/// `depth` is how far inside the brush a sample is, in px.
std::uint8_t shade(double depth) { return static_cast<std::uint8_t>(whole_up_to(128 + 128 * depth, 255)); }

/// The first sample of a row that lies beyond `x`, or the row's size. `first` is the centre of sample 0.
std::size_t column_after(double x, Point first, std::span<const std::uint8_t> row) {
  return static_cast<std::size_t>(whole_up_to(x - first.x + 1, std::ssize(row)));
}

/// `depth_at(point)` is how far inside the brush a point is, in px, and negative outside it.
template <class Depth>
void shade_row(Point first, std::span<std::uint8_t> out, const Depth& depth_at) {
  for (std::size_t i = 0; i < out.size(); ++i)
    out[i] = shade(depth_at(Point{first.x + static_cast<double>(i), first.y}));
}

void capsule_row(const Brush& brush, Point first, std::span<std::uint8_t> out) {
  const Stroke stroke(brush.point(0), brush.point(1));
  const double radius = brush.length(0);
  shade_row(first, out, [&](Point sample) { return radius - stroke.distance(sample); });
}

/// Only the rim needs shading: from a little over a pixel inside it to as far outside.
void circle_row(const Brush& brush, Point first, std::span<std::uint8_t> out) {
  const double radius = brush.length(0);
  const Point centre = brush.point(0);
  const double rise_squared = (first.y - centre.y) * (first.y - centre.y);
  const auto shade_columns = [&](std::size_t begin, std::size_t end) {
    for (double run = first.x + static_cast<double>(begin) - centre.x; begin < end; ++begin, ++run)
      out[begin] = shade(radius - std::sqrt(run * run + rise_squared));
  };
  const auto columns_within = [&](double reach) {
    const double half = std::sqrt(std::max(std::max(reach, 0.0) * reach - rise_squared, 0.0));
    return std::pair(column_after(centre.x - half, first, out), column_after(centre.x + half, first, out));
  };
  constexpr double rim = 1.01;
  const auto [outer_begin, outer_end] = columns_within(radius + rim);
  const auto [inner_begin, inner_end] = columns_within(radius - rim);
  std::ranges::fill(out, 0);
  std::ranges::fill(out.subspan(inner_begin, inner_end - inner_begin), 255);
  shade_columns(outer_begin, inner_begin);
  shade_columns(inner_end, outer_end);
}

void polygon_row(const Brush& brush, Point first, std::span<std::uint8_t> out) {
  std::vector<double> distances(out.size(), 1.0);
  std::vector<bool> changes_side(out.size() + 1);
  Point from = brush.points.back().pixels();
  for (const Vertex vertex : brush.points) {
    const Point a = std::exchange(from, vertex.pixels());
    const Point b = from;
    if (std::min(a.y, b.y) > first.y + 1 || std::max(a.y, b.y) < first.y - 1) continue;
    const auto x_at = [&](double y) {
      return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
    };
    if ((a.y > first.y) != (b.y > first.y)) changes_side[column_after(x_at(first.y), first, out)].flip();
    // Only the part of the edge within a pixel of this row can shade it.
    const auto [left, right] =
        a.y == b.y ? std::minmax({a.x, b.x}) : std::minmax({x_at(first.y - 1), x_at(first.y + 1)});
    const Stroke edge(a, b);
    for (std::size_t i = column_after(left - 2, first, out); i < column_after(right + 2, first, out); ++i) {
      distances[i] = std::min(distances[i], edge.distance({first.x + static_cast<double>(i), first.y}));
    }
  }
  bool is_inside = false;
  for (std::size_t i = 0; i < out.size(); ++i) {
    is_inside = is_inside != changes_side[i];
    out[i] = shade(is_inside ? distances[i] : -distances[i]);
  }
}

/// A stamp that starts between pixels blends each sample with those above it and to its left.
void stamp_row(const Brush& brush, Point first, std::span<std::uint8_t> out) {
  const Vertex corner = brush.points[0];
  const Range image{0, 0, brush.stamp_width, std::ssize(brush.stamp_samples) / brush.stamp_width};
  const auto at = [&](std::int64_t column, std::int64_t row) -> int {
    return image.contains(Range::at(column, row))
               ? brush.stamp_samples[static_cast<std::size_t>(row * image.right + column)]
               : 0;
  };
  const auto blend = [](int here, int before, std::int32_t place) {
    return here * (256 - (place & 255)) + before * (place & 255);
  };
  const std::int64_t row = static_cast<std::int64_t>(std::floor(first.y)) - (corner.y >> 8);
  std::int64_t column = static_cast<std::int64_t>(std::floor(first.x)) - (corner.x >> 8);
  for (std::uint8_t& value : out) {
    const int lower = blend(at(column, row), at(column - 1, row), corner.x);
    const int upper = blend(at(column, row - 1), at(column - 1, row - 1), corner.x);
    value = static_cast<std::uint8_t>((blend(lower, upper, corner.y) + 0x8000) >> 16);
    ++column;
  }
}

}  // namespace

std::optional<ShapeRules> rules_of(Brush::Shape shape) {
  constexpr std::size_t most_polygon_points = 4096;
  switch (shape) {
    case Brush::Shape::circle:
      return ShapeRules{
          .name = "a circle", .least_points = 1, .most_points = 1, .lengths = 1, .cover_row = circle_row};
    case Brush::Shape::capsule:
      return ShapeRules{
          .name = "a capsule", .least_points = 2, .most_points = 2, .lengths = 1, .cover_row = capsule_row};
    case Brush::Shape::polygon:
      return ShapeRules{.name = "a polygon",
                        .least_points = 3,
                        .most_points = most_polygon_points,
                        .lengths = 0,
                        .cover_row = polygon_row};
    case Brush::Shape::stamp:
      return ShapeRules{
          .name = "a stamp", .least_points = 1, .most_points = 1, .lengths = 0, .cover_row = stamp_row};
  }
  return std::nullopt;
}

Coverage::Coverage(const Brush& brush) : brush_(brush), cover_row_(rules_of(brush.shape).value().cover_row) {
  for (const Vertex point : brush.points) reach_ = reach_ | Range::at(point.x >> 8, point.y >> 8);
  if (brush.shape == Brush::Shape::stamp) {
    reach_.right += brush.stamp_width;
    reach_.bottom += std::ssize(brush.stamp_samples) / brush.stamp_width;
  } else {
    const std::int64_t lengths = std::accumulate(brush.lengths.begin(), brush.lengths.end(), std::int64_t{0});
    const std::int64_t margin = lengths / units_per_pixel + 2;
    reach_ = reach_.grown(margin, margin);
  }
}

bool Coverage::may_touch(Range area) const {
  if (brush_.shape != Brush::Shape::circle && brush_.shape != Brush::Shape::capsule) return true;
  const Point middle = centre_of((area.left + area.right) / 2, (area.top + area.bottom) / 2);
  return Stroke(brush_.points.front().pixels(), brush_.points.back().pixels()).distance(middle) <
         brush_.length(0) + static_cast<double>(area.width() + area.height()) / 2 + 3;
}

void Coverage::row(std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) const {
  cover_row_(brush_, centre_of(x, y), out);
}

}  // namespace isohull::detail
