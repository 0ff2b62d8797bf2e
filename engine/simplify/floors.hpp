// Level floors, whose ends simplification must keep so that they stay level.
#pragma once

#include "geometry/outlines.hpp"

namespace isohull::detail {

/// No ring with fewer edges than this has a floor.
inline constexpr std::uint32_t shortest_floor = 8;

// A floor is a maximal run of points of equal y, at least 8 px long, where the outline leaves both ends on
// the same side, or gets over 1 px from that y within four points of an end. That excludes the treads of a
// gentle slope.

/// Appends, in order, the floors of a traced ring that start at an index in [begin, end).
void find_ring_floors(const Outlines& outlines, Span ring, std::uint32_t begin, std::uint32_t end,
                      Buffer<Span>& floors);

/// The same for any path. A fragment must have all its traced points. It cannot see past its seams, so a run
/// that a seam cuts short, or whose end a seam hides, may be a floor or a tread:
///
///     |-----.          |-----.___        |-----.______|
///     |     |          |         `.__    |            |
///     before a drop:   before as long    with no such sign: level, except for
///     a floor          a tread: a tread  a ramp too gentle to catch on
void find_floors(const Outlines& outlines, Span path, Buffer<Span>& floors);

/// The same with x and y swapped.
void find_walls(const Outlines& outlines, Span path, Buffer<Span>& walls);

}  // namespace isohull::detail
