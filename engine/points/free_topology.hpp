// Keeps simplified lines of doubles on their own sides of each other. If the lines did not cross, and no kept
// point lies between a chord and the stretch that it replaces, the chords do not cross either: Saalfeld
// (1999).
#pragma once

#include "points/crossings.hpp"
#include "points/free_path.hpp"

namespace isohull::detail {

/// Splits offending chords, in rounds, until there are none. The paths may meet only at their ends and at
/// `junctions`, which they keep. `obstacles` are further points that none may pass over.
void restore_topology(std::span<FreePath> paths, const PointSet& junctions, std::span<const Point> obstacles,
                      double epsilon);

}  // namespace isohull::detail
