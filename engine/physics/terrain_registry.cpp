#include "physics/terrain_registry.hpp"

#include "exec/fork_safe_mutex.hpp"
#include "physics/terrain_state.hpp"

namespace isohull::detail {
namespace {

struct TerrainRegistry {
  ForkSafeMutex mutex;
  /// Equal keys stay in the order in which they came.
  std::multimap<std::uint64_t, TerrainState*> by_world;
};

}  // namespace

void register_terrain(std::uint64_t world_id, TerrainState& terrain) {
  auto& registry = only_one<TerrainRegistry>();
  const std::scoped_lock lock(registry.mutex);
  registry.by_world.emplace(world_id, &terrain);
}

void unregister_terrain(const TerrainState& terrain) {
  auto& registry = only_one<TerrainRegistry>();
  const std::scoped_lock lock(registry.mutex);
  std::erase_if(registry.by_world, [&](const auto& entry) { return entry.second == &terrain; });
}

std::vector<TerrainState*> terrains_in(std::uint64_t world_id, const TerrainState* except) {
  std::vector<TerrainState*> terrains;
  {
    auto& registry = only_one<TerrainRegistry>();
    const std::scoped_lock lock(registry.mutex);
    const auto [first, last] = registry.by_world.equal_range(world_id);
    for (auto entry = first; entry != last; ++entry) {
      if (entry->second != except) terrains.push_back(entry->second);
    }
  }
  std::erase_if(terrains, [](const TerrainState* terrain) { return !terrain->has_both_worlds(); });
  return terrains;
}

void wake_if_on_other_bodies(PhysicsBackend& physics, BodyHandle body) {
  constexpr double contact_meters = 0.05;
  const double margin = contact_meters * physics.units_per_meter();
  const auto [low, high] = physics.box_of(body);
  std::vector<BodyHandle> near =
      physics.bodies_in({{low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}});
  drop_repeats(near);
  const std::vector<TerrainState*> terrains = terrains_in(physics.world_id());
  std::erase_if(near, [&](BodyHandle other) {
    if (other == body || is_tile_of_any(terrains, other)) return true;
    const BodyState state = physics.state_of(other);
    return state.kind == BodyKind::dynamic && state.is_awake;  // The next step finds this contact.
  });
  if (!near.empty()) physics.wake(body);
}

}  // namespace isohull::detail

namespace isohull {

BodyState state_before_hold(std::uint64_t world_id, BodyHandle body, BodyState state) {
  if (state.is_enabled) return state;
  for (detail::TerrainState* terrain : detail::terrains_in(world_id)) {
    if (const std::optional<BodyState> before = terrain->held().state_when_held(body)) {
      state.motion = before->motion;
      state.is_awake = before->is_awake;
    }
  }
  return state;
}

}  // namespace isohull
