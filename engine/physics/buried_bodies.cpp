#include "physics/buried_bodies.hpp"

#include <numbers>

#include "physics/terrain_state.hpp"
#include "query/points.hpp"
#include "query/room.hpp"
#include "query/surface_queries.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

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

/// The part, shrunk towards its middle until its rim is at least `depth` further in. Nothing if it is too
/// thin.
std::optional<RoundedPolygon> core_of(const RoundedPolygon& part, double depth) {
  if (part.radius > depth) return RoundedPolygon{part.points, part.radius - depth};
  const Point middle = middle_and_area(part).first;
  double to_nearest_side = any_distance;
  Point from = part.points.back();
  for (const Point to : part.points) {
    if (to != from)
      to_nearest_side = std::min(to_nearest_side, std::abs(cross(unit(to - from), middle - from)));
    from = to;
  }
  constexpr double least_radius = 1.0 / units_per_pixel;
  const double shrinkage = depth - part.radius + least_radius;
  if (part.points.size() < 3 || to_nearest_side <= shrinkage) return std::nullopt;
  RoundedPolygon core{part.points, least_radius};
  for (Point& point : core.points) point = point + shrinkage / to_nearest_side * (middle - point);
  return core;
}

/// Whether ground, however thin, reaches more than `depth` into the part.
bool is_pierced(const World& world, const RoundedPolygon& part, double depth) {
  const std::optional<RoundedPolygon> core = core_of(part, depth);
  if (!core) return false;
  Point from = core->points.back();
  return std::ranges::any_of(core->points, [&](Point to) {
    return does_capsule_overlap(WorldState::of(world).surface, std::exchange(from, to), to, core->radius);
  });
}

/// Whether the part is pierced, or a point of its rim is in the ground and stays so if it is moved by `depth`
/// along either axis.
bool reaches_deep(const World& world, const RoundedPolygon& part, double depth, double spacing) {
  const std::array<Point, 5> moves{{{0, -depth}, {0, depth}, {-depth, 0}, {depth, 0}, {0, 0}}};
  Extent corners;
  for (const Point point : part.points) corners.include(point);
  const auto [low, high] = corners.grown(part.radius);
  const Point middle = 0.5 * (low + high);
  const Point half_size = 0.5 * (high - low);
  // Most parts are clear of the ground after one of the moves, which their box shows at once.
  const auto may_stay_inside = [&](Point move) { return world.overlaps_box(middle + move, half_size); };
  if (!std::ranges::all_of(moves, may_stay_inside)) return false;
  if (is_pierced(world, part, depth)) return true;
  return std::ranges::any_of(rim_of(part, spacing), [&](Point at) {
    return std::ranges::all_of(moves, [&](Point move) { return world.is_inside_shapes(at + move); });
  });
}

/// The shapes of a body that collide with what has that filter.
std::vector<RoundedPolygon> parts_meeting(const TerrainFrame& frame, BodyHandle body, const Filter& filter) {
  std::vector<RoundedPolygon> parts;
  for (BodyPart& part : frame.physics.parts_of(body)) {
    if (part.points.empty() || !filter.meets({part.category_bits, part.mask_bits})) continue;
    for (Point& point : part.points) point = frame.to_pixels(point);
    parts.push_back({std::move(part.points), part.radius * frame.pixels_per_unit()});
  }
  return parts;
}

Filter filter_of(PhysicsBackend& physics, BodyHandle body) {
  Filter all{0, 0};
  for (const BodyPart& part : physics.parts_of(body))
    all = {all.category_bits | part.category_bits, all.mask_bits | part.mask_bits};
  return all;
}

/// A segment stops bodies from both sides.
void add_sides(const RoundedPolygon& part, std::vector<OneWayWall>& walls) {
  const Point middle = middle_and_area(part).first;
  Point from = part.points.back();
  for (const Point to : part.points) {
    const bool is_reversed = part.points.size() > 2 && cross(to - from, middle - from) < 0;
    walls.push_back(is_reversed ? OneWayWall{to, from} : OneWayWall{from, to});
    from = to;
  }
}

void add_ground_of(const TerrainState& other, const TerrainFrame& frame, const Extent& window,
                   std::vector<OneWayWall>& walls) {
  const TerrainFrame& theirs = other.frame();
  const bool is_mirrored = theirs.placement.y_axis != frame.placement.y_axis;
  for (const OneWayWall& wall : other.old_ground().walls_in(theirs, theirs.from(frame, window))) {
    const Point from = frame.to_pixels(theirs.to_units(wall.from));
    const Point to = frame.to_pixels(theirs.to_units(wall.to));
    walls.push_back(is_mirrored ? OneWayWall{to, from} : OneWayWall{from, to});
  }
}

RoomObstacles obstacles_for(const TerrainState& terrain, BodyHandle body, const Extent& window,
                            const OldGround& ground) {
  const TerrainFrame& frame = terrain.frame();
  RoomObstacles obstacles{{}, ground.walls_in(frame, window)};
  std::vector<BodyHandle> others = terrain.bodies_besides_tiles(window);
  for (const BodyHandle held : terrain.held().bodies_in(window)) others.push_back(held);
  const std::vector<TerrainState*> terrains = terrain.others();
  for (const TerrainState* other : terrains) {
    for (const BodyHandle held : other->held().bodies_in(other->frame().from(frame, window)))
      others.push_back(held);
    if (!parts_in_pixels(other->frame(), body).empty()) add_ground_of(*other, frame, window, obstacles.walls);
  }
  const Filter filter = filter_of(frame.physics, body);
  for (const BodyHandle other : others) {
    if (other == body || is_tile_of_any(terrains, other)) continue;
    const bool is_fixed = frame.physics.state_of(other).kind == BodyKind::fixed;
    for (RoundedPolygon& part : parts_meeting(frame, other, filter)) {
      if (is_fixed) add_sides(part, obstacles.walls);
      obstacles.parts.push_back(std::move(part));
    }
  }
  return obstacles;
}

}  // namespace

std::vector<RoundedPolygon> parts_in_pixels(const TerrainFrame& frame, BodyHandle body) {
  return parts_meeting(frame, body, frame.filter.value_or(Filter()));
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
  double whole = 0;
  double buried = 0;
  for (const RoundedPolygon& part : parts_in_pixels(frame, body)) {
    if (reaches_deep(world, part, depth, 2 * resting_depth)) return true;
    const auto [middle, area] = middle_and_area(part);
    whole += area;
    if (world.is_inside_shapes(middle)) buried += area;
  }
  return buried > least_buried_share * whole;
}

bool is_sunken_chip(const TerrainFrame& frame, BodyHandle body, const BodyState& state) {
  constexpr double widest_chip_meters = 0.4;
  constexpr double resting_depth_meters = 0.02;
  const Point centre = frame.to_pixels(state.position + state.to_centre_of_mass);
  if (!frame.world->is_inside_shapes(centre)) return false;
  const double scale = frame.options().pixels_per_meter;
  const auto [low, high] = frame.extent_of(body);
  return std::min(high.x - low.x, high.y - low.y) < widest_chip_meters * scale &&
         !nearest_edge(WorldState::of(*frame.world).surface, centre,
                       frame.slack + resting_depth_meters * scale);
}

bool move_to_room(const TerrainState& terrain, BodyHandle body, double max_distance,
                  const OldGround& ground) {
  const TerrainFrame& frame = terrain.frame();
  const WorldState& world = WorldState::of(*frame.world);
  const std::optional<Point> offset = find_nearest_room(
      world.layout, world.samples, world.shapes, parts_in_pixels(frame, body), max_distance,
      [&](Range window) { return obstacles_for(terrain, body, Extent::of(window.to_rect()), ground); });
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
