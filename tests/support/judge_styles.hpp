// Judges outline styles, materials and triangles against the samples, the reference trace and GEOS.
#pragma once

#include "support/baking.hpp"

namespace isohull::test {

/// The contours, or else the chains joined into rings.
testing::AssertionResult collect_rings(const Geometry& geometry, std::vector<Ring>& rings);

/// The pieces are sound, and cover the same area as the rings.
testing::AssertionResult pieces_fill(const Geometry& geometry, const std::vector<Ring>& rings);

/// All that is promised of the unfitted outlines of a sharp bake.
testing::AssertionResult is_sharp(const Geometry& geometry, const scenes::Bitmap& samples);

/// All that is promised of the unfitted outlines and pieces of a blocky bake.
testing::AssertionResult is_blocky(const Geometry& geometry, const scenes::Bitmap& samples);

/// Wherever the material is the same for some way along the traced outline, each contour or chain has it
/// there. It allows for `slack` px more than epsilon does.
testing::AssertionResult has_right_edge_materials(const Geometry& geometry, const scenes::Bitmap& samples,
                                                  const scenes::Bitmap& materials, double slack = 0);

/// For an unfitted bake of chains and polygons that is not blocky.
testing::AssertionResult has_right_piece_materials(const Geometry& geometry, const scenes::Bitmap& materials);

/// The triangles have positive area, meet edge to edge, and have exactly the chains of `unfitted` as their
/// boundary.
testing::AssertionResult triangles_fill(const Geometry& geometry, const Geometry& unfitted);

/// Patches of a few materials, with some dithering.
scenes::Bitmap random_materials(scenes::Random& random, int width, int height);

}  // namespace isohull::test
