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
  for (auto& [id, piece] : pieces) read_body(piece);
  SceneSnapshot made;
  made.moment_ = std::make_shared<SceneMoment>(SceneMoment{
      identity, world().snapshot(), terrain->snapshot(), regions, pieces, arrivals, next_id, is_frame_busy});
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
  // Pieces move before the ground comes back, or it would bury them where they are.
  for (auto& [id, piece] : pieces) {
    const Debris& earlier = then.pieces.at(id).debris;
    move_piece(piece, earlier.pose, earlier.motion);
  }
  arrivals = then.arrivals;
  next_id = then.next_id;
  commit();
  for (const auto& [id, piece] : then.pieces) {
    if (pieces.contains(id)) continue;
    give_body(piece.debris);
    tell(SceneEvent::Kind::piece_made, piece.debris);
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
