// The handles of terrains and scenes, and the conversions that they share.
#pragma once

#include "capi/handles.hpp"
#include "isohull/scene.hpp"

namespace isohull::detail::capi {

/// Only a derived class may share a scene's terrain.
struct SharingScene : BasicScene {
  explicit SharingScene(BasicScene scene) : BasicScene(std::move(scene)) {}
  using BasicScene::shared_terrain;
};

}  // namespace isohull::detail::capi

struct IsohullTerrain {
  isohull::BasicTerrain terrain;
  isohull::MaterialTable materials;
  std::weak_ptr<const void> life_of_world;
};

struct IsohullScene {
  /// First, so that it outlives the scene. It may be null.
  std::unique_ptr<IsohullEngine> engine;
  /// Only if it owns its physics world.
  std::optional<isohull::BasicLockstep> lockstep;
  isohull::detail::capi::SharingScene scene;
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

/// The options of a scene, with the engine that they refer to.
struct GivenScene {
  /// Null gives the defaults. `user` goes to the terrain's `on_shape`.
  GivenScene(const IsohullSceneOptions* given_options, void* user);
  /// For the scene that was made with them. It takes the engine.
  IsohullScene finish(BasicScene scene, const IsohullWorld& world,
                      std::optional<BasicLockstep> lockstep = {});

  std::unique_ptr<IsohullEngine> engine;
  SceneOptions options;
};

BodyHandle given_body(std::uint64_t body);
Meters given_origin(const IsohullMeters* new_origin);
/// Null gives the defaults. `user` is that of the back end.
TerrainOptions to_terrain_options(const IsohullTerrainOptions* options, void* user);

}  // namespace isohull::detail::capi
