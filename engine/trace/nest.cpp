#include "trace/nest.hpp"

#include <limits>
#include <numeric>
#include <stdexcept>

#include "geometry/sorting.hpp"

namespace isohull::detail {

void Nester::nest(const TileGrid& grid, std::span<const MarchedTile> tiles, std::span<const Stitch> stitches,
                  Loop& loop, Buffer<Contour>& contours) {
  grid_ = grid;
  tiles_ = tiles;
  share_out(stitches);
  contours.resize(row_starts_.back());
  contours_ = contours;

  // Rows are taken together until they have enough rings to be worth a task.
  constexpr std::size_t rings_per_job = 256;
  const std::size_t grain = rings_per_job * grid.rows() / (contours.size() + 1) + 1;
  const auto for_each_row = [&](const auto& work) {
    loop.for_ranges(grid.rows(), grain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) work(row);
    });
  };
  for_each_row([&](std::size_t row) { number_row(row); });
  for (const Stitch& stitch : stitches) number_fragments(stitch);
  for_each_row([&](std::size_t row) {
    look_left(row);
    find_parents_within(row);
  });
  if (stitched_.empty()) return;

  // A contour whose parent is still unknown now points to a sibling: a stitched ring that starts in an
  // earlier row. Those rings are settled first, and then the others take their parents from them.
  for (const Entry& entry : stitched_) take_parent_of_sibling(contours[contour_of(entry.top)]);
  for_each_row([&](std::size_t row) {
    for (std::size_t index = row_starts_[row]; index < row_starts_[row + 1]; ++index) {
      take_parent_of_sibling(contours[index]);
    }
  });
}

/// Gives each row of tiles its range of contours, and its stitched rings.
void Nester::share_out(std::span<const Stitch> stitches) {
  row_starts_.assign(grid_.rows() + 1, 0);
  stitched_starts_.assign(grid_.rows() + 1, 0);
  first_path_.clear();
  std::size_t paths = 0;
  for (std::size_t row = 0; row < grid_.rows(); ++row) {
    for (const MarchedTile& tile : tiles_in(row)) {
      first_path_.push_back(paths);
      paths += tile.trace.left_views.size();
      row_starts_[row + 1] += tile.rings->paths.size();
    }
  }
  for (const Stitch& stitch : stitches) {
    for (const StitchedRing& ring : stitch.rings()) {
      ++stitched_starts_[ring.top.tile / grid_.columns()];
      ++row_starts_[ring.top.tile / grid_.columns() + 1];
    }
  }
  std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
  if (row_starts_.back() > std::numeric_limits<std::int32_t>::max()) {
    throw std::length_error("the field has more than 2^31 outlines");
  }
  contour_of_path_.resize(paths);

  // Each row's counter goes from its end back down to its start.
  std::partial_sum(stitched_starts_.begin(), stitched_starts_.end(), stitched_starts_.begin());
  stitched_.resize(stitched_starts_.back());
  for (const Stitch& stitch : stitches) {
    for (const StitchedRing& ring : stitch.rings()) {
      const PathId first = stitch.pieces(ring)[0].fragment;
      stitched_[--stitched_starts_[ring.top.tile / grid_.columns()]] = {
          tiles_[first.tile].trace.fragments[first.path].lowest, ring.top};
    }
  }
}

void Nester::number_row(std::size_t row) {
  const auto scratch = scratch_.lease();
  Buffer<Entry>& inner = scratch->entries;
  inner.clear();
  for (auto tile = static_cast<std::uint32_t>(row * grid_.columns()); tile < (row + 1) * grid_.columns();
       ++tile) {
    const Outlines& rings = *tiles_[tile].rings;
    auto path = static_cast<std::uint32_t>(tiles_[tile].trace.fragments.size());
    Entry* entry = inner.room(rings.paths.size());
    for (const Span ring : rings.paths) {
      assert(ring.edges() > 0);
      *entry++ = {scan_key(rings.points[ring.first]), {tile, path++}};
    }
    inner.end_at(entry);
  }
  // A tile's rings are close to sorted, and for a black-and-white image exactly so.
  if (!std::is_sorted(inner.begin(), inner.end())) sort_items(inner, std::less());
  Entry* stitched = stitched_.data() + stitched_starts_[row];
  Entry* const stitched_end = stitched_.data() + stitched_starts_[row + 1];
  sort_items(std::span(stitched, stitched_end), std::less());

  auto index = static_cast<std::uint32_t>(row_starts_[row]);
  for (const Entry& entry : inner) {
    for (; stitched != stitched_end && *stitched < entry; ++stitched) {
      contour_of_path_[slot_of(stitched->top)] = index++;
    }
    contour_of_path_[slot_of(entry.top)] = index++;
  }
  for (; stitched != stitched_end; ++stitched) contour_of_path_[slot_of(stitched->top)] = index++;
  assert(index == row_starts_[row + 1]);
}

void Nester::number_fragments(const Stitch& stitch) {
  for (const StitchedRing& ring : stitch.rings()) {
    const std::uint32_t index = contour_of(ring.top);
    for (const RingPiece& piece : stitch.pieces(ring)) contour_of_path_[slot_of(piece.fragment)] = index;
  }
}

/// Stores in each contour's `parent` the nearest contour to its left. Later steps turn that into the real
/// parent.
void Nester::look_left(std::size_t row) {
  const auto look_from = [&](PathId top) {
    const bool is_hole = tiles_[top.tile].trace.left_views[top.path].from_hole;
    contours_[contour_of(top)] = {{}, {}, contour_left_of(top), is_hole};
  };
  for (auto tile = static_cast<std::uint32_t>(row * grid_.columns()); tile < (row + 1) * grid_.columns();
       ++tile) {
    const TileTrace& trace = tiles_[tile].trace;
    for (auto path = static_cast<std::uint32_t>(trace.fragments.size()); path < trace.left_views.size();
         ++path) {
      look_from({tile, path});
    }
  }
  for (std::size_t i = stitched_starts_[row]; i < stitched_starts_[row + 1]; ++i) look_from(stitched_[i].top);
}

std::int32_t Nester::contour_left_of(PathId top) const {
  const LeftView view = tiles_[top.tile].trace.left_views[top.path];
  PathId seen{top.tile, view.sees_path ? view.path_or_row : TileTrace::no_path};
  while (seen.path == TileTrace::no_path) {
    if (seen.tile % grid_.columns() == 0) return Contour::no_parent;
    --seen.tile;
    seen.path = tiles_[seen.tile].trace.rightmost_paths[view.path_or_row];
  }
  return static_cast<std::int32_t>(contour_of(seen));
}

/// Finds each contour's parent by going from sibling to sibling to the left, until it comes to the parent or
/// to a contour of an earlier row. That always ends, because a contour to the left has an earlier first cell.
/// It takes linear time, because every sibling on the way is given the answer too.
void Nester::find_parents_within(std::size_t row) {
  const auto scratch = scratch_.lease();
  Buffer<std::int32_t>& siblings = scratch->siblings;
  const auto first = static_cast<std::int32_t>(row_starts_[row]);
  for (Contour& ring : contours_.subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row])) {
    siblings.clear();
    while (ring.parent >= first && contour(ring.parent).hole == ring.hole) {
      siblings.push_back(ring.parent);
      ring.parent = contour(ring.parent).parent;
    }
    for (const std::int32_t sibling : siblings) contour(sibling).parent = ring.parent;
  }
}

/// If `parent` still holds a sibling, this replaces it with that sibling's parent, which must be known by
/// now.
void Nester::take_parent_of_sibling(Contour& ring) {
  if (ring.parent == Contour::no_parent || contour(ring.parent).hole != ring.hole) return;
  ring.parent = contour(ring.parent).parent;
  assert(ring.parent == Contour::no_parent || contour(ring.parent).hole != ring.hole);
}

}  // namespace isohull::detail
