/// @file
/// What keeps a physics world in step with a World. With Box2D, use it as isohull::box2d::Terrain.
#pragma once

#include <memory>

#include "isohull/terrain_options.hpp"

namespace isohull {

namespace detail {
class TerrainState;
struct SceneState;
struct TerrainRecord;
}  // namespace detail

/// How far `BasicTerrain::rescue` looks unless it is told otherwise, in px.
inline constexpr double usual_rescue_distance = 256;

/// All that a terrain knew of its physics world at one moment. Copies are cheap.
class TerrainSnapshot {
  friend class BasicTerrain;

  std::weak_ptr<const detail::TerrainState> terrain_;
  std::shared_ptr<const detail::TerrainRecord> record_;
};

/// A static body for each active tile that has shapes, in any physics engine. The World may be moved. Once
/// either world is destroyed, the terrain may only be destroyed. No call may be made during a physics step.
///
/// Regions and distances are in the World's px. A call that is not const needs the physics world and all its
/// terrains to itself, and their Worlds must not change during any call.
class BasicTerrain {
 public:
  /// No region is active yet, and a new world has no shapes until its first commit. It fails as
  /// `check_terrain` and `check_materials` do, and with `ErrorCode::invalid_argument` without a back end or
  /// if its unit is not over 0.
  static Result<BasicTerrain> create(std::shared_ptr<PhysicsBackend> physics, const World& world,
                                     TerrainOptions options = {});

  BasicTerrain(BasicTerrain&& other) noexcept = default;
  BasicTerrain& operator=(BasicTerrain&&) = delete;
  /// Destroys its static bodies, and lets go of the bodies that it holds.
  ~BasicTerrain() = default;

  /// Keeps shapes for the tiles that `region` touches, and no others. Tiles that stay active are not touched.
  /// Bodies at the tiles that leave are held until their ground is back.
  void set_active_region(Rect region) { set_active_regions({&region, 1}); }
  /// The same for several regions, such as one round each player. They may overlap, and come in any order.
  void set_active_regions(std::span<const Rect> regions);

  /// Call it with the changes of every commit. If a list was skipped, it rebuilds the whole region from the
  /// world. Returns the bodies that changed ground has buried. It has called `rescue` on the dynamic ones,
  /// and leaves the kinematic ones where they are.
  std::vector<BodyHandle> apply(const Changes& changes);

  /// Whether the body is over 5 cm deep in the ground, or more if it moves fast, or shapes that make up over
  /// a tenth of it have their middles inside.
  bool is_buried(BodyHandle body) const;
  /// Moves a buried body to the nearest place where all of it is a few px clear of the ground and of other
  /// bodies, and stops it there. It passes only through the ground that buried it. Any other body is left
  /// alone. If there is no room within `max_distance` px it returns false, and a dynamic body is held until
  /// it is dug out.
  bool rescue(BodyHandle body, double max_distance = usual_rescue_distance);

  /// Holds the bodies that are about to move out of the active region, or into tiles that have no shapes yet.
  /// Those that fly over an active region go on. Call it after each physics step unless the whole world is
  /// active.
  void hold_strays();
  /// Whether the body is waiting for its ground, or for room. A held body is disabled. If the game moves it
  /// to active ground, the next `set_active_region`, `apply` or `hold_strays` lets it go.
  bool is_held(BodyHandle body) const;
  /// Enables a held body at once, and does nothing to any other.
  void let_go(BodyHandle body);

  /// For an engine without continuous collision, in which a fast body would end its next step deep in the
  /// ground, or past it. This lists such bodies, each with the share of that step that ends just inside the
  /// surface.
  std::vector<std::pair<BodyHandle, double>> steps_to_shorten(double seconds) const;

  /// Moves the origin of the whole physics world, every body and terrain in it included, to this position in
  /// metres. Floats are too coarse for slow bodies from about 8 km out, so call it as the action moves.
  ///
  /// Box2D 3 has no list of its bodies. There, name in `hidden` those that you have disabled, or that collide
  /// with nothing. Returns how many bodies were not found, and so not moved.
  std::size_t shift_origin(Meters new_origin, std::span<const BodyHandle> hidden = {});

  /// For a physics engine that can restore its own state with the same handles. Take it together with the
  /// engine's state and the World's snapshot, when the last commit has been applied.
  TerrainSnapshot snapshot() const;
  /// Goes back to that moment, and makes no call to the engine. Restore and commit the World first, and do
  /// not apply that commit. A snapshot of another terrain gives `ErrorCode::invalid_argument`.
  Status roll_back(const TerrainSnapshot& snapshot);

  /// The tile that a body of this terrain stands for. Any other body gives nothing.
  std::optional<TileCoord> tile_of(BodyHandle body) const;
  /// What a shape of this terrain was made from, such as one in a contact or a ray hit. Any other gives
  /// nothing. These two may be called from the physics engine's callbacks.
  std::optional<TerrainPart> part_of(BodyHandle body, ShapeHandle shape) const;

  /// The back end that it was made with.
  PhysicsBackend& backend() const;
  /// Where the world is in the physics world, after any shifts.
  const Placement& placement() const;
  /// Where a place in the world is in the physics world.
  Meters to_meters(Point pixels) const;
  /// The inverse of `to_meters`.
  Point to_pixels(Meters meters) const;

 private:
  friend class BasicLockstep;
  friend struct detail::SceneState;
  template <class Backend>
  friend class NativeLockstep;

  explicit BasicTerrain(std::shared_ptr<detail::TerrainState> state) : state_(std::move(state)) {}

  /// Only a `NativeLockstep` shares it, to show its terrain with the engine's types.
  std::shared_ptr<detail::TerrainState> state_;
};

/// A `BasicTerrain` whose calls take and give one engine's own bodies and shapes. `Backend` names those
/// types, and converts them with `handle_of`, `body_of` and `handles_of`, as `box2d::Backend` does.
template <class Backend>
class NativeTerrain : public BasicTerrain {
 public:
  /// Such as `b2Body*` or `b2BodyId`.
  using Body = typename Backend::Body;
  /// Such as `b2Fixture*` or `b2ShapeId`.
  using Fixture = typename Backend::Fixture;

  /// `BasicTerrain::create`, for a `b2World`, a `b2WorldId` or the like.
  static Result<NativeTerrain> create(typename Backend::PhysicsWorld physics, const World& world,
                                      TerrainOptions options = {}) {
    Result<BasicTerrain> made =
        BasicTerrain::create(std::make_shared<Backend>(physics), world, std::move(options));
    if (!made) return made.status();
    return NativeTerrain(*std::move(made));
  }
  /// Takes over a terrain whose back end is a `Backend`.
  explicit NativeTerrain(BasicTerrain terrain) : BasicTerrain(std::move(terrain)) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): it gives the same bodies in another type.
  /// See `BasicTerrain::apply`.
  std::vector<Body> apply(const Changes& changes) {
    std::vector<Body> buried;
    for (const BodyHandle body : BasicTerrain::apply(changes)) buried.push_back(Backend::body_of(body));
    return buried;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
  /// See `BasicTerrain::is_buried`.
  bool is_buried(Body body) const { return BasicTerrain::is_buried(Backend::handle_of(body)); }
  /// See `BasicTerrain::rescue`.
  bool rescue(Body body, double max_distance = usual_rescue_distance) {
    return BasicTerrain::rescue(Backend::handle_of(body), max_distance);
  }
  /// See `BasicTerrain::is_held`.
  bool is_held(Body body) const { return BasicTerrain::is_held(Backend::handle_of(body)); }
  /// See `BasicTerrain::let_go`.
  void let_go(Body body) { BasicTerrain::let_go(Backend::handle_of(body)); }
  /// See `BasicTerrain::shift_origin`.
  std::size_t shift_origin(Meters new_origin, std::span<const Body> hidden = {}) {
    std::vector<BodyHandle> handles;
    handles.reserve(hidden.size());
    for (const Body body : hidden) handles.push_back(Backend::handle_of(body));
    return BasicTerrain::shift_origin(new_origin, handles);
  }
  /// See `BasicTerrain::tile_of`.
  std::optional<TileCoord> tile_of(Body body) const {
    return BasicTerrain::tile_of(Backend::handle_of(body));
  }
  /// See `BasicTerrain::part_of`.
  std::optional<TerrainPart> part_of(Fixture fixture) const {
    const auto [body, shape] = Backend::handles_of(fixture);
    return BasicTerrain::part_of(body, shape);
  }
};

}  // namespace isohull
