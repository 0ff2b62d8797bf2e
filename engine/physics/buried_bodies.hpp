// Noticing that a body is inside the ground, and taking it out.
#pragma once

#include "physics/old_ground.hpp"

namespace isohull::detail {

class TerrainState;

/// The shapes of a body that can collide with the terrain, in px.
std::vector<RoundedPolygon> parts_in_pixels(const TerrainFrame& frame, BodyHandle body);

bool is_buried(const TerrainFrame& frame, BodyHandle body);
/// Whether it is a chip that a heavy body has pressed through the surface. This is quick for any other body.
bool is_sunken_chip(const TerrainFrame& frame, BodyHandle body, const BodyState& state);
/// Moves the body to the nearest place that is clear of the ground and of other bodies, and stops it there.
/// The straight way there passes through neither `ground` nor a static body. Returns false if there is no
/// such place within `max_distance` px.
bool move_to_room(const TerrainState& terrain, BodyHandle body, double max_distance, const OldGround& ground);

}  // namespace isohull::detail
