/// @file
/// A simulation that players can join at any time, and still compute bit for bit. With Box2D, use it as
/// isohull::box2d::Lockstep. See docs/multiplayer.md.
#pragma once

#include "isohull/terrain.hpp"

namespace isohull {

/// Names a body of a Lockstep. It is the same for every player, outlasts restarts, and is never used again.
using BodyKey = std::uint64_t;

/// The physics engine of a `BasicLockstep`.
struct LockstepEngine {
  /// Gives a back end that owns a new, empty physics world, or null if the engine has no room for one.
  std::function<std::shared_ptr<PhysicsBackend>()> make_world{};
  /// Checkpoints are refused by an engine of another number. Box2D has 2 and 3, for its versions.
  int number = 0;
  /// For the shapes of debris, where the table of materials says nothing.
  ShapeSettings debris_settings{};
};

/// The settings of a Lockstep. Every player must have the same.
template <class PhysicsWorld, class Body>
struct LockstepOptions {
  /// Its `materials` serve the debris too.
  TerrainOptions terrain{};
  /// Creates a body of one of the game's own kinds, with its shapes. It is called by `add`, and again at each
  /// restart. Its place and velocity are set afterwards.
  std::function<Body(PhysicsWorld physics, std::uint32_t kind, BodyKey key)> make_body{};
  /// Called for each new body of debris, at a restart too, to give it a filter, damping or user data.
  std::function<void(Body body, const Debris& debris, BodyKey key)> on_debris{};
};

/// A physics engine's results depend on all that a world has been through: the order of its shapes, its free
/// ids, and the impulses that it remembers. None of that can be sent. So this owns the physics world, and at
/// a join every player replaces it with a new one that is made from the same bytes.
///
/// The World must outlive this. No call that is not const may be made during a physics step. The rules for
/// threads are those of `BasicTerrain`.
class BasicLockstep {
 public:
  /// Its settings.
  using Options = LockstepOptions<PhysicsBackend&, BodyHandle>;

  /// It has no bodies, and no region of its terrain is active. It fails as `BasicTerrain::create` does, and
  /// with `ErrorCode::too_large` if the engine has no room for another world.
  static Result<BasicLockstep> create(LockstepEngine engine, const World& world, Options options = {});

  BasicLockstep(BasicLockstep&& other) noexcept;
  BasicLockstep& operator=(BasicLockstep&& other) noexcept;
  ~BasicLockstep();

  /// Its terrain, whose `backend` is the physics world. `restart` replaces both, so ask again after that.
  BasicTerrain& terrain() const;
  /// The body of a key, unless that was removed. `restart` replaces every body, so keep keys.
  std::optional<BodyHandle> body(BodyKey key) const;

  /// Adds a body of the game's own, from `Options::make_body`. It gives `ErrorCode::invalid_argument` if that
  /// makes none, or the position is not finite.
  Result<BodyKey> add(std::uint32_t kind, Meters position);
  /// Adds a body for the debris, at its pose and with its motion. Debris without polygons gives
  /// `ErrorCode::degenerate`.
  Result<BodyKey> add(const Debris& debris);
  /// Destroys the body, if there is one. Never destroy it through the physics engine. Its debris stays live
  /// until `World::discard`.
  void remove(BodyKey key);

  /// The keys of all bodies, in the order in which they were added.
  std::vector<BodyKey> keys() const;
  /// The key of a body that `add` made. Any other gives nothing.
  std::optional<BodyKey> key_of(BodyHandle body) const;
  /// The kind that was given to `add`. Debris and unknown keys give nothing.
  std::optional<std::uint32_t> kind(BodyKey key) const;
  /// With its pose and motion up to date, which its world is told too. Nothing for a body of the game's own.
  std::optional<Debris> debris(BodyKey key) const;

  /// A digest of where the bodies are and how they move. Players are in lockstep while theirs are equal.
  std::uint64_t state_hash() const;
  /// The bodies, the debris, the active regions and the origin, as portable bytes with a checksum. Players
  /// who are in lockstep get the same bytes. Finish the world's commits first. More bodies, regions or debris
  /// than the format holds give `ErrorCode::too_large`.
  Result<std::vector<std::byte>> checkpoint() const;
  /// Replaces the physics world with one that is made from the checkpoint. Every player must do so between
  /// the same two steps, the sender too. It fails, and changes nothing, unless the world's shapes are the
  /// sender's. Other shapes or settings give `ErrorCode::invalid_argument`, and damaged bytes
  /// `ErrorCode::corrupt`.
  Status restart(Engine& engine, std::span<const std::byte> checkpoint);

 private:
  friend struct detail::SceneState;
  struct State;
  explicit BasicLockstep(std::shared_ptr<State> state);
  const World& world() const;
  const TerrainOptions& terrain_options() const;

  /// Only a scene shares it.
  std::shared_ptr<State> state_;
};

/// A `BasicLockstep` whose calls take and give one engine's own types. `Backend` is as for `NativeTerrain`,
/// and also has `world` and `lockstep_engine`.
template <class Backend>
class NativeLockstep : private BasicLockstep {
 public:
  /// Such as `b2Body*` or `b2BodyId`.
  using Body = typename Backend::Body;
  /// Such as `b2World&` or `b2WorldId`.
  using PhysicsWorld = typename Backend::PhysicsWorld;
  /// The gravity in Box2D 2.4, and a `b2WorldDef` in 3.x.
  using Definition = typename Backend::WorldDef;
  /// Its settings.
  using Options = LockstepOptions<PhysicsWorld, Body>;

  /// See `BasicLockstep::create`.
  static Result<NativeLockstep> create(const Definition& definition, const World& world,
                                       Options options = {}) {
    BasicLockstep::Options basic{std::move(options.terrain)};
    if (options.make_body) {
      basic.make_body = [make = std::move(options.make_body)](PhysicsBackend& physics, std::uint32_t kind,
                                                              BodyKey key) {
        return Backend::handle_of(make(static_cast<Backend&>(physics).world(), kind, key));
      };
    }
    if (options.on_debris) {
      basic.on_debris = [tell = std::move(options.on_debris)](BodyHandle body, const Debris& debris,
                                                              BodyKey key) {
        tell(Backend::body_of(body), debris, key);
      };
    }
    Result<BasicLockstep> made =
        BasicLockstep::create(Backend::lockstep_engine(definition), world, std::move(basic));
    if (!made) return made.status();
    return NativeLockstep(*std::move(made));
  }

  using BasicLockstep::add;
  using BasicLockstep::checkpoint;
  using BasicLockstep::debris;
  using BasicLockstep::keys;
  using BasicLockstep::kind;
  using BasicLockstep::remove;
  using BasicLockstep::state_hash;

  /// The physics world, to step and to query. `restart` replaces it, so ask again after that.
  PhysicsWorld physics() const { return static_cast<Backend&>(terrain().backend()).world(); }
  /// Its terrain, which `restart` replaces too.
  NativeTerrain<Backend>& terrain() const {
    const BasicTerrain& now = BasicLockstep::terrain();
    if (!terrain_ || terrain_->state_ != now.state_)
      terrain_ = std::make_unique<NativeTerrain<Backend>>(BasicTerrain(now.state_));
    return *terrain_;
  }
  /// See `BasicLockstep::body`.
  std::optional<Body> body(BodyKey key) const {
    const std::optional<BodyHandle> found = BasicLockstep::body(key);
    return found ? std::optional(Backend::body_of(*found)) : std::nullopt;
  }
  /// See `BasicLockstep::key_of`.
  std::optional<BodyKey> key_of(Body body) const { return BasicLockstep::key_of(Backend::handle_of(body)); }
  /// See `BasicLockstep::restart`.
  Status restart(Engine& engine, std::span<const std::byte> checkpoint) {
    Status status = BasicLockstep::restart(engine, checkpoint);
    if (status) terrain_.reset();
    return status;
  }

 private:
  template <class>
  friend class NativeScene;
  explicit NativeLockstep(BasicLockstep basic) : BasicLockstep(std::move(basic)) {}

  /// The terrain with the engine's types. A scene may have restarted the lockstep since this was made.
  mutable std::unique_ptr<NativeTerrain<Backend>> terrain_;
};

}  // namespace isohull
