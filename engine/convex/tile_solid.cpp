#include "convex/tile_solid.hpp"

#include <array>

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

constexpr std::int64_t side_length = std::int64_t{1} << 32;
constexpr std::size_t fewest_vertices = 3;

/// A number that orders points on the tile's border. It grows on the way round that has the tile's inside on
/// the left, and each side starts at a multiple of `side_length`.
std::int64_t position_on(const Box& tile, Vertex v) {
  if (v.y == tile.low.y) return v.x - tile.low.x;
  if (v.x == tile.high.x) return side_length + (v.y - tile.low.y);
  if (v.y == tile.high.y) return 2 * side_length + (tile.high.x - v.x);
  return 3 * side_length + (tile.high.y - v.y);
}

/// Whether any other vertex of the outlines lies in the triangle or on its sides. Its area is positive.
bool has_vertex_in(const Outlines& outlines, Vertex a, Vertex b, Vertex c) {
  return std::ranges::any_of(outlines.points, [&](Vertex point) {
    return point != a && point != b && point != c && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 &&
           turn(c, a, point) >= 0;
  });
}

}  // namespace

/// Takes a convex vertex of the surface out of the ring, unless other ground is in the way.
bool TileSolid::trim_vertex(std::size_t index, const Outlines& outlines, DropCount& dropped) {
  RingVertex& before = ring_[previous(index)];
  const RingVertex trimmed = ring_[index];
  const Vertex after = ring_[following(index)].point;
  const std::int64_t twice_area = turn(before.point, trimmed.point, after);
  if (trimmed.is_corner || twice_area <= 0 || has_vertex_in(outlines, before.point, trimmed.point, after))
    return false;
  dropped += {1, twice_area};
  if (trimmed.kind == EdgeKind::surface) {
    before.kind = trimmed.kind;
    before.material = trimmed.material;
  }
  ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(index));
  return true;
}

/// Where the outline meets a seam too near a solid corner, some sliver has to go. If that were one beneath
/// the surface, it would leave a lip for bodies to hit. So the surface is led to the corner, as it is in the
/// tile across that seam.
void TileSolid::trim_beside(Vertex corner, const Outlines& outlines, const Box2dLimits& limits,
                            DropCount& dropped) {
  for (const bool is_forward : {false, true}) {
    const auto neighbour = [&] {
      const auto index =
          static_cast<std::size_t>(std::ranges::find(ring_, corner, &RingVertex::point) - ring_.begin());
      return is_forward ? following(index) : previous(index);
    };
    const Vertex end = ring_[neighbour()].point;
    if (limits.are_apart(end, corner) || !trim_vertex(neighbour(), outlines, dropped)) continue;
    // A strip that is as thin as that would now end in a bump.
    if (dot(ring_[neighbour()].point - end, end - corner) == 0) trim_vertex(neighbour(), outlines, dropped);
  }
}

DropCount TileSolid::build(const Outlines& outlines, const Box& tile, bool is_corner_solid, Mesh& mesh,
                           const std::optional<Box2dLimits>& limits) {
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
  DropCount dropped;
  for (Entry& first : entries_) {
    if (first.is_used) continue;
    ring_.clear();
    std::array<Vertex, 4> solid_corners{};
    std::size_t ring_corners = 0;
    for (Entry* entry = &first; !entry->is_used;) {
      entry->is_used = true;
      const Span fragment = entry->fragment;
      for (std::uint32_t index = fragment.first; index < fragment.last; ++index)
        ring_.push_back({outlines.points[index], EdgeKind::surface, outlines.material_at(index)});
      ring_.push_back({outlines.points[fragment.last], EdgeKind::seam, 0});

      const std::int64_t exit = position_on(tile, outlines.points[fragment.last]);
      entry = std::ranges::upper_bound(entries_, exit, {}, &Entry::position);
      const bool wraps = entry == entries_.end();
      if (wraps) entry = entries_.begin();
      const std::int64_t last_side = entry->position / side_length + (wraps ? 4 : 0);
      for (std::int64_t side = exit / side_length + 1; side <= last_side; ++side) {
        ring_.push_back({corners[static_cast<std::size_t>(side % 4)], EdgeKind::seam, 0, true});
        solid_corners[ring_corners++] = ring_.back().point;
      }
    }
    for (std::size_t index = 0; limits && index < ring_corners; ++index)
      trim_beside(solid_corners[index], outlines, *limits, dropped);
    if (ring_.size() < fewest_vertices) continue;
    for (const RingVertex& each : ring_) mesh.add_vertex(each.point, each.kind, each.material);
    mesh.close_ring();
  }
  return dropped;
}

}  // namespace isohull::detail
