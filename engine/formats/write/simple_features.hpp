// A GIS takes no ring that touches itself, and no polygon whose holes cut its inside in two. Blocky outlines
// have both, where pixels meet at a corner.
#pragma once

#include <span>
#include <vector>

#include "isohull/point.hpp"

namespace isohull::detail {

/// The outer ring, and then the holes.
using SimplePolygon = std::vector<std::vector<Vertex>>;

/// The same ground as polygons that are valid by OGC's Simple Features. None if the rings share no vertex.
std::vector<SimplePolygon> parted_where_rings_touch(std::span<const std::span<const Vertex>> rings);

}  // namespace isohull::detail
