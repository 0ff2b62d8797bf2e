#pragma once

#include "isohull/geometry.hpp"

namespace isohull::detail {

/// A whole bake, with contours, of a rectangle that no shape of another part reaches into.
struct BakedPart {
  Rect place;
  Geometry geometry;
};

/// The shapes that a bake of all `area` would give, in its order. `options` are as `Geometry::options` gives
/// them, and say whether the contours are kept.
Geometry join_parts(std::span<BakedPart> parts, Rect area, const Options& options);

}  // namespace isohull::detail
