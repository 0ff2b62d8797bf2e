#include "trace/nest.hpp"

#include <limits>
#include <numeric>
#include <stdexcept>

namespace isohull {

void Nester::nest(const TileGrid& grid, std::span<const MarchedTile> tiles, const Stitcher& stitcher,
                  Loop& loop, Buffer<Contour>& contours) {
  share_out(grid, tiles, stitcher);
  contours.resize(entries_.size());
  loop.for_each(grid.rows(), [&](std::size_t row) { number_row(grid, tiles, stitcher, row); });
  loop.for_each(grid.rows(), [&](std::size_t row) {
    for (std::size_t index = row_starts_[row]; index < row_starts_[row + 1]; ++index) {
      const PathId top = entries_[index].top;
      contours[index] = {
          {}, {}, contour_left_of(grid, tiles, top), tiles[top.tile].trace.left_views[top.path].from_hole};
    }
  });
  find_parents(contours);
}

/// Gives each row of tiles its range of entries, and puts its stitched rings at the end of that range.
void Nester::share_out(const TileGrid& grid, std::span<const MarchedTile> tiles, const Stitcher& stitcher) {
  const auto row_of = [&](const StitchedRing& ring) {
    return stitcher.pieces(ring)[0].fragment.tile / grid.columns();
  };
  row_starts_.assign(grid.rows() + 1, 0);
  first_path_.clear();
  std::size_t paths = 0;
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    const TileTrace& trace = tiles[tile].trace;
    first_path_.push_back(paths);
    paths += trace.left_views.size();
    row_starts_[tile / grid.columns() + 1] += trace.left_views.size() - trace.fragments.size();
  }
  for (const StitchedRing& ring : stitcher.rings()) ++row_starts_[row_of(ring) + 1];
  std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
  if (row_starts_.back() > std::numeric_limits<std::int32_t>::max()) {
    throw std::length_error("the field has more than 2^31 outlines");
  }

  contour_of_path_.resize(paths);
  entries_.resize(row_starts_.back());
  row_stitched_starts_.clear();
  row_stitched_starts_.append(row_starts_.view(1, grid.rows()));
  for (const StitchedRing& ring : stitcher.rings()) {
    const PathId first = stitcher.pieces(ring)[0].fragment;
    entries_[--row_stitched_starts_[row_of(ring)]] = {tiles[first.tile].trace.fragments[first.path].lowest,
                                                      ring.top, &ring};
  }
}

void Nester::number_row(const TileGrid& grid, std::span<const MarchedTile> tiles, const Stitcher& stitcher,
                        std::size_t row) {
  Entry* const first = entries_.data() + row_starts_[row];
  Entry* const last = entries_.data() + row_starts_[row + 1];
  // Each tile's rings are close to sorted, and for a black-and-white image exactly so.
  const auto sort_in = [&](Entry* begin, Entry* end) {
    const auto is_before = [](const Entry& a, const Entry& b) { return a.lowest < b.lowest; };
    if (!std::is_sorted(begin, end, is_before)) std::sort(begin, end, is_before);
    std::inplace_merge(first, begin, end, is_before);
  };
  Entry* next = first;
  for (std::size_t tile = row * grid.columns(); tile < (row + 1) * grid.columns(); ++tile) {
    const Outlines& outlines = *tiles[tile].outlines;
    for (std::size_t path = tiles[tile].trace.fragments.size(); path < outlines.paths.size(); ++path) {
      *next++ = {scan_key(outlines.points[outlines.paths[path].first]),
                 {static_cast<std::uint32_t>(tile), static_cast<std::uint32_t>(path)},
                 nullptr};
    }
  }
  sort_in(first, next);
  sort_in(next, last);

  for (const Entry* entry = first; entry != last; ++entry) {
    const auto assign = [&](PathId id) {
      contour_of_path_[first_path_[id.tile] + id.path] = static_cast<std::uint32_t>(entry - entries_.data());
    };
    assign(entry->top);
    if (entry->stitched == nullptr) continue;
    for (const RingPiece& piece : stitcher.pieces(*entry->stitched)) assign(piece.fragment);
  }
}

std::int32_t Nester::contour_left_of(const TileGrid& grid, std::span<const MarchedTile> tiles,
                                     PathId top) const {
  const LeftView view = tiles[top.tile].trace.left_views[top.path];
  PathId seen{top.tile, view.path};
  while (seen.path == LeftView::nothing) {
    if (seen.tile % grid.columns() == 0) return Contour::no_parent;
    --seen.tile;
    seen.path = tiles[seen.tile].trace.rightmost_paths[view.row];
  }
  return static_cast<std::int32_t>(contour_of(seen));
}

/// On entry each `parent` is the contour to the left. Following siblings never loops, because that contour
/// has an earlier first cell, and is linear, because every contour passed gets its final parent.
void Nester::find_parents(std::span<Contour> contours) {
  const auto at = [&](std::int32_t index) -> Contour& { return contours[static_cast<std::size_t>(index)]; };
  for (Contour& contour : contours) {
    siblings_.clear();
    while (contour.parent != Contour::no_parent && at(contour.parent).hole == contour.hole) {
      siblings_.push_back(contour.parent);
      contour.parent = at(contour.parent).parent;
    }
    for (const std::int32_t sibling : siblings_) at(sibling).parent = contour.parent;
  }
}

}  // namespace isohull
