// A terrain or a scene, as the calls of several files find it in their arguments.
#pragma once

#include "held_world.hpp"
#include "isohull/scene.hpp"
#include "script_backend.hpp"

namespace isohull::js {

struct HeldPhysics {
  explicit HeldPhysics(Value arguments)
      : world(held_world_in(arguments)), backend(std::make_shared<ScriptBackend>(arguments["backend"])) {}
  HeldPhysics(const HeldPhysics&) = delete;
  HeldPhysics& operator=(const HeldPhysics&) = delete;
  /// What the garbage collector frees leaves the physics world as it is.
  ~HeldPhysics() {
    backend->abandon();
    if (lockstep) static_cast<ScriptBackend&>(lockstep->terrain().backend()).abandon();
  }

  std::shared_ptr<HeldWorld> world;
  std::shared_ptr<ScriptBackend> backend;
  /// Only for a scene that owns its physics world. After a restart, that is no longer `backend`.
  std::optional<BasicLockstep> lockstep;
  /// It has one of these.
  std::optional<BasicTerrain> terrain;
  std::optional<BasicScene> scene;
};

inline HeldPhysics& held_physics_in(Value arguments) {
  return *arguments[arguments["scene"].is_missing() ? "terrain" : "scene"]
              .native<std::unique_ptr<HeldPhysics>>();
}

/// Keeps the back end ready for the length of a call.
class PhysicsCall {
 public:
  explicit PhysicsCall(Value arguments) : held_(held_physics_in(arguments)), loan_(arguments["backend"]) {
    held_world_in(arguments);  // It fails if the world has been disposed.
  }

 protected:
  HeldPhysics& held() const { return held_; }

 private:
  HeldPhysics& held_;
  ScriptBackend::Loan loan_;
};

class SceneCall : public PhysicsCall {
 public:
  using PhysicsCall::PhysicsCall;
  BasicScene* operator->() const { return &*held().scene; }
  BasicScene& operator*() const { return *held().scene; }
};

/// Its first physics world is that of `held`.
BasicLockstep lockstep_for(const HeldPhysics& held, Value arguments, TerrainOptions options);

inline BodyHandle body_in(Value arguments) { return arguments["body"].uint64(); }
/// Without materials, because the back end gives shapes their settings.
TerrainOptions terrain_options_in(Value arguments);
/// Only their density and their strength.
MaterialTable materials_in(Value arguments);

}  // namespace isohull::js
