#include "simplify/pins.hpp"

#include "simplify/floors.hpp"

namespace isohull::detail {

void pin_floors(Draft& draft, Span path, bool has_walls, Buffer<Span>& runs) {
  runs.clear();
  find_floors(draft.traced, path, runs);
  if (has_walls) find_walls(draft.traced, path, runs);
  for (const Span run : runs) draft.fates[run.first] = draft.fates[run.last] = kept;
}

void pin_corner(Draft& draft, Span path, std::uint32_t corner) {
  const Buffer<Vertex>& points = draft.traced.points;
  const auto is_in_line = [&](std::uint32_t index, std::uint32_t neighbour) {
    const bool is_level = points[neighbour].y == points[corner].y;
    return is_level ? points[index].y == points[corner].y : points[index].x == points[corner].x;
  };
  const bool joins_ends = (corner == path.first || corner == path.last) && draft.traced.is_ring(path);
  const std::uint32_t arrival = joins_ends ? path.last : corner;
  const std::uint32_t departure = joins_ends ? path.first : corner;
  std::uint32_t first = arrival;
  while (first > path.first && is_in_line(first - 1, arrival - 1)) --first;
  std::uint32_t last = departure;
  while (last < path.last && is_in_line(last + 1, departure + 1)) ++last;
  draft.fates[first] = draft.fates[corner] = draft.fates[last] = kept;
}

void pin_changes_of_material(Draft& draft, Span path) {
  draft.traced.for_each_change(path, [&](std::uint32_t index) { draft.fates[index] = kept_anyway; });
}

}  // namespace isohull::detail
