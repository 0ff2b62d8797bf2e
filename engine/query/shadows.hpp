// The moves of a body that would take it through a wall.
#pragma once

#include <span>
#include <vector>

#include "isohull/world.hpp"
#include "tiles/bit_plane.hpp"

namespace isohull::detail {

/// An edge with the solid on its left. It stops what would enter the solid, and lets out what is inside.
struct OneWayWall {
  Point from;
  Point to;
};

/// A bit for each move of up to `distance` px along either axis. It is set if that move, made in a straight
/// line, takes the middle of the body's largest part through a wall, or a point half way to that part's rim.
/// Nearer the rim, a body could not slide along the uneven floor that it rests on.
BitPlane moves_through(std::span<const OneWayWall> walls, std::span<const RoundedPolygon> body,
                       std::int64_t distance);

/// The mean of a part's points, and its area.
std::pair<Point, double> middle_and_area(const RoundedPolygon& part);

}  // namespace isohull::detail
