// Shortens the long level and upright runs of a black-and-white mask, which later stages would only pass
// over.
#pragma once

#include "isohull/point.hpp"

namespace isohull::detail {

/// Leaves out the middle of such runs among traced points that are all midpoints, and returns the new end.
/// What is left simplifies to the same vertices: no point inside a straight run is the first that is farthest
/// from a chord, and each end keeps as many points as the search for floors looks at.
Vertex* shorten_straight_runs(Vertex* first, Vertex* end);

}  // namespace isohull::detail
