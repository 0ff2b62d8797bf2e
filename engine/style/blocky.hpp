// The blocky style. The middle of every cell is a corner of four pixels, so an outline follows the pixels'
// edges if it goes through the middle of each cell that it was traced through.
#pragma once

#include "geometry/outlines.hpp"

namespace isohull::detail {

/// Replaces `out` with the blocky outlines of `traced`. They have a point only where they turn, change
/// material or meet a seam. Each ring starts at its smallest vertex. Where two solid pixels meet diagonally,
/// two corners lie at the same place.
void follow_pixel_edges(const Outlines& traced, Outlines& out);

/// Moves each two corners that lie at the same place apart by one unit, for stages that cannot take outlines
/// that touch. `order` is scratch memory.
void part_touching_corners(Outlines& blocky, Buffer<std::uint32_t>& order);

}  // namespace isohull::detail
