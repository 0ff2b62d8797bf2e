// The public queries, each of which runs on the surface of a world or of a bake.
#include "query/baked_surface.hpp"
#include "query/world_surface.hpp"

namespace isohull {

using namespace detail;

Result<GeometryIndex> GeometryIndex::create(const Geometry& geometry) {
  const Emit lists = geometry.options().emit;
  if (lists != Emit::automatic && !has(lists, Emit::chains | Emit::contours | Emit::hulls))
    return Status(ErrorCode::invalid_argument, "an index needs a bake that emits chains or contours");
  return guarded([&] { return GeometryIndex(std::make_shared<BakedSurface>(geometry)); });
}

/// Gives `query(surface)`.
template <class Query>
auto Surface::ask(const Query& query) const {
  return world_ != nullptr ? query(*world_) : query(*baked_);
}

bool Surface::is_inside_shapes(Point point) const {
  return ask([&](const auto& surface) { return surface.is_inside(point); });
}

std::optional<Hit> Surface::ray_cast(Point start, Point end) const {
  return ask([&](const auto& surface) { return cast_ray(surface, start, end); });
}

std::optional<Hit> Surface::circle_cast(Point start, Point end, double radius) const {
  return ask([&](const auto& surface) { return cast_circle(surface, start, end, radius); });
}

std::optional<Hit> Surface::nearest_surface(Point point, double max_distance) const {
  return ask([&](const auto& surface) { return find_nearest_surface(surface, point, max_distance); });
}

std::optional<Hit> Surface::ground_below(Point point, double max_distance) const {
  return ask([&](const auto& surface) { return find_ground_below(surface, point, max_distance); });
}

bool Surface::overlaps_circle(Point centre, double radius) const {
  return ask([&](const auto& surface) { return does_circle_overlap(surface, centre, radius); });
}

bool Surface::overlaps_box(Point centre, Point half_size, double angle) const {
  return ask([&](const auto& surface) { return does_box_overlap(surface, centre, half_size, angle); });
}

}  // namespace isohull
