// Snapshots of a scene, and the two ways back to one.
#include "debris/debris_data.hpp"
#include "physics/scene_state.hpp"

namespace isohull::detail {

struct SceneMoment {
  std::shared_ptr<const void> scene;
  Snapshot ground;
  TerrainSnapshot terrain;
  SceneRegions regions;
  ScenePieces pieces;
  std::vector<PieceId> held;
  std::vector<Arrival> arrivals;
  PieceId next_id;
  bool is_frame_busy;
};

namespace {

bool is_same_piece(const ScenePieces& pieces, PieceId id, const Debris& debris) {
  const auto found = pieces.find(id);
  return found != pieces.end() && DebrisData::shared(found->second.debris) == DebrisData::shared(debris);
}

}  // namespace

const SceneMoment& SceneState::moment_of(const SceneSnapshot& snapshot) const {
  if (!snapshot.moment_ || snapshot.moment_->scene != identity)
    fail(ErrorCode::invalid_argument, "the snapshot is of another scene, or from before a restart");
  return *snapshot.moment_;
}

SceneSnapshot SceneState::snapshot() {
  commit();
  std::vector<PieceId> held;
  for (auto& [id, piece] : pieces) {
    if (!read_body(piece) && terrain->is_held(piece.body.handle())) held.push_back(id);
  }
  SceneSnapshot made;
  made.moment_ =
      std::make_shared<SceneMoment>(SceneMoment{identity, world().snapshot(), terrain->snapshot(), regions,
                                                pieces, std::move(held), arrivals, next_id, is_frame_busy});
  return made;
}

void SceneState::restore(const SceneSnapshot& snapshot) {
  const SceneMoment& then = moment_of(snapshot);
  require(world().restore(then.ground));
  std::vector<PieceId> gone;
  for (const auto& [id, piece] : pieces) {
    if (!is_same_piece(then.pieces, id, piece.debris)) gone.push_back(id);
  }
  for (const PieceId id : gone) end_piece(id, SceneEvent::Kind::piece_removed);
  // The others are switched off while the ground comes back, so that it neither buries nor moves them.
  for (const auto& [id, piece] : pieces) {
    terrain->let_go(piece.body.handle());
    physics().set_enabled(piece.body.handle(), false);
  }
  arrivals = then.arrivals;
  next_id = then.next_id;
  commit();
  for (const auto& [id, earlier] : then.pieces) {
    if (const auto kept = pieces.find(id); kept != pieces.end()) {
      physics().set_enabled(kept->second.body.handle(), true);
      move_piece(kept->second, earlier.debris.pose, earlier.debris.motion);
    } else {
      give_body(earlier.debris);
      tell(SceneEvent::Kind::piece_made, earlier.debris);
    }
  }
  // One that waited may be inside the ground, which the terrain checks before it lets go.
  for (const PieceId id : then.held) {
    const BodyHandle body = pieces.at(id).body.handle();
    if (!terrain->is_held(body)) terrain_state().held().hold_together({&body, 1});
  }
}

void SceneState::roll_back(const SceneSnapshot& snapshot) {
  const SceneMoment& then = moment_of(snapshot);
  require(world().restore(then.ground));
  if (then.regions.active != regions.active) require(load_only(world(), then.regions.active));
  commit_shapes();
  require(terrain->roll_back(then.terrain));
  applied_version = world().shapes_version();

  for (const auto& [id, piece] : pieces) {
    if (!is_same_piece(then.pieces, id, piece.debris)) tell(SceneEvent::Kind::piece_removed, piece.debris);
  }
  for (const auto& [id, piece] : then.pieces) {
    if (!is_same_piece(pieces, id, piece.debris)) tell(SceneEvent::Kind::piece_made, piece.debris);
  }
  regions = then.regions;
  pieces = then.pieces;
  arrivals = then.arrivals;
  next_id = then.next_id;
  is_frame_busy = then.is_frame_busy;
  ids.clear();
  for (const auto& [id, piece] : pieces) ids[piece.body.handle()] = id;
}

}  // namespace isohull::detail
