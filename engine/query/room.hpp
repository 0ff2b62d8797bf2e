// Finds the nearest place where a body fits. The body and the ground both become runs of samples, so that a
// search along a row of offsets can leap over each obstacle.
#pragma once

#include <functional>

#include "query/shadows.hpp"
#include "shapes/shape_store.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// What is in a body's way, besides the ground.
struct RoomObstacles {
  /// It may not end on these.
  std::vector<RoundedPolygon> parts;
  /// It may not pass through these.
  std::vector<OneWayWall> walls;
};

/// world.hpp says what it answers. `obstacles_in` is asked for wider and wider windows of samples.
std::optional<Point> find_nearest_room(const Layout& layout, const SampleStore& store,
                                       const ShapeStore& shapes, std::span<const RoundedPolygon> body,
                                       double max_distance,
                                       const std::function<RoomObstacles(Range)>& obstacles_in = {});

}  // namespace isohull::detail
