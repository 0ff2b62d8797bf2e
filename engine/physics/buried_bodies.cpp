#include "physics/buried_bodies.hpp"

#include <numbers>

namespace isohull::detail {
namespace {

/// The mean of a part's points, and its area.
std::pair<Point, double> middle_and_area(const RoundedPolygon& part) {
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

/// Points round a part, about `spacing` apart.
std::vector<Point> rim_of(const RoundedPolygon& part, double spacing) {
  constexpr double most_steps = 1024;
  const auto steps_along = [&](double length) {
    return static_cast<int>(std::min(std::ceil(length / spacing), most_steps));
  };
  const bool is_round = part.radius > spacing / 2;
  std::vector<Point> rim;
  Point from = part.points.back();
  for (const Point to : part.points) {
    const Point edge{to.x - from.x, to.y - from.y};
    const double length = std::sqrt(edge.x * edge.x + edge.y * edge.y);
    for (int step = 0, steps = steps_along(length); step < steps; ++step) {
      const Point at{from.x + edge.x * step / steps, from.y + edge.y * step / steps};
      const Point out{edge.y / length * part.radius, -edge.x / length * part.radius};
      rim.push_back({at.x + out.x, at.y + out.y});
      if (is_round) rim.push_back({at.x - out.x, at.y - out.y});
    }
    constexpr double full_turn = 2 * std::numbers::pi;
    for (int step = 0, steps = is_round ? steps_along(full_turn * part.radius) : 0; step < steps; ++step) {
      const Point way = direction_of(full_turn * step / steps);
      rim.push_back({to.x + way.x * part.radius, to.y + way.y * part.radius});
    }
    from = to;
  }
  return rim;
}

}  // namespace

std::vector<RoundedPolygon> parts_in_pixels(const TerrainFrame& frame, BodyHandle body) {
  const Filter terrain = frame.filter.value_or(Filter());
  std::vector<RoundedPolygon> parts;
  for (BodyPart& part : frame.physics.parts_of(body)) {
    if (part.points.empty() || !terrain.meets({part.category_bits, part.mask_bits})) continue;
    for (Point& point : part.points) point = frame.to_pixels(point);
    parts.push_back({std::move(part.points), part.radius * frame.pixels_per_unit()});
  }
  return parts;
}

/// A chain lets through a shape whose middle is behind it. A few such shapes are no burial, because the
/// slivers of a resting body dip into the ground. But a body that is anywhere deeper in the ground than
/// contact explains can be squeezed or slide through too.
bool is_buried(const TerrainFrame& frame, BodyHandle body) {
  constexpr double least_buried_share = 0.1;
  constexpr double resting_depth_meters = 0.05;
  constexpr double seconds_of_impact = 1.0 / 60;
  const World& world = *frame.world;
  const Point velocity = frame.vector_to_pixels(frame.physics.state_of(body).motion.velocity);
  const double resting_depth = resting_depth_meters * frame.options().pixels_per_meter;
  const double depth = resting_depth + frame.slack +
                       seconds_of_impact * std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
  const auto is_deep = [&](Point at) {
    return world.is_inside_shapes({at.x, at.y - depth}) && world.is_inside_shapes({at.x, at.y + depth}) &&
           world.is_inside_shapes({at.x - depth, at.y}) && world.is_inside_shapes({at.x + depth, at.y}) &&
           world.is_inside_shapes(at);
  };
  double whole = 0;
  double buried = 0;
  for (const RoundedPolygon& part : parts_in_pixels(frame, body)) {
    if (std::ranges::any_of(rim_of(part, 2 * resting_depth), is_deep)) return true;
    const auto [middle, area] = middle_and_area(part);
    whole += area;
    if (world.is_inside_shapes(middle)) buried += area;
  }
  return buried > least_buried_share * whole;
}

bool move_to_room(const TerrainFrame& frame, BodyHandle body, double max_distance) {
  const std::optional<Point> offset = frame.world->nearest_room(parts_in_pixels(frame, body), max_distance);
  if (!offset) return false;
  PhysicsBackend& physics = frame.physics;
  const Point position = physics.state_of(body).position;
  const Point move = frame.vector_to_units(*offset);
  physics.set_place(body, {{position.x + move.x, position.y + move.y}, physics.rotation_of(body)});
  physics.set_motion(body, {});
  physics.wake(body);
  return true;
}

}  // namespace isohull::detail
