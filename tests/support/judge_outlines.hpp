// Judges outlines against the reference trace and GEOS.
#pragma once

#include "support/baking.hpp"

namespace isohull::test {

/// By GEOS: for each ring the smallest other that contains it, or -1.
std::vector<std::int32_t> parents_of(const std::vector<Ring>& rings);

/// No ring touches or crosses itself or another.
testing::AssertionResult are_apart(const std::vector<Ring>& rings);

/// `rings[i]` keeps, in order, some vertices of `traced[i]` and leaves none further than `epsilon`; and the
/// rings are apart and have the orientation and nesting of the traced ones.
testing::AssertionResult simplify_faithfully(const std::vector<Ring>& rings, const std::vector<Ring>& traced,
                                             double epsilon);

/// All that is promised of contours and hulls.
testing::AssertionResult has_valid_contours(const Geometry& geometry, const std::vector<Ring>& traced);

}  // namespace isohull::test
