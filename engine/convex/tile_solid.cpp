#include "convex/tile_solid.hpp"

#include <array>

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

constexpr std::int64_t side_length = std::int64_t{1} << 32;

/// A number that orders points on the tile's border. It grows on the way round that has the tile's inside on
/// the left, and each side starts at a multiple of `side_length`.
std::int64_t position_on(const Box& tile, Vertex v) {
  if (v.y == tile.low.y) return v.x - tile.low.x;
  if (v.x == tile.high.x) return side_length + (v.y - tile.low.y);
  if (v.y == tile.high.y) return 2 * side_length + (tile.high.x - v.x);
  return 3 * side_length + (tile.high.y - v.y);
}

}  // namespace

void TileSolid::build(const Outlines& outlines, const Box& tile, bool is_corner_solid, Mesh& mesh) {
  const std::array<Vertex, 4> corners{
      {tile.low, {tile.high.x, tile.low.y}, tile.high, {tile.low.x, tile.high.y}}};
  entries_.clear();
  for (const Span path : outlines.paths) {
    if (outlines.is_ring(path)) {
      mesh.add_ring(outlines, path);
    } else {
      entries_.push_back({position_on(tile, outlines.points[path.first]), path, false});
    }
  }
  if (entries_.empty() && is_corner_solid) {
    for (const Vertex corner : corners) mesh.add_vertex(corner, EdgeKind::seam);
    mesh.close_ring();
  }

  // From where a fragment leaves, the solid goes on round the tile to where the next one enters.
  sort_items(entries_, {}, &Entry::position);
  for (Entry& first : entries_) {
    if (first.is_used) continue;
    for (Entry* entry = &first; !entry->is_used;) {
      entry->is_used = true;
      const Span fragment = entry->fragment;
      for (std::uint32_t index = fragment.first; index < fragment.last; ++index)
        mesh.add_vertex(outlines.points[index], EdgeKind::surface, outlines.material_at(index));
      mesh.add_vertex(outlines.points[fragment.last], EdgeKind::seam);

      const std::int64_t exit = position_on(tile, outlines.points[fragment.last]);
      entry = std::ranges::upper_bound(entries_, exit, {}, &Entry::position);
      const bool wraps = entry == entries_.end();
      if (wraps) entry = entries_.begin();
      const std::int64_t last_side = entry->position / side_length + (wraps ? 4 : 0);
      for (std::int64_t side = exit / side_length + 1; side <= last_side; ++side) {
        mesh.add_vertex(corners[static_cast<std::size_t>(side % 4)], EdgeKind::seam);
      }
    }
    mesh.close_ring();
  }
}

}  // namespace isohull::detail
