#include "trace/stitch.hpp"

#include <stdexcept>

namespace isohull::detail {
namespace {

constexpr std::uint64_t max_ring_edges = std::uint64_t{1} << 31;

}  // namespace

void MarchedTile::unlink(std::size_t index) {
  links.resize(trace.fragments.size());
  for (std::uint32_t path = 0; path < links.size(); ++path) {
    links[path].other_end = {static_cast<std::uint32_t>(index), path};
  }
}

void Stitch::join(const TileGrid& grid, std::span<MarchedTile> tiles, TileRuns runs) {
  tiles_ = tiles;
  rings_.clear();
  pieces_.clear();
  const std::size_t columns = grid.columns();
  if (runs.middle % columns != 0) {
    cross_seam(runs.middle - 1, rightward, runs.middle);
    cross_seam(runs.middle, leftward, runs.middle - 1);
  }
  const std::size_t end = std::min(runs.end, runs.middle + columns);
  for (std::size_t lower = std::max(runs.middle, runs.begin + columns); lower < end; ++lower) {
    cross_seam(lower - columns, downward, lower);
    cross_seam(lower, upward, lower - columns);
  }
}

/// The k-th fragment to leave by a seam goes on as the k-th to enter by it.
void Stitch::cross_seam(std::size_t from, Heading heading, std::size_t to) {
  const std::span<const Fragment> fragments = tiles_[from].trace.fragments;
  const std::uint32_t first_entering = tiles_[to].trace.first_with_heading[heading];
  for (std::uint32_t path = 0; path < fragments.size(); ++path) {
    if (fragments[path].exit != heading) continue;
    const PathId leaving{static_cast<std::uint32_t>(from), path};
    const PathId entering{static_cast<std::uint32_t>(to), first_entering + fragments[path].exit_rank};
    assert(points_of(leaving).back() == points_of(entering).front());
    link_of(leaving).next = entering;

    const PathId first = link_of(leaving).other_end;
    const PathId last = link_of(entering).other_end;
    link_of(first).other_end = last;
    link_of(last).other_end = first;
    if (first == entering) add_ring(first);
  }
}

void Stitch::add_ring(PathId start) {
  const std::size_t first = pieces_.size();
  PathId lowest = start;
  PathId top = start;
  for (PathId id = link_of(start).next; id != start; id = link_of(id).next) {
    if (fragment_of(id).lowest < fragment_of(lowest).lowest) lowest = id;
    if (fragment_of(id).first_cell < fragment_of(top).first_cell) top = id;
  }

  std::uint64_t edges = 0;
  bool has_long_edges = false;
  PathId id = lowest;
  do {
    pieces_.push_back({id, static_cast<std::uint32_t>(edges)});
    edges += points_of(id).size() - 1;
    has_long_edges |= tiles_[id.tile].fragments.has_long_edges;
    id = link_of(id).next;
  } while (id != lowest);
  if (edges > max_ring_edges) throw std::length_error("an outline has more than 2^31 vertices");
  rings_.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(pieces_.size() - first),
                    static_cast<std::uint32_t>(edges), top, has_long_edges});
}

std::span<const Vertex> Stitch::points_of(PathId id) const {
  const Outlines& outlines = tiles_[id.tile].fragments;
  return outlines.view(outlines.paths[id.path]);
}

void Stitch::gather(const StitchedRing& ring, std::size_t piece, Vertex* ring_points) const {
  const std::span<const Vertex> points = points_of(pieces(ring)[piece].fragment);
  const Fragment& first = fragment_of(pieces(ring)[0].fragment);
  if (piece > 0) {
    std::copy(points.begin(), points.end() - 1,
              ring_points + pieces(ring)[piece].offset - first.lowest_offset);
    return;
  }
  // The smallest vertex cuts this piece in two: the ring starts with one part and ends with the other.
  const auto lowest = points.begin() + static_cast<std::ptrdiff_t>(first.lowest_offset);
  std::copy(lowest, points.end() - 1, ring_points);
  std::copy(points.begin(), lowest + 1, ring_points + ring.edges - first.lowest_offset);
}

}  // namespace isohull::detail
