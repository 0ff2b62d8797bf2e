// The blocky style. The middle of every cell is a corner of four pixels, so an outline follows the pixels'
// edges if it goes through the middle of each cell that it was traced through.
#pragma once

#include "geometry/outlines.hpp"

namespace isohull::detail {

/// Gives only the points where the outline turns, changes its material or meets a seam. Rings start at their
/// smallest vertex, and touch at every saddle. `out` is replaced.
void follow_pixel_edges(const Outlines& traced, Outlines& out);

/// Moves the two corners of each saddle apart by the smallest step, for stages that need outlines that do not
/// touch. `order` is scratch memory.
void part_touching_corners(Outlines& blocky, Buffer<std::uint32_t>& order);

}  // namespace isohull::detail
