#pragma once

#include "geometry/storage.hpp"
#include "isohull/world.hpp"

namespace isohull::detail {

/// Appends the shapes that `changes` adds to `out`, with copies of all that they point into.
void copy_shapes(const Changes& changes, GeometryStorage& out);

}  // namespace isohull::detail
