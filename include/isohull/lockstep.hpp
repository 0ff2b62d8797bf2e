/// @file
/// A simulation that players can join at any time, and still compute bit for bit. Use it as
/// isohull::box2d::Lockstep, from a Box2D adapter. See docs/lockstep.md.
#pragma once

#include <memory>

#include "isohull/detail/body_plan.hpp"
#include "isohull/detail/checkpoint.hpp"
#include "isohull/terrain.hpp"

namespace isohull {

/// Names a body of a Lockstep. It is the same for every player, outlasts restarts, and is never used again.
using BodyKey = std::uint64_t;

/// Box2D's results depend on all that a world has been through: the order of its shapes, its free ids, and
/// the impulses that it remembers. None of that can be sent. So this owns the Box2D world, and at a join
/// every player replaces it with a new one that is made from the same bytes.
///
/// `Binding` is the adapter's, and is not for users to write. The World must outlive this. No call that is
/// not const may be made during a physics step. The rules for threads are those of `BasicTerrain`.
template <class Binding>
class BasicLockstep {
  using Physics = typename Binding::Physics;

 public:
  /// `b2Body*` or `b2BodyId`.
  using Body = typename Physics::Body;
  /// `b2World&` or `b2WorldId`.
  using PhysicsWorld = typename Binding::Handle;
  /// The gravity in Box2D 2.4, and a `b2WorldDef` in 3.x.
  using Definition = typename Binding::Definition;

  /// Every player must have the same.
  struct Options {
    /// Its `materials` serve the debris too.
    TerrainOptions terrain{};
    /// Creates a body of one of the game's own kinds, with its shapes. It is called by `add`, and again at
    /// each restart. Its place and velocity are set afterwards.
    std::function<Body(PhysicsWorld physics, std::uint32_t kind, BodyKey key)> make_body{};
    /// Called for each new body of debris, at a restart too, to give it a filter, damping or user data.
    std::function<void(Body body, const Debris& debris, BodyKey key)> on_debris{};
  };

  /// It has no bodies, and no region of its terrain is active. It fails as `BasicTerrain::create` does, and
  /// with `ErrorCode::too_large` if Box2D has no room for another world.
  static Result<BasicLockstep> create(const Definition& definition, const World& world,
                                      Options options = {}) {
    BasicLockstep lockstep(definition, world, std::move(options));
    Result<std::unique_ptr<State>> state = lockstep.new_state(lockstep.options_.terrain.placement.origin);
    if (!state) return state.status();
    lockstep.state_ = *std::move(state);
    return lockstep;
  }

  /// The Box2D world, to step and to query. `restart` replaces it, so ask again after that.
  PhysicsWorld physics() const { return state_->physics.handle(); }
  /// Its terrain, which `restart` replaces too.
  BasicTerrain<Physics>& terrain() const { return *state_->terrain; }
  /// The body of a key, unless that was removed. `restart` replaces every body, so keep keys.
  std::optional<Body> body(BodyKey key) const {
    const Member* member = find(key);
    return member != nullptr ? std::optional(member->body) : std::nullopt;
  }

  /// Adds a body of the game's own, from `Options::make_body`. It gives `ErrorCode::invalid_argument` if that
  /// makes none, or the position is not finite.
  Result<BodyKey> add(std::uint32_t kind, Meters position) {
    if (!std::isfinite(position.x) || !std::isfinite(position.y))
      return Status(ErrorCode::invalid_argument, "the position of the body is not finite");
    const Result<Body> made = make_body(*state_, state_->next_key, kind);
    if (!made) return made.status();
    Binding::put(*made, {{position.x, position.y}, Binding::place_of(*made).angle});
    return state_->next_key++;
  }

  /// Adds a body for the debris, at its pose and with its motion. Debris without polygons gives
  /// `ErrorCode::degenerate`.
  Result<BodyKey> add(const Debris& debris) {
    const Result<Body> made = make_debris(*state_, state_->next_key, debris);
    if (!made) return made.status();
    return state_->next_key++;
  }

  /// Destroys the body, if there is one. Never destroy it through Box2D.
  void remove(BodyKey key) {
    const std::optional<Body> found = body(key);
    if (!found) return;
    terrain().let_go(*found);
    Physics(physics()).destroy(*found);
    state_->keys.erase(Physics::key_of(*found));
    state_->members.erase(key);
  }

  /// The keys of all bodies, in the order in which they were added.
  std::vector<BodyKey> keys() const {
    std::vector<BodyKey> all;
    all.reserve(state_->members.size());
    for (const auto& [key, member] : state_->members) all.push_back(key);
    return all;
  }
  /// The key of a body that `add` made. Any other gives nothing.
  std::optional<BodyKey> key_of(Body body) const {
    const auto found = state_->keys.find(Physics::key_of(body));
    return found != state_->keys.end() ? std::optional(found->second) : std::nullopt;
  }
  /// The kind that was given to `add`. Debris and unknown keys give nothing.
  std::optional<std::uint32_t> kind(BodyKey key) const {
    const Member* member = find(key);
    return member != nullptr && !member->debris ? std::optional(member->kind) : std::nullopt;
  }
  /// With its pose and motion up to date. Nothing for a body of the game's own.
  std::optional<Debris> debris(BodyKey key) const {
    const Member* member = find(key);
    if (member == nullptr || !member->debris) return std::nullopt;
    Debris piece = *member->debris;
    Binding::update(piece, member->body, terrain().placement());
    return piece;
  }

  /// A digest of where the bodies are and how they move. Players are in lockstep while theirs are equal.
  std::uint64_t state_hash() const { return detail::hash_of_bodies(saved_bodies()); }

  /// The bodies, the debris, the active regions and the origin, as portable bytes with a checksum. Players
  /// who are in lockstep get the same bytes. Finish the world's commits first. More bodies, regions or debris
  /// than the format holds give `ErrorCode::too_large`.
  Result<std::vector<std::byte>> checkpoint() const {
    const std::vector<Rect>& regions = terrain().frame_.active;
    return detail::encode_checkpoint({settings_hash(), ground_hash(regions), state_->next_key,
                                      terrain().placement().origin, regions, saved_bodies()},
                                     world_->options());
  }

  /// Replaces the Box2D world with one that is made from the checkpoint. Every player must do so between the
  /// same two steps, the sender too. It fails, and changes nothing, unless the world's shapes are the
  /// sender's. Other shapes or settings give `ErrorCode::invalid_argument`, and damaged bytes
  /// `ErrorCode::corrupt`.
  Status restart(Engine& engine, std::span<const std::byte> checkpoint) {
    const Result<detail::Checkpoint> saved = detail::decode_checkpoint(engine, world_->options(), checkpoint);
    if (!saved) return saved.status();
    if (saved->settings_hash != settings_hash())
      return {ErrorCode::invalid_argument,
              "the checkpoint was made with other TerrainOptions, or another Box2D"};
    if (saved->ground_hash != ground_hash(saved->regions)) {
      return {ErrorCode::invalid_argument,
              "the ground in the checkpoint's active regions is not this world's: load, repair and commit it "
              "first"};
    }
    Result<std::unique_ptr<State>> state = new_state(saved->origin);
    if (!state) return state.status();
    if (Status status = populate(**state, *saved); !status) return status;
    state_ = *std::move(state);
    return {};
  }

 private:
  struct Member {
    Body body;
    std::uint32_t kind;
    std::optional<Debris> debris;
  };

  struct State {
    explicit State(const Definition& definition) : physics(definition) {}
    /// Box2D 2.4 would report the end of each contact with the terrain, to a game that has moved on.
    ~State() { physics.silence(); }

    Binding physics;
    std::optional<BasicTerrain<Physics>> terrain;
    std::map<BodyKey, Member> members;
    /// By `Physics::key_of`.
    std::unordered_map<std::uint64_t, BodyKey> keys;
    BodyKey next_key = 0;
  };

  BasicLockstep(const Definition& definition, const World& world, Options options)
      : definition_(definition), world_(world), options_(std::move(options)) {}

  std::uint64_t settings_hash() const { return detail::hash_of_settings(options_.terrain, Binding::version); }
  std::uint64_t ground_hash(std::span<const Rect> regions) const {
    return detail::hash_of_ground(*world_, regions, options_.terrain.lists);
  }

  const Member* find(BodyKey key) const {
    const auto found = state_->members.find(key);
    return found != state_->members.end() ? &found->second : nullptr;
  }

  Result<std::unique_ptr<State>> new_state(Point origin) const {
    auto state = std::make_unique<State>(definition_);
    if (!state->physics.exists()) return Status(ErrorCode::too_large, "Box2D has no room for another world");
    TerrainOptions options = options_.terrain;
    options.placement.origin = origin;
    Result<BasicTerrain<Physics>> terrain =
        BasicTerrain<Physics>::create(state->physics.handle(), *world_, options);
    if (!terrain) return terrain.status();
    state->terrain.emplace(*std::move(terrain));
    return state;
  }

  static Body enrol(State& state, BodyKey key, Member member) {
    state.keys[Physics::key_of(member.body)] = key;
    return state.members.emplace(key, std::move(member)).first->second.body;
  }

  Result<Body> make_body(State& state, BodyKey key, std::uint32_t kind) const {
    const Body made = options_.make_body ? options_.make_body(state.physics.handle(), kind, key) : Body{};
    if (!Binding::is_body(made))
      return Status(ErrorCode::invalid_argument, "make_body gave no body of kind " + std::to_string(kind));
    return enrol(state, key, {made, kind, std::nullopt});
  }

  Result<Body> make_debris(State& state, BodyKey key, Debris debris) const {
    const Result<Body> made =
        state.physics.create(debris, options_.terrain.materials, state.terrain->placement());
    if (!made) return made.status();
    // The body has these from now on. Left here, they would differ between a joiner and the others.
    debris.pose = {};
    debris.motion = {};
    if (options_.on_debris) options_.on_debris(*made, debris, key);
    return enrol(state, key, {*made, 0, std::move(debris)});
  }

  /// All are awake, because a new world has no contacts yet, and so nothing would wake a body whose support
  /// goes.
  Status populate(State& state, const detail::Checkpoint& saved) const {
    state.next_key = saved.next_key;
    state.terrain->set_active_regions(saved.regions);
    std::map<std::uint64_t, std::vector<Body>> held_groups;
    for (const detail::SavedBody& body : saved.bodies) {
      const Result<Body> made =
          body.debris ? make_debris(state, body.key, *body.debris) : make_body(state, body.key, body.kind);
      if (!made) return made.status();
      Binding::put(*made, body.place);
      Physics::set_enabled(*made, true);
      Physics::wake(*made);
      Physics::set_motion(*made, body.motion);
      if (body.held_group != 0) held_groups[body.held_group].push_back(*made);
      if (body.is_disabled_by_game) Physics::set_enabled(*made, false);
    }
    for (const auto& [number, group] : held_groups)
      state.terrain->held_.hold_together(state.terrain->frame_, group);
    return {};
  }

  std::vector<detail::SavedBody> saved_bodies() const {
    const auto held = terrain().held_.list();
    std::vector<detail::SavedBody> bodies;
    bodies.reserve(state_->members.size());
    for (const auto& [key, member] : state_->members) {
      detail::SavedBody body{key, member.kind, Binding::place_of(member.body),
                             Physics::motion_of(member.body)};
      body.debris = member.debris;
      const auto waiting = held.find(Physics::key_of(member.body));
      body.is_disabled_by_game = !Physics::is_enabled(member.body) && waiting == held.end();
      if (!Physics::is_enabled(member.body) && waiting != held.end())
        std::tie(body.held_group, body.motion) = waiting->second;
      bodies.push_back(std::move(body));
    }
    return bodies;
  }

  Definition definition_;
  WorldRef world_;
  Options options_;
  std::unique_ptr<State> state_;
};

}  // namespace isohull
