// Finds the nearest place where a body fits. The body becomes runs of samples, and each offset is tested
// against running counts of the blocked samples in each row.
#pragma once

#include "shapes/shape_store.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// world.hpp says what it answers.
std::optional<Point> find_nearest_room(const Layout& layout, const SampleStore& store,
                                       const ShapeStore& shapes, std::span<const RoundedPolygon> body,
                                       double max_distance);

}  // namespace isohull::detail
