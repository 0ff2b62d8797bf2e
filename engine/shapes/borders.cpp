#include "shapes/borders.hpp"

#include "geometry/digest.hpp"

namespace isohull::detail {

Borders::Borders(const Outlines& outlines, int tile_size, double ghost_distance) {
  const std::int32_t first_seam = sample_centre(0);
  const std::int32_t last_seam = sample_centre(tile_size);
  const Box seams{{first_seam, first_seam}, {last_seam, last_seam}};
  for (const Span path : outlines.paths) {
    if (outlines.is_ring(path)) continue;
    const std::span<const Vertex> points = outlines.view(path);
    add_end(points.begin(), points.end(), seams, ghost_distance);
    add_end(points.rbegin(), points.rend(), seams, ghost_distance);
  }
}

/// A search for a ghost that passes the joint began within the ghost distance of it. So it began in a tile
/// that is as near, and ends no later than at the first vertex that is twice as far. A search goes on only to
/// the next tile, because tiles are over twice the ghost distance wide.
template <class Iterator>
void Borders::add_end(const Iterator& joint, const Iterator& end, const Box& seams, double ghost_distance) {
  constexpr double rounding_margin = 1;
  std::uint64_t seen = 0;
  for (Iterator vertex = joint; vertex != end; ++vertex) {
    seen = digest(seen, std::as_bytes(std::span(&*vertex, 1)));
    if (distance(*joint, *vertex) > 2 * ghost_distance + rounding_margin) break;
  }
  const auto is_near = [&](std::int32_t place, std::int32_t seam) {
    return std::abs(place - seam) <= ghost_distance;
  };
  const int left = is_near(joint->x, seams.low.x) ? -1 : 0;
  const int right = is_near(joint->x, seams.high.x) ? 1 : 0;
  const int top = is_near(joint->y, seams.low.y) ? -1 : 0;
  const int bottom = is_near(joint->y, seams.high.y) ? 1 : 0;
  for (int rows = top; rows <= bottom; ++rows) {
    for (int columns = left; columns <= right; ++columns) digests_[index_of(columns, rows)] += seen;
  }
}

}  // namespace isohull::detail
