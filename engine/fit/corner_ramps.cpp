#include "fit/corner_ramps.hpp"

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {
namespace {

/// Whether the chain is one edge from an upright seam to a level one, or the other way.
bool clips_tile_corner(const Chain& chain, int tile) {
  if (chain.loop || chain.points.size() != 2) return false;
  const auto is_seam = [&](std::int32_t place) {
    return (place - half_pixel) % (tile * units_per_pixel) == 0;
  };
  const Vertex from = chain.points[0];
  const Vertex to = chain.points[1];
  return (is_seam(from.x) && is_seam(to.y)) || (is_seam(from.y) && is_seam(to.x));
}

/// Where a ramp from `top` meets the ground that runs from `foot` to `beyond`. `solid_side` is 1 if the solid
/// is on the left of that way, and else -1. Nothing unless `top` makes a low, steep step on that ground.
std::optional<Vertex> end_of_ramp(Vertex top, Vertex foot, Vertex beyond, int solid_side,
                                  const Options& options) {
  constexpr double length_per_rise = 12;
  constexpr double highest_step_pixels = 0.75;
  constexpr double most_of_the_ground = 0.75;
  const Vertex way = beyond - foot;
  const double length = distance(foot, beyond);
  if (length == 0) return std::nullopt;
  const double rise = -solid_side * static_cast<double>(cross(way, top - foot)) / length;
  const double run = -static_cast<double>(dot(way, top - foot)) / length;
  if (rise > std::min(highest_step_pixels, options.epsilon) * units_per_pixel || run <= 0 ||
      run >= length_per_rise * rise)
    return std::nullopt;
  const double share = std::min((length_per_rise * rise - run) / length, most_of_the_ground);
  return foot + Vertex{static_cast<std::int32_t>(share * way.x), static_cast<std::int32_t>(share * way.y)};
}

}  // namespace

std::optional<Ramp> ramp_over_corner(const Chain& chain, const Options& options) {
  if (!options.per_tile || options.outline == OutlineStyle::blocky || !clips_tile_corner(chain, options.tile))
    return std::nullopt;
  const Vertex from = chain.points[0];
  const Vertex to = chain.points[1];
  if (const std::optional<Vertex> end = end_of_ramp(from, to, chain.next, 1, options))
    return Ramp{from, *end};
  if (const std::optional<Vertex> start = end_of_ramp(to, from, chain.prev, -1, options))
    return Ramp{*start, to};
  return std::nullopt;
}

}  // namespace isohull::detail
