#include "fit/chains.hpp"

#include "geometry/sorting.hpp"

namespace isohull::detail {

void ChainSet::reset(const std::optional<Box2dLimits>& limits, int max_chain_vertices, int tile_size) {
  limits_ = limits;
  max_points_ = max_chain_vertices == 0 ? ~0U : static_cast<std::uint32_t>(max_chain_vertices);
  tile_size_ = tile_size;
  outlines_.clear();
  tiles_.clear();
  stretches_.clear();
  starts_.clear();
  ends_.clear();
}

void ChainSet::add(const Outlines& outlines, TileCoord tile, DropCount& dropped) {
  const Buffer<Vertex>& points = outlines_.points;
  const auto first_path = static_cast<std::uint32_t>(outlines_.paths.size());
  outlines_.append(outlines);
  for (std::uint32_t number = first_path; number < outlines_.paths.size(); ++number) {
    tiles_.push_back(tile);
    const Span path = outlines_.paths[number];
    std::uint32_t first = path.first;
    for (std::uint32_t index = path.first; index < path.last; ++index) {
      if (is_edge(points[index], points[index + 1])) continue;
      // Several short edges in a row count as one dropped shape.
      if (index > first || index == path.first) ++dropped.shapes;
      add_stretch({first, index});
      first = index + 1;
    }
    add_stretch({first, path.last});
  }
}

/// A whole ring becomes a loop, if it has neither too many vertices nor too few. Anything else is cut into
/// open chains of nearly equal length.
void ChainSet::add_stretch(Span span) {
  const auto path = static_cast<std::uint32_t>(tiles_.size() - 1);
  const std::uint64_t edges = span.edges();
  const bool is_loop = outlines_.is_ring(span) && edges <= max_points_ && edges >= (limits_ ? 4 : 3);
  const std::uint64_t parts = is_loop ? 1 : (edges + max_points_ - 2) / (max_points_ - 1);
  const auto start_of = [&](std::uint64_t part) {
    return span.first + static_cast<std::uint32_t>(edges * part / parts);
  };
  for (std::uint64_t part = 0; part < parts; ++part) {
    stretches_.push_back({{start_of(part), start_of(part + 1)}, path, is_loop});
  }
}

void ChainSet::index_fragments() {
  for (std::uint32_t index = 0; index < outlines_.paths.size(); ++index) {
    const Span path = outlines_.paths[index];
    if (outlines_.is_ring(path)) continue;
    starts_.push_back({scan_key(outlines_.points[path.first]), index});
    ends_.push_back({scan_key(outlines_.points[path.last]), index});
  }
  sort_items(starts_, {}, &FragmentEnd::key);
  sort_items(ends_, {}, &FragmentEnd::key);
}

void ChainSet::write(const Neighbours& neighbours, Chain* out) const {
  for (const auto& [span, path, is_loop] : stretches_) {
    const std::span<const Vertex> points =
        outlines_.points.view(span.first, span.edges() + (is_loop ? 0 : 1));
    *out++ = {.points = points,
              .prev = is_loop ? points.back() : ghost(neighbours, path, span.first, false),
              .next = is_loop ? points.front() : ghost(neighbours, path, span.last, true),
              .tile = tiles_[path],
              .loop = is_loop,
              .materials = outlines_.materials_along(span)};
  }
}

/// Finds a ghost by following the outline from a chain's end, across seams, to the first vertex that is far
/// enough from that end for Box2D. There always is one, because the outline is closed, and so at last reaches
/// the far end of the chain's own edge.
Vertex ChainSet::ghost(const Neighbours& neighbours, std::uint32_t path, std::uint32_t index,
                       bool is_forward) const {
  const Vertex end = outlines_.points[index];
  const ChainSet* set = this;
  while (true) {
    const Span span = set->outlines_.paths[path];
    if (index == (is_forward ? span.last : span.first)) {
      if (!set->outlines_.is_ring(span)) {
        const Vertex joint = set->outlines_.points[index];
        set = &neighbours(tile_across_seam(set->tiles_[path], joint));
        path = path_at(is_forward ? set->starts_ : set->ends_, joint);
      }
      index = is_forward ? set->outlines_.paths[path].first : set->outlines_.paths[path].last;
    }
    index = is_forward ? index + 1 : index - 1;
    if (is_edge(end, set->outlines_.points[index])) return set->outlines_.points[index];
  }
}

std::uint32_t ChainSet::path_at(const Buffer<FragmentEnd>& ends, Vertex joint) {
  const FragmentEnd* found = std::ranges::lower_bound(ends, scan_key(joint), {}, &FragmentEnd::key);
  assert(found != ends.end() && found->key == scan_key(joint));  // Tiles agree on the seams between them.
  return found->path;
}

TileCoord ChainSet::tile_across_seam(TileCoord tile, Vertex on_seam) const {
  const auto step = [&](std::int32_t coordinate, std::int32_t index) {
    if (coordinate == sample_centre(index * tile_size_)) return index - 1;
    return coordinate == sample_centre((index + 1) * tile_size_) ? index + 1 : index;
  };
  return {step(on_seam.x, tile.column), step(on_seam.y, tile.row)};
}

}  // namespace isohull::detail
