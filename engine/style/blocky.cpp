#include "style/blocky.hpp"

#include <numeric>

#include "geometry/predicates.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

std::int32_t nearest_pixel_edge(std::int32_t coordinate) {
  return pixel_holding(coordinate + half_pixel) * units_per_pixel;
}

/// The middle of the cell that the outline crosses between two traced points. Along each axis, a point that
/// lies between two samples gives the pixel edge there. If `from` lies on a sample's centre instead, the
/// middle is half a pixel from it, towards `to`.
Vertex middle_of_cell(Vertex from, Vertex to) {
  const auto middle = [](std::int32_t one, std::int32_t other) {
    if (!is_sample_centre(one)) return nearest_pixel_edge(one);
    return one + (other > one ? half_pixel : -half_pixel);
  };
  return {middle(from.x, to.x), middle(from.y, to.y)};
}

Vertex midway_between_samples(Vertex traced) {
  if (is_sample_centre(traced.x)) return {traced.x, nearest_pixel_edge(traced.y)};
  return {nearest_pixel_edge(traced.x), traced.y};
}

Vertex unit_step(Vertex from, Vertex to) {
  return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

}  // namespace

void follow_pixel_edges(const Outlines& traced, Outlines& out) {
  out.clear();
  out.has_long_edges = true;
  const Vertex* const points = traced.points.data();
  const auto add = [&](Vertex point, std::uint32_t labelled_as) {
    out.points.push_back(point);
    if (traced.has_materials()) out.materials.push_back(traced.materials[labelled_as]);
  };
  for (const Span path : traced.paths) {
    const bool is_ring = traced.is_ring(path);
    if (!is_ring) add(midway_between_samples(points[path.first]), path.first);
    for (std::uint32_t index = path.first; index < path.last; ++index) {
      const bool turns = is_sample_centre(points[index].x) != is_sample_centre(points[index + 1].x);
      const bool changes = traced.has_materials() && traced.materials[index] != traced.materials[index + 1];
      if (turns || changes) add(middle_of_cell(points[index], points[index + 1]), index + 1);
    }
    add(midway_between_samples(points[path.last]), path.last);
    out.end_path();
    if (!is_ring) continue;
    const Span ring = out.paths.back();
    const Vertex* smallest =
        std::ranges::min_element(&out.points[ring.first], &out.points[ring.last], {}, scan_key);
    out.start_ring_at(ring, static_cast<std::uint32_t>(smallest - out.points.data()));
  }
}

void part_touching_corners(Outlines& blocky, Buffer<std::uint32_t>& order) {
  Buffer<Vertex>& points = blocky.points;
  order.clear();
  for (const Span path : blocky.paths) {
    for (std::uint32_t index = path.first + 1; index < path.last; ++index) order.push_back(index);
    if (blocky.is_ring(path)) order.push_back(path.first);
  }
  sort_items(order, {}, [&](std::uint32_t index) { return scan_key(points[index]); });

  // All steps are found before any is taken, because a corner's neighbour may move too.
  struct Move {
    std::uint32_t index;
    Vertex step;
  };
  Buffer<Move> moves;
  for (std::size_t rank = 1; rank < order.size(); ++rank) {
    if (points[order[rank - 1]] != points[order[rank]]) continue;
    for (const std::uint32_t index : {order[rank - 1], order[rank]}) {
      const Span path = *std::ranges::lower_bound(blocky.paths, index, {}, &Span::last);
      const std::uint32_t arrival = index == path.first ? path.last : index;
      const Vertex step =
          unit_step(points[index], points[arrival - 1]) + unit_step(points[index], points[index + 1]);
      moves.push_back({index, step});
      if (arrival != index) moves.push_back({arrival, step});
    }
  }
  for (const Move& move : moves) points[move.index] = points[move.index] + move.step;
}

}  // namespace isohull::detail
