// Continuous collision with the ground, for a physics engine that has none.
#include "physics/buried_bodies.hpp"
#include "physics/terrain_state.hpp"
#include "query/room.hpp"
#include "query/searches.hpp"

namespace isohull::detail {
namespace {

/// In px: how deep a step may end. Less would slow the bodies that slide over rough ground.
constexpr double deepest_step = 1.5;
/// The same as a share of the body's width, so that the middle of a small one stays outside.
constexpr double deepest_share = 0.2;

/// One body's next step, in the world's px.
struct ComingStep {
  /// Shortens the step until this circle ends no deeper than it may.
  void limit_by(Point centre, double radius) {
    const std::optional<Hit> hit = world.circle_cast(centre, centre + way, radius);
    if (!hit) return;
    const double inwards = -dot(way, hit->normal);
    if (inwards > 0) share = std::min(share, hit->fraction + depth / inwards);
  }

  const World& world;
  Point way;
  double depth = 0;
  double share = 1;
};

/// How much of its next step the body may take.
double free_share(const TerrainFrame& frame, BodyHandle body, Point way) {
  const World& world = *frame.world;
  const auto [low, high] = frame.extent_of(body);
  const Point size = high - low;
  if (!world.overlaps_circle(0.5 * (low + high), length_of(size) / 2 + length_of(way))) return 1;

  ComingStep step{world, way, std::min(deepest_step, deepest_share * std::min(size.x, size.y))};
  for (const RoundedPolygon& part : parts_in_pixels(frame, body)) {
    const Point middle = middle_and_area(part).first;
    // The game may be letting it through on purpose.
    if (world.is_inside_shapes(middle)) continue;
    // A spike of ground can pass between the corners.
    step.limit_by(middle, 2 * step.depth);
    for (const Point point : part.points) step.limit_by(point, part.radius);
  }
  return step.share;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::vector<std::pair<BodyHandle, double>> BasicTerrain::steps_to_shorten(double seconds) const {
  if (!std::isfinite(seconds) || seconds <= 0) return {};
  const TerrainFrame& frame = state_->frame();
  std::vector<std::pair<BodyHandle, double>> steps;
  for (const BodyHandle body : frame.physics.moving_bodies()) {
    const Point way = seconds * frame.vector_to_pixels(frame.physics.state_of(body).motion.velocity);
    if (!(length_of(way) > deepest_step)) continue;
    const double share = free_share(frame, body, way);
    if (share < 1) steps.emplace_back(body, share);
  }
  return steps;
}

}  // namespace isohull
