// The shapes of a per-tile bake, from whole rings that have no samples. No coordinate may be negative.
#pragma once

#include "bake/request.hpp"
#include "formats/tile_map/solid_edges.hpp"

namespace isohull::detail {

/// Gives rings a vertex wherever they cross a seam, and moves all other vertices off the seams by one unit.
/// None lies on a tile's corner. Rings that were very near may touch afterwards.
VertexRings with_seam_vertices(const VertexRings& rings, int tile, std::uint64_t allowance);

/// The rings must be apart, and have their seam vertices.
void bake_ring_tiles(const Request& request, Outlines rings, std::uint64_t allowance, GeometryStorage& out);

}  // namespace isohull::detail
