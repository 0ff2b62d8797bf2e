// Nesting: the order of all rings, and the ring that directly encloses each.
//
// From a ring's first cell, the nearest outline to the left belongs either to its parent, if exactly one of
// the two is a hole, or else to a sibling. A ring belongs to the row of tiles that holds its first cell, and
// only stitched rings reach into later rows, so the rows can be nested at the same time.
#pragma once

#include <span>
#include <vector>

#include "geometry/loop.hpp"
#include "geometry/pool.hpp"
#include "isohull/geometry.hpp"
#include "trace/stitch.hpp"

namespace isohull::detail {

class Nester {
 public:
  /// Makes one contour for each ring, sorted by smallest vertex, with `hole` and `parent` but no points.
  /// Throws std::length_error if there are too many for 32-bit indices.
  void nest(const TileGrid& grid, std::span<const MarchedTile> tiles, std::span<const Stitch> stitches,
            Loop& loop, Buffer<Contour>& contours);

  /// The index of the contour that a path is, or is part of.
  std::uint32_t contour_of(PathId id) const { return contour_of_path_[slot_of(id)]; }

 private:
  struct Entry {
    std::uint64_t lowest;
    PathId top;

    bool operator<(const Entry& other) const { return lowest < other.lowest; }
  };

  struct Scratch {
    Buffer<Entry> entries;
    Buffer<std::int32_t> siblings;
  };

  std::size_t slot_of(PathId id) const { return first_path_[id.tile] + id.path; }
  std::span<const MarchedTile> tiles_in(std::size_t row) const {
    return tiles_.subspan(row * grid_.columns(), grid_.columns());
  }
  Contour& contour(std::int32_t index) { return contours_[static_cast<std::size_t>(index)]; }

  void share_out(std::span<const Stitch> stitches);
  void number_row(std::size_t row);
  void number_fragments(const Stitch& stitch);
  void look_left(std::size_t row);
  void find_parents_within(std::size_t row);
  void take_parent_of_sibling(Contour& ring);
  std::int32_t contour_left_of(PathId top) const;

  TileGrid grid_;
  std::span<const MarchedTile> tiles_;
  std::span<Contour> contours_;

  Buffer<std::size_t> first_path_;  ///< By tile.
  Buffer<std::uint32_t> contour_of_path_;
  Buffer<std::size_t> row_starts_;  ///< The first contour of each row of tiles, and the number of all.
  /// The stitched rings by row, and where each row's start.
  Buffer<Entry> stitched_;
  Buffer<std::size_t> stitched_starts_;
  Pool<Scratch> scratch_;
};

}  // namespace isohull::detail
