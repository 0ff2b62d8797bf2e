// The handles of terrains and scenes, and the conversions that they share.
#pragma once

#include "capi/handles.hpp"
#include "isohull/scene.hpp"

struct IsohullTerrain {
  isohull::BasicTerrain terrain;
  isohull::MaterialTable materials;
  std::weak_ptr<const void> life_of_world;
};

struct IsohullScene {
  /// First, so that it outlives the scene. It may be null.
  std::unique_ptr<IsohullEngine> engine;
  isohull::BasicScene scene;
  /// The scene's own.
  IsohullTerrain terrain;
};

namespace isohull::detail::capi {

template <class Handle>
auto& scene_of(Handle* handle) {
  if (given(handle, "scene").terrain.life_of_world.expired())
    fail(ErrorCode::invalid_argument, "the scene's world has been destroyed");
  return handle->scene;
}

BodyHandle given_body(std::uint64_t body);
Meters given_origin(const IsohullMeters* new_origin);
/// Null gives the defaults. `user` is that of the back end.
TerrainOptions to_terrain_options(const IsohullTerrainOptions* options, void* user);

}  // namespace isohull::detail::capi
