// Level floors, whose ends simplification must keep so that they stay level.
#pragma once

#include "geometry/outlines.hpp"

namespace isohull::detail {

/// No ring with fewer edges than this has a floor.
inline constexpr std::uint32_t shortest_floor = 8;

// A floor is a whole run of points of equal y that is at least 8 px long, and is not a tread of a gentle
// slope. So either the outline goes the same way from both of its ends, up or down, or within four points of
// one end it gets over 1 px from the run's y.

/// Appends, in order, the floors of a traced ring that start at an index in [begin, end).
void find_ring_floors(const Outlines& outlines, Span ring, std::uint32_t begin, std::uint32_t end,
                      Buffer<Span>& floors);

/// Appends the floors of any path. A fragment must have all its traced points. What lies beyond its seams is
/// unknown, so a run that ends at or near a seam may be a floor, or one tread of a gentle slope. Its other
/// end decides:
///
///     |-----.          |-----.___          |-----.______|
///     |     |          |         `.__      |            |
///     (a)              (b)                 (c)
///
/// (a) It ends in a drop, so it is a floor. (b) It leads to a tread at least as long, so it is a tread too.
/// (c) There is no sign of either, so it stays level except for a ramp that is too gentle to catch on.
void find_floors(const Outlines& outlines, Span path, Buffer<Span>& floors);

/// The same with x and y swapped.
void find_walls(const Outlines& outlines, Span path, Buffer<Span>& walls);

}  // namespace isohull::detail
