// What a BasicScene holds, and the steps that its calls are made of. The steps throw their failures.
#pragma once

#include <boost/container/flat_map.hpp>
#include <unordered_map>

#include "geometry/failure.hpp"
#include "isohull/scene.hpp"
#include "physics/debris_body.hpp"
#include "physics/rest_clock.hpp"
#include "physics/scene_regions.hpp"
#include "physics/terrain_state.hpp"

namespace isohull::detail {

/// Every language can hold the ids below this exactly, with room to count on.
inline constexpr PieceId piece_id_limit = PieceId{1} << 48;
/// The ids below this are counted. Those from it on are made from what the piece is.
inline constexpr PieceId first_derived_id = piece_id_limit / 2;

struct ScenePiece {
  /// Its pose and motion are as they were last read from the body.
  Debris debris;
  DebrisBody body;
  RestClock rest;
};

/// Each frame goes through them all, so they lie side by side. Adding or removing one moves the others.
using ScenePieces = boost::container::flat_map<PieceId, ScenePiece>;

/// Debris that is live in the world, but has no body yet.
struct Arrival {
  Debris debris;
  PieceId parent = 0;
};

struct SceneState {
  static SceneState& of(BasicScene& scene) { return *scene.state_; }
  static BasicTerrain share(const BasicTerrain& terrain) { return BasicTerrain(terrain.state_); }
  static Result<BasicScene> create(BasicTerrain terrain, std::optional<BasicLockstep> lockstep, World& world,
                                   SceneOptions options);

  SceneState(BasicTerrain given_terrain, std::optional<BasicLockstep> given_lockstep, World& given_world,
             SceneOptions given_options);
  SceneState(const SceneState&) = delete;
  SceneState& operator=(const SceneState&) = delete;
  ~SceneState();

  /// The reference is const only because a `WorldRef` is. The scene was given the world to change.
  World& world() const { return const_cast<World&>(*world_ref); }
  Engine& engine() { return options.engine != nullptr ? *options.engine : *own_engine; }
  TerrainState& terrain_state() const { return *terrain->state_; }
  const TerrainFrame& frame() const { return terrain_state().frame(); }
  PhysicsBackend& physics() const { return terrain->backend(); }
  BodyRecipe recipe() const {
    return {physics(), frame().placement, options.terrain.materials, options.piece_shapes};
  }

  // The ground, in scene.cpp.

  void take_terrain(BasicTerrain given);
  /// Brings the shapes, the physics world and the events up to date with the samples. A piece that is
  /// buried with no room becomes ground where it is.
  void commit();
  /// The same, but for the physics world.
  void commit_shapes();
  /// For each that is still buried, stamps its piece or tells the game.
  void settle_or_report(std::span<const BodyHandle> buried);
  /// Loads and activates what is followed and watched, if that has moved.
  void move_regions();

  // The pieces, in scene_pieces.cpp.

  ScenePiece& piece_named(PieceId id);
  /// Its debris, with the pose and the motion that its body has now.
  Debris current(const ScenePiece& piece) const;
  /// Takes those into the piece. Returns whether the body is enabled.
  bool read_body(ScenePiece& piece) const { return piece.body.read(recipe(), piece.debris); }
  /// Tells the world what was last read.
  void report_places() const;
  PieceId new_id(const Arrival& arrival);
  /// Gives each arrival a body, or turns it to dust.
  void admit_arrivals();
  /// Gives bodies to pieces that a save or a join held. They keep their tags as ids, and need no room in the
  /// budget.
  void admit_stored(std::vector<Debris> stored);
  void give_body(Debris debris);
  /// Destroys the body, forgets the piece, and tells the game. The world's live debris is left alone.
  void end_piece(PieceId id, SceneEvent::Kind how);
  /// The same, for a piece that the world gives up too.
  void remove_piece(PieceId id);
  /// Keeps the body for the part that continues the piece. The other parts become arrivals.
  void break_piece(PieceId id, Breakage breakage);
  /// The same for a shatter or a slice, whose parts all get their bodies at once.
  void split_piece(PieceId id, Breakage breakage);
  void move_piece(ScenePiece& piece, const Pose& pose, const Motion& motion);
  /// It needs a commit afterwards.
  void stamp_piece(PieceId id);
  /// Puts these pieces in the place of all, as after a join.
  void replace_pieces(std::vector<Debris> stored);
  void tell(SceneEvent::Kind kind, const Debris& debris, PieceId parent = 0, Rect area = {});

  // Edits, in scene_edits.cpp.

  EditReport edit(const Edit& given);
  /// Makes arrivals of what the edits since `before` have severed.
  void cut_severed(const Snapshot& before);

  // Each frame, in scene_update.cpp.

  /// Stamping a piece that is not would lose what reaches past the edge.
  bool is_within_bounds(const Debris& debris) const;
  void update(double seconds);

  // Going back, in scene_history.cpp.

  const SceneMoment& moment_of(const SceneSnapshot& snapshot) const;
  SceneSnapshot snapshot();
  void restore(const SceneSnapshot& snapshot);
  void roll_back(const SceneSnapshot& snapshot);

  // Lockstep, in scene_lockstep.cpp.

  static Result<BasicScene> create_in(BasicLockstep& lockstep, World& world, SceneOptions options);
  BasicLockstep& own_lockstep();
  std::uint64_t state_hash() const;
  std::vector<std::byte> checkpoint();
  void restart(std::span<const std::byte> checkpoint);

  WorldRef world_ref;
  SceneOptions options;
  std::optional<Engine> own_engine;
  std::optional<BasicLockstep> lockstep;
  /// It always has one. A restart replaces it.
  std::optional<BasicTerrain> terrain;
  Changes changes;
  /// The version of the world's shapes that the terrain has. The game may commit behind the scene's back.
  std::uint64_t applied_version = 0;
  SceneRegions regions;

  ScenePieces pieces;
  std::shared_ptr<const std::function<void()>> place_reporter =
      std::make_shared<std::function<void()>>([this] { report_places(); });
  /// It is only searched, so its order reaches nothing.
  std::unordered_map<BodyHandle, PieceId> ids;
  /// It is empty between calls, unless one failed half way.
  std::vector<Arrival> arrivals;
  PieceId next_id = 1;
  /// Whether a piece has been made or broken since the last update.
  bool is_frame_busy = false;
  std::vector<SceneEvent> events;
  /// Its snapshots refer to this.
  std::shared_ptr<const void> identity = std::make_shared<bool>();
};

}  // namespace isohull::detail
