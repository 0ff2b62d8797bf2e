// The queries of queries.hpp, on a world's surface or a bake's. A surface has these calls:
//   show_to(search)       shows a search all edges that may matter to it
//   is_inside(point)      whether the point is in the solid
//   way_out_from(point)   if it is, the nearest edge
//   identify(edge, hit)   fills in the hit's material and shapes
#pragma once

#include "isohull/debris.hpp"
#include "query/searches.hpp"

namespace isohull::detail {

/// Far outside any world. Within it, no product overflows.
inline bool is_in_reach(Point point) {
  constexpr double farthest = 1e12;
  return std::abs(point.x) <= farthest && std::abs(point.y) <= farthest;
}

/// A point just inside the solid behind a hit, and clear of the edge's ends.
inline Point just_behind(const SurfaceEdge& edge, Point hit) {
  constexpr double depth = 0x1p-20;
  constexpr double end_margin = 0x1p-12;
  const Point along = unit(edge.axis());
  hit = edge.nearest_to(hit);  // Rounding puts the hit of a very long ray far from its edge.
  if (dot(hit - edge.from, along) < end_margin) hit = edge.from + end_margin * along;
  if (dot(edge.to - hit, along) < end_margin) hit = edge.to - end_margin * along;
  return hit + depth * Point{-along.y, along.x};
}

template <class Surface>
Hit hit_on(const Surface& surface, const SurfaceEdge& edge, Hit hit) {
  surface.identify(edge, hit);
  return hit;
}

template <class Surface>
std::optional<Hit> first_crossing(const Surface& surface, const Flight& flight, double most_time) {
  FirstCrossing search(flight, most_time);
  surface.show_to(search);
  if (!search.edge()) return std::nullopt;
  const double time = search.cost();
  return hit_on(surface, *search.edge(),
                {flight.at(time), unit(search.edge()->outward()), time, time * length_of(flight.way())});
}

template <class Surface>
std::optional<Hit> cast_ray(const Surface& surface, Point from, Point to) {
  if (!is_finite(from) || !is_finite(to - from)) return std::nullopt;
  return first_crossing(surface, {from, to - from}, 1);
}

template <class Surface>
std::optional<Hit> find_ground_below(const Surface& surface, Point point, double max_distance) {
  if (!is_in_reach(point) || !(max_distance >= 0)) return std::nullopt;
  std::optional<Hit> hit = first_crossing(surface, {point, {0, 1}}, max_distance);
  if (hit) hit->fraction = 0;
  return hit;
}

template <class Surface>
std::optional<SurfaceEdge> nearest_edge(const Surface& surface, Point point, double max_distance) {
  if (!is_in_reach(point) || !(max_distance >= 0)) return std::nullopt;
  NearestEdge search(point, max_distance);
  surface.show_to(search);
  return search.edge();
}

inline Hit hit_nearest_to(const SurfaceEdge& edge, Point point) {
  const double distance = std::sqrt(edge.squared_distance_to(point));
  Hit hit{edge.nearest_to(point), unit(edge.way_to(point)), 0, distance};
  if (edge.is_in_front_of(point)) {
    hit.distance = -distance;
    if (!edge.is_beside(point)) hit.normal = -1 * hit.normal;
  }
  return hit;
}

template <class Surface>
std::optional<Hit> find_nearest_surface(const Surface& surface, Point point, double max_distance) {
  const std::optional<SurfaceEdge> edge = nearest_edge(surface, point, max_distance);
  if (!edge) return std::nullopt;
  return hit_on(surface, *edge, hit_nearest_to(*edge, point));
}

template <class Surface>
std::optional<Hit> cast_circle(const Surface& surface, Point from, Point to, double radius) {
  constexpr double least_radius = 0x1p-16;  // A smaller circle could slip between two edges, as no ray can.
  if (!is_in_reach(from) || !is_in_reach(to) || !is_in_reach({radius, 0}) || radius < 0) return std::nullopt;
  if (const std::optional<SurfaceEdge> way_out = surface.way_out_from(from)) {
    const Hit nearest = hit_nearest_to(*way_out, from);
    return hit_on(surface, *way_out, {nearest.point, nearest.normal});
  }
  if (radius < least_radius) return cast_ray(surface, from, to);

  const Flight flight(from, to - from);
  FirstTouch search(flight, radius);
  surface.show_to(search);
  if (!search.edge()) return std::nullopt;
  const SurfaceEdge& edge = *search.edge();
  const double time = search.cost();
  const Point centre = flight.at(time);
  return hit_on(surface, edge,
                {edge.nearest_to(centre), unit(edge.way_to(centre)), time, time * length_of(flight.way())});
}

template <class Surface>
bool does_circle_overlap(const Surface& surface, Point centre, double radius) {
  return radius >= 0 && (surface.is_inside(centre) || nearest_edge(surface, centre, radius));
}

/// The radius must be over 0.
template <class Surface>
bool does_capsule_overlap(const Surface& surface, Point from, Point to, double radius) {
  if (!is_in_reach(from) || !is_in_reach(to)) return false;
  if (does_circle_overlap(surface, from, radius)) return true;
  FirstTouch search({from, to - from}, radius);
  surface.show_to(search);
  return search.edge().has_value();
}

template <class Surface>
bool does_box_overlap(const Surface& surface, Point centre, Point half_size, double angle) {
  if (!is_in_reach(centre) || !is_in_reach(half_size) || !is_in_reach({angle, 0}) || half_size.x < 0 ||
      half_size.y < 0) {
    return false;
  }
  if (surface.is_inside(centre)) return true;
  EdgeInBox search(centre, half_size, angle == 0 ? Point{1, 0} : direction_of(angle));
  surface.show_to(search);
  return search.is_found();
}

}  // namespace isohull::detail
