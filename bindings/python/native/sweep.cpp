#include "sweep.hpp"

#include <cmath>

namespace isohull::python {
namespace {

/// In px: how deep a step may end. Less would slow the bodies that slide over rough ground.
constexpr double deepest_step = 1.5;
/// The same as a share of the body's width, so that the middle of a small one stays outside.
constexpr double deepest_share = 0.2;

/// One body's next step, in the world's px.
struct Sweep {
  /// Shortens the step until this circle ends no deeper than it may.
  void limit_by(Point centre, double radius) {
    const std::optional<Hit> hit = world.circle_cast(centre, {centre.x + way.x, centre.y + way.y}, radius);
    if (!hit) return;
    const double inwards = -(way.x * hit->normal.x + way.y * hit->normal.y);
    if (inwards > 0) share = std::min(share, hit->fraction + depth / inwards);
  }

  const World& world;
  Point way;
  double depth = 0;
  double share = 1;
};

/// From the engine's units to px. The library's own conversion rounds to floats.
struct PixelFrame {
  Point way_of(Point units) const { return {units.x * scale, units.y * (is_y_up ? -scale : scale)}; }
  Point place_of(Point units) const { return way_of({units.x - origin.x, units.y - origin.y}); }

  double scale = 1;
  bool is_y_up = false;
  Point origin;
};

/// How much of its next step the body may take.
double free_share(PhysicsBackend& physics, BodyHandle body, const World& world, const PixelFrame& frame,
                  Point way) {
  const auto [low, high] = physics.box_of(body);
  const Point size = {(high.x - low.x) * frame.scale, (high.y - low.y) * frame.scale};
  const Point middle = frame.place_of({(low.x + high.x) / 2, (low.y + high.y) / 2});
  const double reach = std::hypot(size.x, size.y) / 2 + std::hypot(way.x, way.y);
  if (!world.overlaps_circle(middle, reach)) return 1;

  Sweep sweep{world, way, std::min(deepest_step, deepest_share * std::min(size.x, size.y))};
  for (const BodyPart& part : physics.parts_of(body)) {
    Point centre;
    for (const Point point : part.points) {
      const auto count = static_cast<double>(part.points.size());
      centre = {centre.x + point.x / count, centre.y + point.y / count};
    }
    centre = frame.place_of(centre);
    // The game may be letting it through on purpose.
    if (world.is_inside_shapes(centre)) continue;
    // A spike of ground can pass between the corners.
    sweep.limit_by(centre, 2 * sweep.depth);
    for (const Point point : part.points) sweep.limit_by(frame.place_of(point), part.radius * frame.scale);
  }
  return sweep.share;
}

}  // namespace

std::vector<std::pair<BodyHandle, double>> steps_to_shorten(const BasicTerrain& terrain, const World& world,
                                                            double seconds) {
  if (!std::isfinite(seconds) || seconds <= 0) return {};
  PhysicsBackend& physics = terrain.backend();
  const auto& [y_axis, origin] = terrain.placement();
  const PixelFrame frame{world.options().shapes.pixels_per_meter / physics.units_per_meter(),
                         y_axis == YAxis::up, origin};
  std::vector<std::pair<BodyHandle, double>> steps;
  for (const BodyHandle body : physics.moving_bodies()) {
    const Point velocity = physics.state_of(body).motion.velocity;
    const Point way = frame.way_of({velocity.x * seconds, velocity.y * seconds});
    if (!(std::hypot(way.x, way.y) > deepest_step)) continue;
    const double share = free_share(physics, body, world, frame, way);
    if (share < 1) steps.emplace_back(body, share);
  }
  return steps;
}

}  // namespace isohull::python
