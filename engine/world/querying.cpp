// The calls of a World that ask about its published shapes.
#include "query/surface_queries.hpp"
#include "query/world_surface.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

namespace {

template <class State>
WorldSurface surface_of(const State& state) {
  return {state.layout, state.samples, state.shapes};
}

}  // namespace

bool World::is_inside_shapes(Point point) const { return surface_of(*state_).is_inside(point); }

std::optional<RayHit> World::ray_cast(Point from, Point to) const {
  return cast_ray(surface_of(*state_), from, to);
}

std::optional<RayHit> World::circle_cast(Point from, Point to, double radius) const {
  return cast_circle(surface_of(*state_), from, to, radius);
}

std::optional<SurfaceHit> World::nearest_surface(Point point, double max_distance) const {
  return find_nearest_surface(surface_of(*state_), point, max_distance);
}

std::optional<SurfaceHit> World::ground_below(Point point, double max_distance) const {
  return find_ground_below(surface_of(*state_), point, max_distance);
}

bool World::overlaps_circle(Point centre, double radius) const {
  return does_circle_overlap(surface_of(*state_), centre, radius);
}

bool World::overlaps_box(Point centre, Point half_size, double angle) const {
  return does_box_overlap(surface_of(*state_), centre, half_size, angle);
}

}  // namespace isohull
