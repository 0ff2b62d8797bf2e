// Level floors, whose ends simplification must keep so that they stay level.
#pragma once

#include "geometry/outlines.hpp"

namespace isohull::detail {

/// No path with fewer edges than this has a floor, unless it is a fragment.
inline constexpr std::uint32_t shortest_floor = 8;

/// Appends, in order, the floors of a traced path that start at an index in [begin, end).
///
/// A floor is a maximal run of points of equal y, at least 8 px long, where the outline leaves both ends on
/// the same side, or gets over 1 px from that y within four points of an end. That excludes the treads of a
/// gentle slope. A fragment cannot see past its seams, so there a run of any length that ends on a seam is a
/// floor, and so is a long one that ends within four points of it.
void find_floors(const Outlines& outlines, Span path, std::uint32_t begin, std::uint32_t end,
                 Buffer<Span>& floors);

}  // namespace isohull::detail
