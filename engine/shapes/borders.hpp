// What a tile's neighbours can see of its outline. Their ghost vertices come from it, so a neighbour whose
// view is as it was needs no attention when the tile changes.
#pragma once

#include <array>

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "isohull/geometry.hpp"

namespace isohull::detail {

/// A digest for each of the eight neighbours. All are 0 if the outline crosses no seam.
class Borders {
 public:
  Borders() = default;
  /// The outlines are relative to the tile's corner. A ghost is the first vertex over `ghost_distance` from
  /// its chain.
  Borders(const Outlines& outlines, int tile_size, double ghost_distance);

  /// Each offset is -1, 0 or 1.
  std::uint64_t seen_from(int columns, int rows) const { return digests_[index_of(columns, rows)]; }

 private:
  /// The tile and its neighbours make a square of this many tiles a side.
  static constexpr std::size_t side = 3;

  static std::size_t index_of(int columns, int rows) { return place_of(rows) * side + place_of(columns); }
  static std::size_t place_of(std::ptrdiff_t offset) { return static_cast<std::size_t>(offset + 1); }

  template <class Iterator>
  void add_end(const Iterator& joint, const Iterator& end, const Box& seams, double ghost_distance);

  std::array<std::uint64_t, side * side> digests_{};
};

}  // namespace isohull::detail
