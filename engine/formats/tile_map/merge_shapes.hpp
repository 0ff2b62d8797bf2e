// Makes one outline of the shapes that an author drew.
#pragma once

#include "formats/tile_map/solid_edges.hpp"
#include "isohull/options.hpp"

namespace isohull::detail {

/// The most that rounding may have moved an outline, in units.
inline constexpr std::int32_t merging_error = 3;

/// In units. A narrower gap or a lower step is taken for a slip of the author's hand.
inline std::int32_t largest_slip(const Options& options) {
  return static_cast<std::int32_t>(std::min(options.epsilon, 1.0) * units_per_pixel);
}

/// Merges the shapes and closes the slips between them. It then crops, inverts and grows them, in that order.
/// `area` is the map's, and `allowance` is as for `limited_union`.
SolidEdges merge_map_shapes(SolidEdges shapes, Rect area, bool is_cropped, const Options& options,
                            std::uint64_t allowance);

/// Rings that neither cross nor touch, as the later stages need. Where they touched, a speck is cut away.
VertexRings rings_apart(SolidEdges edges, std::uint64_t allowance);

/// Removes the vertices that rounding and slips have left, and with an `epsilon` over 1 px, all that it
/// allows. The rings must be apart and have no negative coordinate, and they stay so.
VertexRings tidied_rings(const VertexRings& rings, const Options& options);

}  // namespace isohull::detail
