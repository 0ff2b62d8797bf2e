#include "trace/stitch.hpp"

#include <stdexcept>

namespace isohull {
namespace {

constexpr std::uint64_t max_ring_edges = std::uint64_t{1} << 31;

std::span<const Vertex> points_of(std::span<const MarchedTile> tiles, PathId id) {
  const Outlines& outlines = *tiles[id.tile].outlines;
  return outlines.view(outlines.paths[id.path]);
}

const Fragment& fragment_of(std::span<const MarchedTile> tiles, PathId id) {
  return tiles[id.tile].trace.fragments[id.path];
}

PathId successor(const TileGrid& grid, std::span<const MarchedTile> tiles, PathId id) {
  const Fragment& fragment = fragment_of(tiles, id);
  const std::size_t next_tile = grid.neighbour(id.tile, fragment.exit);
  const TileTrace& trace = tiles[next_tile].trace;
  // A binary search without branches: they could not be predicted, and this stage runs on one thread.
  std::uint32_t found = trace.first_with_heading[fragment.exit];
  for (std::uint32_t count = trace.first_with_heading[fragment.exit + 1U] - found; count > 1;) {
    const std::uint32_t half = count / 2;
    found += trace.fragments[found + half].start <= fragment.end ? half : 0;
    count -= half;
  }
  assert(trace.fragments[found].start == fragment.end);
  return {static_cast<std::uint32_t>(next_tile), found};
}

}  // namespace

void Stitcher::stitch(const TileGrid& grid, std::span<const MarchedTile> tiles) {
  first_of_tile_.clear();
  std::size_t fragments = 0;
  for (const MarchedTile& tile : tiles) {
    first_of_tile_.push_back(fragments);
    fragments += tile.trace.fragments.size();
  }
  stitched_.assign(fragments, 0);
  rings_.clear();
  pieces_.clear();
  for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
    for (std::uint32_t path = 0; path < tiles[tile].trace.fragments.size(); ++path) {
      if (is_stitched({tile, path}) == 0) follow_ring(grid, tiles, {tile, path});
    }
  }
}

void Stitcher::follow_ring(const TileGrid& grid, std::span<const MarchedTile> tiles, PathId start) {
  const std::size_t first = pieces_.size();
  std::size_t lowest = first;
  PathId top = start;
  for (PathId id = start; is_stitched(id) == 0; id = successor(grid, tiles, id)) {
    is_stitched(id) = 1;
    pieces_.push_back({id, 0});
    const Fragment& fragment = fragment_of(tiles, id);
    if (fragment.lowest < fragment_of(tiles, pieces_[lowest].fragment).lowest) lowest = pieces_.size() - 1;
    if (fragment.top < fragment_of(tiles, top).top) top = id;
  }
  std::rotate(&pieces_[first], &pieces_[lowest], pieces_.end());

  std::uint64_t edges = 0;
  for (std::size_t piece = first; piece < pieces_.size(); ++piece) {
    pieces_[piece].offset = static_cast<std::uint32_t>(edges);
    edges += fragment_of(tiles, pieces_[piece].fragment).edges;
  }
  if (edges > max_ring_edges) throw std::length_error("an outline has more than 2^31 vertices");
  rings_.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(pieces_.size() - first),
                    static_cast<std::uint32_t>(edges), top});
}

void Stitcher::gather(std::span<const MarchedTile> tiles, const StitchedRing& ring, std::size_t piece,
                      Vertex* ring_points) const {
  const PathId id = pieces(ring)[piece].fragment;
  const std::span<const Vertex> points = points_of(tiles, id);
  const Fragment& first = fragment_of(tiles, pieces(ring)[0].fragment);
  if (piece > 0) {
    std::copy(points.begin(), points.end() - 1,
              ring_points + pieces(ring)[piece].offset - first.lowest_offset);
    return;
  }
  // The smallest vertex cuts this piece in two: the ring starts with one part and ends with the other.
  const auto lowest = points.begin() + first.lowest_offset;
  std::copy(lowest, points.end() - 1, ring_points);
  std::copy(points.begin(), lowest + 1, ring_points + ring.edges - first.lowest_offset);
}

}  // namespace isohull
