// What the bits of a tile's marks say about how its ground is held.
//
// Ground that a fill or a stamp adds between two pieces is a link. So is what it adds to a small floating
// island, which it might otherwise outgrow. All other ground makes up bodies, which stand or float as if
// there were no links. A body that is severed becomes a link itself, and a link falls when it touches no body
// and no anchor.
#pragma once

#include "tiles/tile_data.hpp"

namespace isohull::detail {

// Files and messages hold these numbers.

inline constexpr std::uint8_t link_mark = 1;
/// A body was here until an edit, and the loaded tiles do not tell whether that edit severed anything.
inline constexpr std::uint8_t scar_mark = 2;
/// With a scar: that body was held.
inline constexpr std::uint8_t held_scar_mark = 4;
/// A link that may have been severed, but reaches a tile which is not loaded.
inline constexpr std::uint8_t waiting_link_mark = 8;
/// The sample is an anchor. Only the earlier ground that is rebuilt from scars has this.
inline constexpr std::uint8_t anchor_mark = 16;
/// A small island that was built in the air. Further fills make it larger, and are no links. A pole that one
/// fill sets on it lacks this mark, so that it never counts as the island when the two are parted.
inline constexpr std::uint8_t built_mark = 32;

inline constexpr std::uint8_t scar_marks = scar_mark | held_scar_mark;
static_assert(waiting_marks == (scar_marks | waiting_link_mark));

/// Empty if it has none.
inline std::span<const std::uint8_t> marks_of(const Tile& tile) {
  return TileData::layers_of(tile).bytes(Layer::marks);
}

/// Calls `visit(begin, end)` on each stretch of a row, from `first` up to `last`, that has a `wanted` mark.
template <class Visit>
void visit_marked_stretches(const std::uint8_t* row, std::int64_t first, std::int64_t last,
                            std::uint8_t wanted, const Visit& visit) {
  const auto is_marked = [wanted](std::uint8_t mark) { return (mark & wanted) != 0; };
  const std::uint8_t* const row_end = row + last;
  for (const std::uint8_t* begin = std::find_if(row + first, row_end, is_marked); begin != row_end;) {
    const std::uint8_t* const end = std::find_if_not(begin, row_end, is_marked);
    visit(begin - row, end - row);
    begin = std::find_if(end, row_end, is_marked);
  }
}

}  // namespace isohull::detail
