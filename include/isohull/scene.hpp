/// @file
/// A whole destructible level in a physics engine: its ground, and the pieces that fall from it. With Box2D,
/// use it as isohull::box2d::Scene. See docs/scene.md.
#pragma once

#include "isohull/lockstep.hpp"

namespace isohull {

namespace detail {
struct SceneMoment;
struct SceneState;
}  // namespace detail

/// Names a piece of a scene, and is the `tag` of its debris. It is never 0. Players who make the same edits
/// get the same ids, and saves and joins keep them. They count from 1, except in a world that is too large to
/// load whole. There they are hashes below 2^48, so that they do not depend on when a player loads a tile.
using PieceId = std::uint64_t;

/// The settings of a scene.
struct SceneOptions {
  /// Its `materials` also give the density of pieces, and the strength of ground and pieces alike.
  TerrainOptions terrain{};
  /// The settings of the shapes of pieces, where the table of materials says nothing.
  ShapeSettings piece_shapes{};
  /// What holds ground in place.
  Anchors anchors{};
  /// The budget of live pieces. Near it, pieces that rest settle sooner. At it, the smallest turn to dust.
  std::size_t max_pieces = 256;
  /// Whether pieces that rest on the ground become part of it.
  bool settles = true;
  /// How long they must rest first.
  double settle_seconds = 2;
  /// How far round a followed body the ground is kept ready, in px.
  double follow_distance = 1024;
  /// It must outlive the scene. Without one, the scene has its own, which runs on the calling thread.
  Engine* engine = nullptr;
};

/// Something that a game may want to draw or hear.
struct SceneEvent {
  /// Each piece has one `piece_made`, and ends with one of the three kinds after `piece_changed`.
  enum class Kind : std::uint8_t {
    ground_changed,  ///< Draw `area` again.
    piece_made,      ///< It came loose, or broke from `parent`, or was in a save or a join.
    piece_changed,   ///< It lost a part or was painted, and kept its body. Draw `area` of it again.
    piece_broken,    ///< Nothing of it is left as it was. Its parts, if it has any, follow.
    piece_settled,   ///< It is ground again.
    piece_removed,   ///< It left the world, or `remove`, a join or a snapshot took it away.
    dust,            ///< This ground is gone, as too small for a body, or past the budget.
    body_buried,     ///< `body` is in the ground, and could not be moved out.
  };

  Kind kind = Kind::ground_changed;
  /// 0 for the ground, for a buried body, and for dust that never had a body. Dust that was a piece comes
  /// after that piece's `piece_removed`.
  PieceId piece = 0;
  PieceId parent = 0;  ///< The piece that a new piece or dust broke from, or 0.
  /// In the world's px for the ground, and in the px of the piece's samples for `piece_changed`.
  Rect area{};
  /// The piece or the dust, with its pose and motion at that time.
  std::optional<Debris> debris{};
  BodyHandle body = no_handle;  ///< Only for `body_buried`.
};

/// A moment that its scene can return to. It costs memory only as the scene changes afterwards.
class SceneSnapshot {
 private:
  friend struct detail::SceneState;
  std::shared_ptr<const detail::SceneMoment> moment_;
};

/// Keeps a World, the pieces that come loose from it, and their bodies in step, in any physics engine. Both
/// worlds must outlive the scene, though the World may be moved. Positions and distances are in the World's
/// px.
///
/// No call may be made during a physics step, and one that is not const needs both worlds to itself. The
/// bodies of pieces are the scene's: push them and read them, but never destroy one.
class BasicScene {
 public:
  /// Gives the physics world the ground, and a body for each of the world's live pieces. A world of up to
  /// 2^26 px is loaded whole, and a larger one as bodies are followed. It fails as `BasicTerrain::create`
  /// does, and with `ErrorCode::invalid_argument` for a time or distance that is negative or not finite.
  static Result<BasicScene> create(std::shared_ptr<PhysicsBackend> physics, World& world,
                                   SceneOptions options = {});
  /// The same in the physics world of a lockstep, whose terrain and its options it takes over. From then on,
  /// use the scene's `state_hash`, `checkpoint` and `restart`, and not the lockstep's.
  static Result<BasicScene> create(BasicLockstep& lockstep, World& world, SceneOptions options = {});

  BasicScene(BasicScene&& other) noexcept;
  BasicScene& operator=(BasicScene&& other) noexcept;
  /// Destroys its bodies. The pieces stay live in the world, for a save or another scene.
  ~BasicScene();

  /// @name Edits
  /// Each changes the ground, and a carve or paint the pieces in its reach too. What is severed falls, and
  /// what is buried is moved out, all before the call returns. The report counts ground and pieces together,
  /// but its `changed` is the ground's. They fail as `World::edit` does.

  /// Makes a round crater. A material gives way when the power of its hits adds up to its strength.
  Result<EditReport> blast(Point centre, double radius, int power = 1);
  /// The same in the shape of any brush.
  Result<EditReport> blast(Result<Brush> brush, int power = 1);
  /// Adds ground.
  Result<EditReport> build(Result<Brush> brush, std::uint8_t material = 0);
  /// Blends a colour over the ground and the pieces, such as a scorch mark.
  Result<EditReport> paint(Result<Brush> brush, Rgba colour);
  /// Any edit, such as one from another player. One that lists no strengths gets those of the materials.
  Result<EditReport> edit(const Edit& edit);

  /// @name Each frame

  /// Call it after each physics step, with that step's length. It follows bodies, settles pieces, drops those
  /// that have left the world, and commits what the game did to the World directly. It gives all events since
  /// the last update, oldest first. A failure of the world's source or sink is passed on, and the events then
  /// wait for the next call.
  Result<std::vector<SceneEvent>> update(double seconds = 1.0 / 60);

  /// Keeps the ground round this body ready, until `unfollow`, or until the body is destroyed. Once a scene
  /// follows or watches anything, only that ground is in the physics world, and other bodies wait. It passes
  /// on a failure of the world's source or sink.
  Status follow(BodyHandle body);
  /// It does nothing to a body that is not followed.
  void unfollow(BodyHandle body);
  /// Keeps these areas ready too, such as the view of a camera, in place of those of the last call.
  Status watch(std::span<const Rect> areas);

  /// @name Pieces
  /// A call that takes an id gives `ErrorCode::invalid_argument` or nothing if there is no such piece.

  /// The live pieces by rising id, each with its pose and motion up to date and its id as its `tag`.
  std::vector<Debris> pieces() const;
  /// One of them.
  std::optional<Debris> piece(PieceId id) const;
  /// How many there are.
  std::size_t piece_count() const;
  /// The body of a piece.
  std::optional<BodyHandle> body_of(PieceId id) const;
  /// The piece of a body, such as one in a contact. It may be called from the physics engine's callbacks.
  std::optional<PieceId> piece_of(BodyHandle body) const;

  /// Breaks a piece into about this many shards round a point of the world, as `Debris::shatter` does.
  Status shatter(PieceId id, Point centre, int shards);
  /// Cuts a piece along a segment, as `Debris::slice` does.
  Status slice(PieceId id, Point from, Point to);
  /// Puts a piece there, such as where a server has it. A pose or motion that is not finite is refused.
  Status move(PieceId id, const Pose& pose, const Motion& motion = {});
  /// Makes a piece ground again now, where it is. One that reaches past the world's edge is refused.
  Status settle(PieceId id);
  /// Takes a piece away for good, such as one that a player has picked up.
  Status remove(PieceId id);

  /// @name Saving and going back

  /// `World::save`, with every piece where it is now.
  Status save();
  /// Notes the ground, the pieces and what is followed. It is cheap enough for every frame.
  SceneSnapshot snapshot();
  /// Undoes everything since a snapshot, and changes the physics world to match. The game's own bodies stay
  /// where they are. A snapshot of another scene gives `ErrorCode::invalid_argument`.
  Status restore(const SceneSnapshot& snapshot);
  /// For an engine that can restore its own state, with the same handles: put that back to the moment of the
  /// snapshot, and then call this. It leaves the physics world alone, so the same calls replay exactly.
  Status roll_back(const SceneSnapshot& snapshot);

  /// @name Lockstep

  /// A digest of the loaded ground, the pieces, and the bodies of its lockstep if it has one.
  std::uint64_t state_hash() const;
  /// `BasicLockstep::checkpoint`, with the pieces and what is followed. Without a lockstep, this and
  /// `restart` give `ErrorCode::invalid_argument`.
  Result<std::vector<std::byte>> checkpoint();
  /// `BasicLockstep::restart` from such a checkpoint. Every piece gets a new body, and keeps its id.
  Status restart(std::span<const std::byte> checkpoint);

  /// @name Its parts

  /// The world, to query and to draw.
  World& world() const;
  /// The terrain, to ask what was hit, and to convert positions. Leave its regions and commits to the scene.
  BasicTerrain& terrain() const;
  /// `BasicTerrain::shift_origin`, for the pieces too.
  std::size_t shift_origin(Meters new_origin, std::span<const BodyHandle> hidden = {});

 protected:
  /// Its terrain as a second object, to be given an engine's own types.
  BasicTerrain shared_terrain() const;

 private:
  friend struct detail::SceneState;
  explicit BasicScene(std::unique_ptr<detail::SceneState> state);
  std::unique_ptr<detail::SceneState> state_;
};

/// A `BasicScene` whose calls take and give one engine's own bodies. `Backend` is as for `NativeTerrain`.
template <class Backend>
class NativeScene : public BasicScene {
 public:
  /// Such as `b2Body*` or `b2BodyId`.
  using Body = typename Backend::Body;

  /// `BasicScene::create`, for a `b2World`, a `b2WorldId` or the like.
  static Result<NativeScene> create(typename Backend::PhysicsWorld physics, World& world,
                                    SceneOptions options = {}) {
    return wrap(BasicScene::create(std::make_shared<Backend>(physics), world, std::move(options)));
  }
  /// The same for a lockstep.
  static Result<NativeScene> create(NativeLockstep<Backend>& lockstep, World& world,
                                    SceneOptions options = {}) {
    return wrap(BasicScene::create(static_cast<BasicLockstep&>(lockstep), world, std::move(options)));
  }

  /// See `BasicScene::follow`.
  Status follow(Body body) { return BasicScene::follow(Backend::handle_of(body)); }
  /// See `BasicScene::unfollow`.
  void unfollow(Body body) { BasicScene::unfollow(Backend::handle_of(body)); }
  /// See `BasicScene::piece_of`.
  std::optional<PieceId> piece_of(Body body) const { return BasicScene::piece_of(Backend::handle_of(body)); }
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): they give the same in other types.
  /// See `BasicScene::body_of`.
  std::optional<Body> body_of(PieceId id) const {
    const std::optional<BodyHandle> body = BasicScene::body_of(id);
    return body ? std::optional(Backend::body_of(*body)) : std::nullopt;
  }
  /// See `BasicScene::terrain`. Ask again after a `restart`.
  NativeTerrain<Backend> terrain() const { return NativeTerrain<Backend>(shared_terrain()); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
  /// The body of a `body_buried` event.
  static Body buried_body(const SceneEvent& event) { return Backend::body_of(event.body); }

 private:
  explicit NativeScene(BasicScene scene) : BasicScene(std::move(scene)) {}
  static Result<NativeScene> wrap(Result<BasicScene> made) {
    if (!made) return made.status();
    return NativeScene(*std::move(made));
  }
};

}  // namespace isohull
