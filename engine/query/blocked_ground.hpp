// Where a body cannot be: in ground, in shapes, in unloaded tiles, and beside or below the world, where it
// would fall.
#pragma once

#include "shapes/shape_store.hpp"
#include "tiles/bit_plane.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// Shapes count as well as samples, because they may lag behind them.
BitPlane blocked_samples(const Layout& layout, const SampleStore& store, const ShapeStore& shapes,
                         Range window);

}  // namespace isohull::detail
