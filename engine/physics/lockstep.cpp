#include "isohull/lockstep.hpp"

#include "isohull/bodies.hpp"
#include "physics/checkpoint.hpp"
#include "physics/terrain_state.hpp"

namespace isohull {

namespace detail {

struct LockstepMember {
  BodyHandle body;
  std::uint32_t kind;
  std::optional<Debris> debris;
};

/// All that a restart replaces.
struct LockstepSimulation {
  explicit LockstepSimulation(BasicTerrain given) : terrain(std::move(given)) {}

  BodyHandle enrol(BodyKey key, LockstepMember member) {
    keys[member.body] = key;
    return members.emplace(key, std::move(member)).first->second.body;
  }
  const LockstepMember* find(BodyKey key) const {
    const auto found = members.find(key);
    return found != members.end() ? &found->second : nullptr;
  }

  BasicTerrain terrain;
  std::map<BodyKey, LockstepMember> members;
  /// It is only searched, so its order reaches nothing.
  std::unordered_map<BodyHandle, BodyKey> keys;
  BodyKey next_key = 0;
};

}  // namespace detail

using namespace detail;

struct BasicLockstep::State {
  Result<std::unique_ptr<LockstepSimulation>> new_simulation(Point origin) const {
    std::shared_ptr<PhysicsBackend> physics = engine.make_world();
    if (!physics) return Status(ErrorCode::too_large, "the physics engine has no room for another world");
    TerrainOptions settings = options.terrain;
    settings.placement.origin = origin;
    Result<BasicTerrain> terrain = BasicTerrain::create(std::move(physics), *world, std::move(settings));
    if (!terrain) return terrain.status();
    auto made = std::make_unique<LockstepSimulation>(*std::move(terrain));
    made->terrain.state_->own_physics_world([&members = made->members](std::vector<BodyHandle>& bodies) {
      for (const auto& [key, member] : members) bodies.push_back(member.body);
    });
    return made;
  }

  Result<BodyHandle> make_body(LockstepSimulation& simulation, BodyKey key, std::uint32_t kind) const {
    const BodyHandle made =
        options.make_body ? options.make_body(simulation.terrain.backend(), kind, key) : no_handle;
    if (made == no_handle)
      return Status(ErrorCode::invalid_argument, "make_body gave no body of kind " + std::to_string(kind));
    return simulation.enrol(key, {made, kind, std::nullopt});
  }

  Result<BodyHandle> make_debris(LockstepSimulation& simulation, BodyKey key, Debris debris) const {
    const BasicTerrain& terrain = simulation.terrain;
    const Result<BodyHandle> made = create_debris_body(terrain.backend(), debris, terrain.placement(),
                                                       options.terrain.materials, engine.debris_settings);
    if (!made) return made.status();
    world->track(debris);
    // The body has these from now on. Left here, they would differ between a joiner and the others.
    debris.pose = {};
    debris.motion = {};
    if (options.on_debris) options.on_debris(*made, debris, key);
    return simulation.enrol(key, {*made, 0, std::move(debris)});
  }

  /// All are awake, because a new world has no contacts yet, and so nothing would wake a body whose support
  /// goes.
  Status populate(LockstepSimulation& simulation, const Checkpoint& saved) const {
    PhysicsBackend& physics = simulation.terrain.backend();
    simulation.next_key = saved.next_key;
    simulation.terrain.set_active_regions(saved.regions);
    std::map<std::uint64_t, std::vector<BodyHandle>> held_groups;
    for (const SavedBody& body : saved.bodies) {
      const Result<BodyHandle> made = body.debris ? make_debris(simulation, body.key, *body.debris)
                                                  : make_body(simulation, body.key, body.kind);
      if (!made) return made.status();
      physics.set_place(*made, body.place);
      physics.set_enabled(*made, true);
      physics.wake(*made);
      physics.set_motion(*made, body.motion);
      if (body.held_group != 0) held_groups[body.held_group].push_back(*made);
      if (body.is_disabled_by_game) physics.set_enabled(*made, false);
    }
    for (const auto& [number, group] : held_groups) simulation.terrain.state_->held().hold_together(group);
    return {};
  }

  std::vector<SavedBody> saved_bodies() const {
    PhysicsBackend& physics = now->terrain.backend();
    const std::map<BodyHandle, HeldBodies::Waiting> held = now->terrain.state_->held().waiting();
    std::vector<SavedBody> bodies;
    bodies.reserve(now->members.size());
    for (const auto& [key, member] : now->members) {
      const BodyState state = physics.state_of(member.body);
      SavedBody body{key, member.kind, {state.position, physics.rotation_of(member.body)}, state.motion};
      body.debris = member.debris;
      const auto waiting = held.find(member.body);
      body.is_disabled_by_game = !state.is_enabled && waiting == held.end();
      if (!state.is_enabled && waiting != held.end()) {
        body.held_group = waiting->second.group;
        body.motion = waiting->second.motion;
      }
      bodies.push_back(std::move(body));
    }
    return bodies;
  }

  std::uint64_t settings_hash() const { return hash_of_settings(options.terrain, engine.number); }
  std::uint64_t ground_hash(std::span<const Rect> regions) const {
    return hash_of_ground(*world, regions, options.terrain.lists);
  }

  LockstepEngine engine;
  WorldRef world;
  Options options;
  std::unique_ptr<LockstepSimulation> now{};
};

BasicLockstep::BasicLockstep(std::shared_ptr<State> state) : state_(std::move(state)) {}
BasicLockstep::BasicLockstep(BasicLockstep&& other) noexcept = default;
BasicLockstep& BasicLockstep::operator=(BasicLockstep&& other) noexcept = default;
BasicLockstep::~BasicLockstep() = default;

Result<BasicLockstep> BasicLockstep::create(LockstepEngine engine, const World& world, Options options) {
  if (!engine.make_world) return Status(ErrorCode::invalid_argument, "the engine has no make_world");
  auto state = std::make_shared<State>(State{std::move(engine), WorldRef(world), std::move(options)});
  Result<std::unique_ptr<LockstepSimulation>> first =
      state->new_simulation(state->options.terrain.placement.origin);
  if (!first) return first.status();
  state->now = *std::move(first);
  return BasicLockstep(std::move(state));
}

const World& BasicLockstep::world() const { return *state_->world; }
const TerrainOptions& BasicLockstep::terrain_options() const { return state_->options.terrain; }
BasicTerrain& BasicLockstep::terrain() const { return state_->now->terrain; }

std::optional<BodyHandle> BasicLockstep::body(BodyKey key) const {
  const LockstepMember* member = state_->now->find(key);
  return member != nullptr ? std::optional(member->body) : std::nullopt;
}

Result<BodyKey> BasicLockstep::add(std::uint32_t kind, Meters position) {
  if (!std::isfinite(position.x) || !std::isfinite(position.y))
    return Status(ErrorCode::invalid_argument, "the position of the body is not finite");
  LockstepSimulation& now = *state_->now;
  const Result<BodyHandle> made = state_->make_body(now, now.next_key, kind);
  if (!made) return made.status();
  PhysicsBackend& physics = now.terrain.backend();
  physics.set_place(*made, {{position.x, position.y}, physics.rotation_of(*made)});
  return now.next_key++;
}

Result<BodyKey> BasicLockstep::add(const Debris& debris) {
  LockstepSimulation& now = *state_->now;
  const Result<BodyHandle> made = state_->make_debris(now, now.next_key, debris);
  if (!made) return made.status();
  return now.next_key++;
}

void BasicLockstep::remove(BodyKey key) {
  const std::optional<BodyHandle> found = body(key);
  if (!found) return;
  terrain().let_go(*found);
  terrain().backend().destroy(*found);
  state_->now->keys.erase(*found);
  state_->now->members.erase(key);
}

std::vector<BodyKey> BasicLockstep::keys() const {
  std::vector<BodyKey> all;
  all.reserve(state_->now->members.size());
  for (const auto& [key, member] : state_->now->members) all.push_back(key);
  return all;
}

std::optional<BodyKey> BasicLockstep::key_of(BodyHandle body) const {
  const auto found = state_->now->keys.find(body);
  return found != state_->now->keys.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::uint32_t> BasicLockstep::kind(BodyKey key) const {
  const LockstepMember* member = state_->now->find(key);
  return member != nullptr && !member->debris ? std::optional(member->kind) : std::nullopt;
}

std::optional<Debris> BasicLockstep::debris(BodyKey key) const {
  const LockstepMember* member = state_->now->find(key);
  if (member == nullptr || !member->debris) return std::nullopt;
  Debris piece = *member->debris;
  update_debris(terrain().backend(), piece, member->body, terrain().placement());
  return piece;
}

std::uint64_t BasicLockstep::state_hash() const { return hash_of_bodies(state_->saved_bodies()); }

Result<std::vector<std::byte>> BasicLockstep::checkpoint() const {
  const TerrainFrame& frame = terrain().state_->frame();
  return encode_checkpoint({state_->settings_hash(), state_->ground_hash(frame.active), state_->now->next_key,
                            frame.placement.origin, frame.active, state_->saved_bodies()},
                           state_->world->options());
}

Status BasicLockstep::restart(Engine& engine, std::span<const std::byte> checkpoint) {
  const Result<Checkpoint> saved = decode_checkpoint(engine, state_->world->options(), checkpoint);
  if (!saved) return saved.status();
  if (saved->settings_hash != state_->settings_hash())
    return {ErrorCode::invalid_argument,
            "the checkpoint was made with other TerrainOptions, or another physics engine"};
  if (saved->ground_hash != state_->ground_hash(saved->regions)) {
    return {ErrorCode::invalid_argument,
            "the ground in the checkpoint's active regions is not this world's: load, repair and commit it "
            "first"};
  }
  Result<std::unique_ptr<LockstepSimulation>> next = state_->new_simulation(saved->origin);
  if (!next) return next.status();
  if (Status status = state_->populate(**next, *saved); !status) return status;
  state_->now = *std::move(next);
  return {};
}

}  // namespace isohull
