#include "query/shadows.hpp"

#include <numbers>

#include "query/points.hpp"

namespace isohull::detail {
namespace {

bool is_between(const OneWayWall& wall, Point first, Point second) {
  const Point along = wall.to - wall.from;
  const Point way = second - first;
  return (cross(along, first - wall.from) < 0) != (cross(along, second - wall.from) < 0) &&
         (cross(way, wall.from - first) < 0) != (cross(way, wall.to - first) < 0);
}

/// A point that is across a wall from the middle is left out, or a body that lies across a thin floor could
/// go neither up nor down.
std::vector<Point> probes_of(std::span<const RoundedPolygon> body, std::span<const OneWayWall> walls) {
  const RoundedPolygon& largest = *std::ranges::max_element(
      body, {}, [](const RoundedPolygon& part) { return middle_and_area(part).second; });
  const Point middle = middle_and_area(largest).first;
  std::vector<Point> probes{middle};
  const auto add = [&](Point to_rim) {
    const Point probe = middle + 0.5 * to_rim;
    if (std::ranges::none_of(walls, [&](const OneWayWall& wall) { return is_between(wall, middle, probe); }))
      probes.push_back(probe);
  };
  for (const Point corner : largest.points) add(corner - middle);
  if (largest.points.size() < 3) {
    for (const Point way : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) add(largest.radius * way);
  }
  return probes;
}

/// Sets the moves that end behind the wall from `first` to `second`, as it is seen from the origin.
void draw_shadow(Point first, Point second, BitPlane& moves) {
  const Range area = moves.area();
  const bool is_above = first.y < 0 && second.y < 0;
  const bool is_below = first.y > 0 && second.y > 0;
  const std::int64_t top = is_below ? std::max(pixel_of(std::min(first.y, second.y)), area.top) : area.top;
  const std::int64_t bottom =
      is_above ? std::min(pixel_of(std::max(first.y, second.y)) + 1, area.bottom) : area.bottom;
  for (std::int64_t row = top; row < bottom; ++row) {
    double left = -HUGE_VAL;
    double right = HUGE_VAL;
    const auto keep_left_of = [&, y = static_cast<double>(row)](Point start, Point way) {
      const double rise = way.x * (y - start.y);
      if (way.y > 0) right = std::min(right, start.x + rise / way.y);
      if (way.y < 0) left = std::max(left, start.x + rise / way.y);
      if (way.y == 0 && rise < 0) right = -HUGE_VAL;
    };
    keep_left_of({}, second);
    keep_left_of({}, -1.0 * first);
    keep_left_of(first, second - first);
    if (left <= right) moves.set(area & Range{-pixel_of(-left), row, pixel_of(right) + 1, row + 1});
  }
}

}  // namespace

BitPlane moves_through(std::span<const OneWayWall> walls, std::span<const RoundedPolygon> body,
                       std::int64_t distance) {
  BitPlane moves;
  moves.reset(Range::at(0, 0).grown(distance, distance));
  if (walls.empty()) return moves;
  for (const Point probe : probes_of(body, walls)) {
    for (const OneWayWall& wall : walls) {
      const bool faces_probe = cross(wall.from - probe, wall.to - probe) < 0;
      if (faces_probe) draw_shadow(wall.from - probe, wall.to - probe, moves);
    }
  }
  return moves;
}

std::pair<Point, double> middle_and_area(const RoundedPolygon& part) {
  const Point first = part.points.front();
  const auto count = static_cast<double>(part.points.size());
  Point middle = first;
  double twice_area = 0;
  double perimeter = 0;
  Point from = part.points.back() - first;
  for (const Point point : part.points) {
    const Point to = point - first;
    middle = {middle.x + to.x / count, middle.y + to.y / count};
    twice_area += cross(from, to);
    perimeter += length_of(to - from);
    from = to;
  }
  return {middle, std::abs(twice_area) / 2 + (perimeter + std::numbers::pi * part.radius) * part.radius};
}

}  // namespace isohull::detail
