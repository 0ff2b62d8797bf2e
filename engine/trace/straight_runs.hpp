// Shortens the long level and upright runs of a black-and-white mask, which later stages would only pass
// over.
#pragma once

#include "isohull/point.hpp"

namespace isohull::detail {

/// Removes the middle points of such runs, and returns the new end. All the points must lie midway between
/// two samples. Simplifying what is left gives the same vertices. It picks the first of the points farthest
/// from a chord, and that is never inside a straight run. And each end of a run keeps as many points as the
/// search for floors looks at.
Vertex* shorten_straight_runs(Vertex* first, Vertex* end);

}  // namespace isohull::detail
