// Judges chains and polygons against the reference trace and GEOS.
#pragma once

#include "geos.hpp"
#include "support/baking.hpp"

namespace isohull::test {

/// Follows chains that meet exactly into rings, in the order of contours, checking each ghost on the way.
testing::AssertionResult join_chains(const Geometry& geometry, std::vector<Ring>& rings);

/// The polygons are strictly convex, within the vertex limit, inside their tiles, and do not overlap.
testing::AssertionResult has_sound_pieces(const Geometry& geometry);

/// All that is promised of a bake of chains and polygons without a scale.
testing::AssertionResult has_exact_shapes(const Geometry& geometry, const std::vector<Ring>& traced);

/// All that is promised of one with a scale. `exact` is the same bake without it.
testing::AssertionResult has_fitted_shapes(const Geometry& geometry, const Geometry& exact);

/// What the pieces of `exact` cover and those of `geometry` do not.
Shape lost_solid(const Geometry& geometry, const Geometry& exact);

}  // namespace isohull::test
