// Noticing that a body is inside the ground, and taking it out.
#pragma once

#include "physics/terrain_frame.hpp"

namespace isohull::detail {

/// The shapes of a body that can collide with the terrain, in px.
std::vector<RoundedPolygon> parts_in_pixels(const TerrainFrame& frame, BodyHandle body);

bool is_buried(const TerrainFrame& frame, BodyHandle body);
/// Moves the body to the nearest place that is clear of the ground, and stops it there. Returns false if
/// there is none within `max_distance` px.
bool move_to_room(const TerrainFrame& frame, BodyHandle body, double max_distance);

}  // namespace isohull::detail
