// Noticing that a body is inside the ground, and taking it out.
#pragma once

#include <numbers>

#include "isohull/detail/terrain_frame.hpp"

namespace isohull::detail {

/// How far `Terrain::rescue` looks unless it is told otherwise, in px.
inline constexpr double usual_rescue_distance = 256;

/// The shapes of a body that collide, in px.
template <class Physics>
std::vector<RoundedPolygon> parts_in_pixels(const TerrainFrame& frame, typename Physics::Body body) {
  std::vector<RoundedPolygon> parts;
  Physics::visit_parts(body, [&](const std::vector<Meters>& points, float radius) {
    RoundedPolygon& part = parts.emplace_back();
    for (const Meters point : points) part.points.push_back(frame.to_pixels(point));
    part.radius = radius * frame.pixels_per_unit();
  });
  return parts;
}

/// The mean of a part's points, and its area.
inline std::pair<Point, double> middle_and_area(const RoundedPolygon& part) {
  const Point first = part.points.front();
  const auto count = static_cast<double>(part.points.size());
  Point middle = first;
  double twice_area = 0;
  double perimeter = 0;
  Point from{part.points.back().x - first.x, part.points.back().y - first.y};
  for (const Point point : part.points) {
    const Point to{point.x - first.x, point.y - first.y};
    middle = {middle.x + to.x / count, middle.y + to.y / count};
    twice_area += from.x * to.y - from.y * to.x;
    perimeter += std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    from = to;
  }
  return {middle, std::abs(twice_area) / 2 + (perimeter + std::numbers::pi * part.radius) * part.radius};
}

/// Its middle, and points halfway from there to its rim.
inline std::vector<Point> inner_points(const RoundedPolygon& part, Point middle) {
  std::vector<Point> points{middle};
  for (const Point point : part.points) {
    if (point != middle) points.push_back({(point.x + middle.x) / 2, (point.y + middle.y) / 2});
  }
  if (part.points.size() > 2) return points;
  const double half = part.radius / 2;
  for (const double step : {-half, half}) {
    points.insert(points.end(), {{middle.x + step, middle.y}, {middle.x, middle.y + step}});
  }
  return points;
}

/// A chain lets through a shape whose middle is behind it, and ground that reaches halfway there can squeeze
/// it through the other side of a gap. A few such shapes are no burial, because the slivers of a resting body
/// dip into the ground.
template <class Physics>
bool is_buried(const TerrainFrame& frame, typename Physics::Body body) {
  constexpr double least_buried_share = 0.1;
  const World& world = *frame.world;
  const auto is_inside = [&](Point point) { return world.is_inside_shapes(point); };
  double whole = 0;
  double buried = 0;
  for (const RoundedPolygon& part : parts_in_pixels<Physics>(frame, body)) {
    const auto [middle, area] = middle_and_area(part);
    whole += area;
    if (std::ranges::any_of(inner_points(part, middle), is_inside)) buried += area;
  }
  return buried > least_buried_share * whole;
}

template <class Physics>
bool move_to_room(const TerrainFrame& frame, typename Physics::Body body, double max_distance) {
  const std::optional<Point> offset =
      frame.world->nearest_room(parts_in_pixels<Physics>(frame, body), max_distance);
  if (!offset) return false;
  if (*offset == Point{}) return true;
  Physics::move_by(body, frame.vector_to_meters(*offset));
  Physics::set_motion(body, {});
  Physics::wake(body);
  return true;
}

}  // namespace isohull::detail
