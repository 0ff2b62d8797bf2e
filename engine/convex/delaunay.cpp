#include "convex/delaunay.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "geometry/cancellation_scope.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {
namespace {

/// The most steps or flips spent on one new vertex.
constexpr unsigned local_effort = 256;

/// The centre of the triangle's circumcircle, brought nearer if it is out of the range of exact arithmetic.
/// None if the radius is at most `least_radius`.
std::optional<Vertex> circumcentre(Vertex a, Vertex b, Vertex c, double least_radius) {
  const Vertex p = b - a;
  const Vertex q = c - a;
  const auto p_squared = static_cast<double>(dot(p, p));
  const auto q_squared = static_cast<double>(dot(q, q));
  const double divisor = 2 * static_cast<double>(cross(p, q));
  const double x = (q.y * p_squared - p.y * q_squared) / divisor;
  const double y = (p.x * q_squared - q.x * p_squared) / divisor;
  const double radius = std::sqrt(x * x + y * y);
  if (radius <= least_radius) return std::nullopt;
  const double shrink = std::min(1.0, 0x1p28 / radius);
  return a + Vertex{static_cast<std::int32_t>(x * shrink), static_cast<std::int32_t>(y * shrink)};
}

std::int64_t side_of(const Mesh& mesh, HalfEdge edge, Vertex point) {
  return turn(mesh.origin(edge), mesh.target(edge), point);
}

/// Whether the triangle's angle opposite the edge is under about 14 degrees, and it is over 8 px long.
bool is_sliver_on(const Mesh& mesh, HalfEdge edge) {
  constexpr std::int64_t length_per_width = 4;
  constexpr std::int64_t shortest = 8 * std::int64_t{units_per_pixel};
  const Vertex one_side = mesh.origin(edge) - mesh.apex(edge);
  const Vertex other_side = mesh.target(edge) - mesh.apex(edge);
  const std::int64_t squared_length = dot(one_side, other_side);
  return squared_length > shortest * shortest &&
         cross(one_side, other_side) < squared_length / length_per_width;
}

/// How many boundary edges in a row, from this one on, have slivers that meet at one vertex.
HalfEdge fan_size(const Mesh& mesh, HalfEdge first, HalfEdge boundary_end) {
  HalfEdge edge = first;
  while (edge < boundary_end && mesh.apex(edge) == mesh.apex(first) && is_sliver_on(mesh, edge)) edge += 2;
  return (edge - first) / 2;
}

/// The rim of the next or the previous sliver that has the same apex, if there is one. A sliver's rim is its
/// short side, opposite the apex.
std::optional<HalfEdge> sliver_beside(const Mesh& mesh, HalfEdge rim, bool is_next) {
  const HalfEdge spoke = is_next ? mesh.next(rim) : mesh.prev(rim);
  if (!mesh.is_diagonal(spoke)) return std::nullopt;
  const HalfEdge other = is_next ? mesh.next(twin(spoke)) : mesh.prev(twin(spoke));
  return is_sliver_on(mesh, other) ? std::optional(other) : std::nullopt;
}

/// If a fan of at least `least` slivers starts with this one, the rim of its middle sliver.
std::optional<HalfEdge> middle_of_fan(const Mesh& mesh, HalfEdge first, unsigned least) {
  if (!is_sliver_on(mesh, first) || sliver_beside(mesh, first, false)) return std::nullopt;
  HalfEdge middle = first;
  unsigned size = 1;
  for (auto rim = sliver_beside(mesh, first, true); rim; rim = sliver_beside(mesh, *rim, true)) {
    if (++size % 2 == 0) middle = sliver_beside(mesh, middle, true).value_or(middle);
  }
  return size >= least ? std::optional(middle) : std::nullopt;
}

/// Steps from triangle to triangle. Gives the side nearest the point in the triangle that holds it, or the
/// boundary edge that is in the way, or nothing if the way is too long.
std::optional<HalfEdge> walk_towards(const Mesh& mesh, HalfEdge edge, Vertex point) {
  for (unsigned step = 0; step < local_effort; ++step) {
    const HalfEdge exit = std::ranges::min(std::array{edge, mesh.next(edge), mesh.prev(edge)}, {},
                                           [&](HalfEdge side) { return side_of(mesh, side, point); });
    if (side_of(mesh, exit, point) >= 0 || !mesh.is_diagonal(exit)) return exit;
    edge = twin(exit);
  }
  return std::nullopt;
}

}  // namespace

bool is_in_circle(Vertex a, Vertex b, Vertex c, Vertex d) {
  const Vertex p = a - d;
  const Vertex q = b - d;
  const Vertex r = c - d;
  return Int128{dot(p, p)} * cross(q, r) + Int128{dot(q, q)} * cross(r, p) + Int128{dot(r, r)} * cross(p, q) >
         0;
}

void Delaunay::flip_all(Mesh& mesh) {
  const std::uint64_t size = mesh.half_edge_count();
  flips_left_ = 2 * size * static_cast<std::uint64_t>(std::bit_width(size));
  pending_.clear();
  for (HalfEdge edge = mesh.half_edge_count(); edge > 0 && mesh.is_diagonal(edge - 2); edge -= 2) {
    pending_.push_back(edge - 2);
  }
  flip_pending(mesh, nullptr);
  forget_changes(mesh);
}

/// When the budget of flips has run out, it still flips flat triangles, because later steps cannot take
/// those.
void Delaunay::flip_pending(Mesh& mesh, Buffer<HalfEdge>* flipped) {
  CancellationCountdown countdown;
  while (!pending_.empty()) {
    countdown.step();
    const HalfEdge edge = pending_.back();
    pending_.pop_back();
    if (!mesh.is_diagonal(edge)) continue;
    const Vertex from = mesh.origin(edge);
    const Vertex to = mesh.origin(twin(edge));
    if (!is_in_circle(from, to, mesh.apex(edge), mesh.apex(twin(edge)))) continue;
    if (flips_left_ > 0) {
      --flips_left_;
    } else if (turn(from, to, mesh.apex(edge)) != 0) {
      continue;
    }
    pending_.append(
        std::array{mesh.next(edge), mesh.prev(edge), mesh.next(twin(edge)), mesh.prev(twin(edge))});
    mesh.flip(edge);
    if (flipped != nullptr) flipped->push_back(edge);
  }
}

bool Delaunay::break_up(Mesh& mesh, HalfEdge triangle, double spacing) {
  const std::optional<Vertex> centre =
      circumcentre(mesh.origin(triangle), mesh.target(triangle), mesh.apex(triangle), spacing);
  const std::optional<HalfEdge> nearest = centre ? walk_towards(mesh, triangle, *centre) : std::nullopt;
  if (!nearest) return false;
  if (side_of(mesh, *nearest, *centre) < 0) return split_boundary(mesh, *nearest, spacing);

  // If the centre lies on the nearest side, the flat triangle there must be the first to be flipped.
  const std::array sides{mesh.next(*nearest), mesh.prev(*nearest), *nearest};
  for (const HalfEdge side : sides) {
    // A new vertex inside the circle whose diameter is a boundary edge would make another thin triangle with
    // that edge. So the edge is split instead.
    const bool encroaches = dot(mesh.origin(side) - *centre, mesh.target(side) - *centre) < 0;
    if (encroaches && !mesh.is_diagonal(side)) return split_boundary(mesh, side, spacing);
    if (distance(mesh.origin(side), *centre) < spacing) return false;
  }
  mesh.split_triangle(*nearest, *centre);
  pending_.append(sides);
  flip_around_new_vertex(mesh);
  return true;
}

void Delaunay::break_up_fans(Mesh& mesh) {
  const HalfEdge boundary_end = mesh.boundary_end();
  constexpr HalfEdge least_fan = 3;
  HalfEdge hubs_left =
      boundary_end / 2 / 2;  // One for every second edge is more than any real outline needs.
  for (HalfEdge edge = 0; edge < boundary_end && hubs_left > 0;) {
    // Few edges share their apex with the one two further on, and comparing those is far quicker than
    // measuring.
    const HalfEdge last = edge + 2 * (least_fan - 1);
    const bool may_start_fan = last < boundary_end && mesh.apex(last) == mesh.apex(edge);
    const HalfEdge size = may_start_fan ? fan_size(mesh, edge, boundary_end) : 0;
    if (size >= least_fan && add_hub(mesh, edge + size / 2 * 2)) {
      --hubs_left;
    } else {
      edge += 2 * std::max<HalfEdge>(size, 1);
    }
  }
}

void Delaunay::break_up_fans_on_steps(Mesh& mesh) {
  const HalfEdge boundary_end = mesh.boundary_end();
  constexpr unsigned least_fan = 5;
  constexpr int most_rounds =
      4;  // A hub gets a smaller fan of its own, on edges that may have had their turn.
  HalfEdge hubs_left = boundary_end / 2 / 4;
  for (int round = 0; round < most_rounds; ++round) {
    const HalfEdge hubs_before = hubs_left;
    for (HalfEdge edge = 0; edge < mesh.half_edge_count() && hubs_left > 0; edge = mesh.following(edge)) {
      const std::optional<HalfEdge> middle = middle_of_fan(mesh, edge, least_fan);
      if (middle && add_hub(mesh, *middle)) --hubs_left;
    }
    if (hubs_left == hubs_before) return;
  }
}

/// Adds a vertex, the hub, at the centroid of a sliver, and returns whether it could. The hub is a third as
/// far from the rims as the old apex, so the triangles that it forms with them are about three times as fat.
bool Delaunay::add_hub(Mesh& mesh, HalfEdge rim) {
  const Vertex from = mesh.origin(rim);
  const Vertex sum = (mesh.target(rim) - from) + (mesh.apex(rim) - from);
  const Vertex hub = from + Vertex{sum.x / 3, sum.y / 3};
  const std::array sides{rim, mesh.next(rim), mesh.prev(rim)};
  if (std::ranges::any_of(sides, [&](HalfEdge side) { return side_of(mesh, side, hub) <= 0; })) return false;
  mesh.split_triangle(rim, hub);
  pending_.append(sides);
  flip_around_new_vertex(mesh);
  return true;
}

bool Delaunay::split_boundary(Mesh& mesh, HalfEdge edge, double spacing) {
  const Vertex from = mesh.origin(edge);
  const Vertex to = mesh.target(edge);
  const Vertex apex = mesh.apex(edge);
  const double length = distance(from, to);
  const Vertex inward = scaled({from.y - to.y, to.x - from.x}, spacing / length);
  for (const double share : {0.5, 0.25, 0.75, 0.125, 0.875}) {
    if (std::min(share, 1 - share) * length <= spacing + 2) break;
    const Vertex point = point_on_the_left(from, to, share);
    if (turn(from, to, point) < 0 || turn(from, point, apex) <= 0 || turn(point, to, apex) <= 0) continue;
    // Where the solid is too thin for any piece, more vertices would only make more thin triangles.
    const std::optional<HalfEdge> nearest = walk_towards(mesh, edge, point + inward);
    if (nearest && side_of(mesh, *nearest, point + inward) < 0) continue;
    pending_.append(std::array{mesh.next(edge), mesh.prev(edge)});
    mesh.split_boundary(edge, point);
    flip_around_new_vertex(mesh);
    return true;
  }
  return false;
}

void Delaunay::flip_around_new_vertex(Mesh& mesh) {
  flips_left_ += local_effort;
  flip_pending(mesh, &flipped_);
}

void Delaunay::forget_changes(const Mesh& mesh) {
  flipped_.clear();
  first_new_edge_ = mesh.half_edge_count();
}

void Delaunay::take_changes(const Mesh& mesh, Buffer<HalfEdge>& out) {
  for (const HalfEdge diagonal : flipped_) out.append(std::array{diagonal, twin(diagonal)});
  for (HalfEdge edge = first_new_edge_; edge < mesh.half_edge_count(); ++edge) {
    if (mesh.has_face(edge)) out.push_back(edge);
  }
  forget_changes(mesh);
}

}  // namespace isohull::detail
