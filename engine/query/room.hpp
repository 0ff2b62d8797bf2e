// Finds the nearest place where a body fits. The body and the ground both become runs of samples, so that a
// search along a row of offsets can leap over each obstacle.
#pragma once

#include "shapes/shape_store.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// world.hpp says what it answers.
std::optional<Point> find_nearest_room(const Layout& layout, const SampleStore& store,
                                       const ShapeStore& shapes, std::span<const RoundedPolygon> body,
                                       double max_distance);

}  // namespace isohull::detail
