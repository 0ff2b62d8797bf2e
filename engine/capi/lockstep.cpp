#include "capi/callers_backend.hpp"
#include "capi/scene.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

void* user_of(PhysicsBackend& physics) { return static_cast<CallersBackend&>(physics).user(); }

/// A physics world of the caller's, which lasts as long as its back end is used.
struct CallersWorld {
  CallersWorld(const IsohullLockstep& its_calls, void* its_physics)
      : calls(its_calls), physics(its_physics) {}
  CallersWorld(const CallersWorld&) = delete;
  CallersWorld& operator=(const CallersWorld&) = delete;
  ~CallersWorld() { calls.destroy_world(calls.user, physics); }

  IsohullLockstep calls;
  void* physics;
  std::optional<CallersBackend> backend;
};

std::shared_ptr<PhysicsBackend> make_callers_world(const IsohullLockstep& calls) {
  IsohullBackend backend{};
  backend.size = sizeof backend;
  if (calls.make_world(calls.user, &backend) != 0) return nullptr;
  const auto world = std::make_shared<CallersWorld>(calls, backend.user);
  return {world, &world->backend.emplace(read_struct(&backend, "the back end from make_world"))};
}

BasicLockstep to_lockstep(const IsohullLockstep& calls, const World& world, TerrainOptions terrain) {
  given(calls.make_world, "lockstep->make_world");
  given(calls.destroy_world, "lockstep->destroy_world");
  BasicLockstep::Options options{std::move(terrain)};
  if (calls.make_body != nullptr) {
    options.make_body = [calls](PhysicsBackend& physics, std::uint32_t kind, BodyKey key) {
      return calls.make_body(calls.user, user_of(physics), kind, key);
    };
  }
  const auto make_world = [calls] { return make_callers_world(calls); };
  return require(BasicLockstep::create({make_world, calls.engine_number}, world, std::move(options)));
}

template <class Handle>
auto& lockstep_of(Handle* scene) {
  scene_of(scene);
  if (!scene->lockstep) fail(ErrorCode::invalid_argument, "the scene was not made in a lockstep");
  return *scene->lockstep;
}

}  // namespace

IsohullStatus isohull_scene_create_lockstep(const IsohullLockstep* lockstep, IsohullWorld* world,
                                            const IsohullSceneOptions* options, IsohullScene** scene) {
  return create(scene, [&] {
    const IsohullLockstep calls = read_struct(lockstep, "lockstep");
    GivenScene wanted(options, calls.user);
    BasicLockstep bodies = to_lockstep(calls, world_of(world), wanted.options.terrain);
    BasicScene made = require(BasicScene::create(bodies, world_of(world), wanted.options));
    return wanted.finish(std::move(made), *world, std::move(bodies));
  });
}

IsohullStatus isohull_scene_physics(const IsohullScene* scene, void** physics) {
  return call([&] { given(physics, "physics") = user_of(lockstep_of(scene).terrain().backend()); });
}

IsohullStatus isohull_scene_add_body(IsohullScene* scene, uint32_t kind, const IsohullMeters* position,
                                     uint64_t* key) {
  return call([&] {
    std::uint64_t& out = given(key, "key");
    const IsohullMeters place = given(position, "position");
    out = require(lockstep_of(scene).add(kind, {place.x, place.y}));
  });
}

IsohullStatus isohull_scene_remove_body(IsohullScene* scene, uint64_t key) {
  return call([&] { lockstep_of(scene).remove(key); });
}

IsohullStatus isohull_scene_body_of_key(const IsohullScene* scene, uint64_t key, uint64_t* body) {
  return call([&] { given(body, "body") = lockstep_of(scene).body(key).value_or(no_handle); });
}

IsohullStatus isohull_scene_keyed_bodies(const IsohullScene* scene, IsohullKeyedBodyList** result) {
  return give(result, [&](Keeper& keeper) {
    const BasicLockstep& lockstep = lockstep_of(scene);
    const std::vector<BodyKey> keys = lockstep.keys();
    const auto from_key = [&](BodyKey key) {
      return IsohullKeyedBody{key, lockstep.body(key).value_or(no_handle), lockstep.kind(key).value_or(0)};
    };
    return IsohullKeyedBodyList{keeper.array(keys, from_key), keys.size()};
  });
}

IsohullStatus isohull_scene_checkpoint(IsohullScene* scene, IsohullBytes** checkpoint) {
  return give_bytes(checkpoint, [&] { return require(scene_of(scene).checkpoint()); });
}

IsohullStatus isohull_scene_restart(IsohullScene* scene, const void* checkpoint, size_t length) {
  return call([&] {
    const Status status = scene_of(scene).restart(given_bytes(checkpoint, length, "checkpoint"));
    // The lent terrain must keep its address, and a BasicTerrain cannot be assigned.
    BasicTerrain terrain = scene->scene.shared_terrain();
    std::destroy_at(&scene->terrain.terrain);
    std::construct_at(&scene->terrain.terrain, std::move(terrain));
    require(status);
  });
}
