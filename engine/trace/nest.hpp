// Nesting: the order of all rings, and the ring that directly encloses each.
//
// From a ring's first cell, the nearest crossing to the left belongs either to its parent, if exactly one of
// the two is a hole, or else to a sibling.
#pragma once

#include <span>

#include "geometry/loop.hpp"
#include "isohull/geometry.hpp"
#include "trace/stitch.hpp"

namespace isohull {

class Nester {
 public:
  /// Makes one contour for each ring, sorted by smallest vertex, with `hole` and `parent` but no points.
  /// Throws std::length_error if there are too many for 32-bit indices.
  void nest(const TileGrid& grid, std::span<const MarchedTile> tiles, const Stitcher& stitcher, Loop& loop,
            Buffer<Contour>& contours);

  /// The index of the contour that a path is, or is part of.
  std::uint32_t contour_of(PathId id) const { return contour_of_path_[first_path_[id.tile] + id.path]; }

 private:
  struct Entry {
    std::uint64_t lowest;
    PathId top;
    /// The stitched ring, or null for a ring inside one tile.
    const StitchedRing* stitched;
  };

  void share_out(const TileGrid& grid, std::span<const MarchedTile> tiles, const Stitcher& stitcher);
  void number_row(const TileGrid& grid, std::span<const MarchedTile> tiles, const Stitcher& stitcher,
                  std::size_t row);
  std::int32_t contour_left_of(const TileGrid& grid, std::span<const MarchedTile> tiles, PathId top) const;
  void find_parents(std::span<Contour> contours);

  Buffer<std::size_t> first_path_;
  Buffer<std::uint32_t> contour_of_path_;
  /// A ring belongs to the row of tiles that holds its smallest vertex. Each row's entries are adjacent.
  Buffer<Entry> entries_;
  Buffer<std::size_t> row_starts_;
  Buffer<std::size_t> row_stitched_starts_;
  Buffer<std::int32_t> siblings_;
};

}  // namespace isohull
