// A scene that owns its physics world. The argument `lockstep` is a PhysicsWorlds of src/lockstep.ts.
#include "calls.hpp"
#include "held_physics.hpp"

namespace isohull::js {
namespace {

class LockstepCall : public SceneCall {
 public:
  explicit LockstepCall(Value arguments) : SceneCall(arguments), loan_(arguments["lockstep"]) {}
  BasicLockstep& lockstep() const { return held().lockstep.value(); }

 private:
  ScriptBackend::LockstepLoan loan_;
};

BodyKey key_in(Value arguments) { return arguments["key"].uint64(); }

Value add_keyed_body(Value arguments) {
  const auto [x, y] = as<Point>(arguments["position"]);
  const int kind = as<int>(arguments["kind"]);
  if (kind < 0) arguments["kind"].refuse("must be at least 0");
  return require(LockstepCall(arguments).lockstep().add(static_cast<std::uint32_t>(kind),
                                                        {static_cast<float>(x), static_cast<float>(y)}));
}

Value remove_keyed_body(Value arguments) {
  LockstepCall(arguments).lockstep().remove(key_in(arguments));
  return {};
}

Value body_of_key(Value arguments) {
  const std::optional<BodyHandle> body = LockstepCall(arguments).lockstep().body(key_in(arguments));
  return body ? Value(*body) : Value::null();
}

Value list_keyed_bodies(Value arguments) {
  const LockstepCall call(arguments);
  const BasicLockstep& lockstep = call.lockstep();
  return list_of(lockstep.keys(), [&](BodyKey key) {
    return Value::object(
        {{"key", key}, {"kind", lockstep.kind(key).value()}, {"body", lockstep.body(key).value()}});
  });
}

Value physics_in_use(Value arguments) {
  const BasicTerrain& terrain = LockstepCall(arguments)->terrain();
  return Value::object(
      {{"worldId", terrain.backend().world_id()}, {"origin", to_js(terrain.placement().origin)}});
}

constexpr auto calls_of_lockstep = std::to_array<Call>({
    {"addKeyedBody", add_keyed_body},
    {"removeKeyedBody", remove_keyed_body},
    {"bodyOfKey", body_of_key},
    {"keyedBodies", list_keyed_bodies},
    {"checkpoint", [](Value given) { return Value::bytes(require(LockstepCall(given)->checkpoint())); }},
    {"restart",
     [](Value given) {
       return done(LockstepCall(given)->restart(as<std::vector<std::byte>>(given["checkpoint"])));
     }},
    {"physicsInUse", physics_in_use},
});

}  // namespace

BasicLockstep lockstep_for(const HeldPhysics& held, Value arguments, TerrainOptions options) {
  auto make_world = [first = held.backend]() mutable -> std::shared_ptr<PhysicsBackend> {
    if (first) return std::exchange(first, nullptr);
    return std::make_shared<ScriptBackend>(ScriptBackend::lent_lockstep().call("makeWorld", {}));
  };
  const auto make_body = [](PhysicsBackend& physics, std::uint32_t kind, BodyKey key) {
    return ScriptBackend::lent_lockstep().call("makeBody", {physics.world_id(), kind, key}).uint64();
  };
  return require(
      BasicLockstep::create({std::move(make_world), as<int>(arguments["lockstep"]["engineNumber"])},
                            held.world->world, {std::move(options), make_body}));
}

std::span<const Call> lockstep_calls() { return calls_of_lockstep; }

}  // namespace isohull::js
