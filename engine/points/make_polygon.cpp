// The public make_polygon(): the job of Box2D's polygon constructor, with errors where that one aborts.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <string>

#include "isohull/shapes.hpp"
#include "points/real_predicates.hpp"

namespace isohull {

using namespace detail;

namespace {

Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
double length(Point a) {
  const double larger =
      std::max(std::abs(a.x), std::abs(a.y));  // Scaling keeps tiny squares from underflowing.
  const Point scaled{a.x / larger, a.y / larger};
  return larger == 0 ? 0 : larger * std::sqrt(scaled.x * scaled.x + scaled.y * scaled.y);
}

std::vector<Point> weld(std::span<const Point> points, double distance) {
  if (distance == 0) return {points.begin(), points.end()};
  std::vector<Point> kept;
  std::multimap<std::pair<double, double>, Point> by_cell;
  for (const Point point : points) {
    const double column = std::floor(point.x / (2 * distance));
    const double row = std::floor(point.y / (2 * distance));
    const auto has_close_point = [&](double in_column) {
      return std::any_of(by_cell.lower_bound({in_column, row - 1}), by_cell.upper_bound({in_column, row + 1}),
                         [&](const auto& other) { return length(other.second - point) < distance; });
    };
    if (has_close_point(column - 1) || has_close_point(column) || has_close_point(column + 1)) continue;
    by_cell.insert({{column, row}, point});
    kept.push_back(point);
  }
  return kept;
}

/// Drops the corner that loses least area, the earliest on a tie, until `limit` are left.
std::vector<Point> drop_smallest_corners(const std::vector<Point>& hull, std::size_t limit) {
  const std::size_t size = hull.size();
  std::vector<std::size_t> before(size);
  std::vector<std::size_t> after(size);
  for (std::size_t i = 0; i < size; ++i) {
    before[i] = (i + size - 1) % size;
    after[i] = (i + 1) % size;
  }
  const auto entry = [&](std::size_t i) {
    return std::pair(cross(hull[i] - hull[before[i]], hull[after[i]] - hull[i]), i);
  };
  std::set<std::pair<double, std::size_t>> by_loss;
  for (std::size_t i = 0; i < size; ++i) by_loss.insert(entry(i));
  while (by_loss.size() > limit) {
    const std::size_t dropped = by_loss.begin()->second;
    const std::size_t previous = before[dropped];
    const std::size_t next = after[dropped];
    for (const std::size_t i : {dropped, previous, next}) by_loss.erase(entry(i));
    after[previous] = next;
    before[next] = previous;
    by_loss.insert({entry(previous), entry(next)});
  }
  std::vector<Point> kept;
  kept.reserve(by_loss.size());
  for (const auto& [loss, index] : by_loss) kept.push_back(hull[index]);
  return *convex_hull(kept);
}

ConvexPolygon measure(std::vector<Point> points) {
  ConvexPolygon polygon;
  Point moment;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point next = points[(i + 1) % points.size()];
    const Point edge = next - points[i];
    polygon.normals.push_back({edge.y / length(edge), (0 - edge.x) / length(edge)});
    const Point a = points[i] - points[0];
    const Point b = next - points[0];
    const double area = cross(a, b) / 2;
    polygon.area += area;
    moment = {moment.x + area * (a.x + b.x), moment.y + area * (a.y + b.y)};
  }
  polygon.centroid = {points[0].x + moment.x / (3 * polygon.area),
                      points[0].y + moment.y / (3 * polygon.area)};
  polygon.points = std::move(points);
  return polygon;
}

Status check_input(std::span<const Point> points, const PolygonOptions& options) {
  if (!(options.weld_distance >= 0) || std::isinf(options.weld_distance)) {
    return {ErrorCode::invalid_argument, "the weld distance must be a finite number of at least 0"};
  }
  if (options.max_vertices < 3) return {ErrorCode::invalid_argument, "max_vertices must be at least 3"};
  if (Status status = require_finite(points); !status) return status;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (std::max(std::abs(points[i].x), std::abs(points[i].y)) > std::numeric_limits<float>::max()) {
      return {ErrorCode::too_large, "point " + std::to_string(i) + " is too large for Box2D's floats"};
    }
  }
  if (points.size() < 3) {
    return {ErrorCode::degenerate, "a polygon needs at least 3 points, not " + std::to_string(points.size())};
  }
  return {};
}

Result<ConvexPolygon> weld_and_wrap(std::span<const Point> points, const PolygonOptions& options) {
  const std::vector<Point> welded = weld(points, options.weld_distance);
  if (welded.size() < 3) {
    return Status(ErrorCode::degenerate, "the points are so close that they weld into " +
                                             std::to_string(welded.size()) + ", and a polygon needs 3");
  }
  const std::vector<Point> hull = *convex_hull(welded);
  if (hull.size() < 3) return Status(ErrorCode::degenerate, "the points are collinear");
  ConvexPolygon polygon =
      measure(drop_smallest_corners(hull, static_cast<std::size_t>(options.max_vertices)));
  // The least area whose centroid Box2D will compute.
  if (!(polygon.area > std::numeric_limits<float>::epsilon())) {
    return Status(ErrorCode::degenerate, "the points are nearly collinear: they enclose almost no area");
  }
  return polygon;
}

}  // namespace

Result<ConvexPolygon> make_polygon(std::span<const Point> points, const PolygonOptions& options) {
  if (Status status = check_input(points, options); !status) return status;
  Result<ConvexPolygon> polygon = weld_and_wrap(points, options);
  if (!polygon) return polygon;
  std::vector<std::array<float, 2>> floats;
  for (const Point point : polygon->points)
    floats.push_back({static_cast<float>(point.x), static_cast<float>(point.y)});
  std::vector<Point> as_box2d_sees;
  as_box2d_sees.reserve(floats.size());
  for (const auto [x, y] : floats) as_box2d_sees.push_back({x, y});
  if (const Status status = weld_and_wrap(as_box2d_sees, options).status(); !status) {
    return Status(status.code(), "rounded to Box2D's floats, " + status.message());
  }
  return polygon;
}

}  // namespace isohull
