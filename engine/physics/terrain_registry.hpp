// The terrains of each physics world, which must agree on whose ground a body needs.
#pragma once

#include <vector>

#include "isohull/physics_backend.hpp"

namespace isohull::detail {

class TerrainState;

void register_terrain(std::uint64_t world_id, TerrainState& terrain);
void unregister_terrain(const TerrainState& terrain);
/// In the order in which they were made, and without those that have outlived either of their worlds.
std::vector<TerrainState*> terrains_in(std::uint64_t world_id, const TerrainState* except = nullptr);

/// For a body that has just been made asleep. An engine finds no contacts between bodies that sleep, so
/// nothing would wake it when the body under it goes. This wakes it, and it soon sleeps again. A body that
/// touches only terrains sleeps on, since those wake it themselves.
void wake_if_on_other_bodies(PhysicsBackend& physics, BodyHandle body);

}  // namespace isohull::detail
