// How the pieces of a scene begin and end.
#include <set>

#include "debris/debris_codec.hpp"
#include "geometry/digest.hpp"
#include "geometry/sorting.hpp"
#include "physics/scene_state.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

using EventKind = SceneEvent::Kind;

/// Ground that an engine cannot simulate well: heavier bodies would press it through a floor.
bool is_dust(const Debris& debris, double pixels_per_meter) {
  constexpr double least_side_meters = 0.1;
  const double least_side = least_side_meters * pixels_per_meter;
  return debris.polygons().empty() || debris.area() < least_side * least_side;
}

}  // namespace

ScenePiece& SceneState::piece_named(PieceId id) {
  const auto found = pieces.find(id);
  if (found == pieces.end())
    fail(ErrorCode::invalid_argument, "the scene has no piece " + std::to_string(id));
  return found->second;
}

Debris SceneState::current(const ScenePiece& piece) const {
  Debris debris = piece.debris;
  piece.body.read(recipe(), debris);
  return debris;
}

void SceneState::report_places() const {
  for (const auto& [id, piece] : pieces) piece.debris.report_place();
}

void SceneState::tell(EventKind kind, const Debris& debris, PieceId parent, Rect area) {
  const PieceId id = kind == EventKind::dust ? 0 : debris.tag;
  events.push_back({.kind = kind, .piece = id, .parent = parent, .area = area, .debris = debris});
}

void SceneState::give_body(Debris debris) {
  assert(debris.tag != 0 && (debris.tag < next_id || debris.tag >= first_derived_id) &&
         !pieces.contains(debris.tag));
  DebrisBody body(recipe(), debris);
  const BodyHandle handle = body.handle();
  const PieceId id = debris.tag;
  const Pose pose = debris.pose;
  debris.report_place();  // Its tag tells it from its twins.
  WorldState::of(world()).debris->ask_for_places(place_reporter);
  pieces.emplace(id, ScenePiece{std::move(debris), std::move(body), RestClock(pose)});
  ids[handle] = id;
  terrain_state().held().hold({&handle, 1});
}

/// In a streamed world, ground falls when a player has loaded all of it, so players would count in different
/// orders. A part of a piece leaves out where it is, because physics engines disagree about that.
PieceId SceneState::new_id(const Arrival& arrival) {
  if (!is_streamed(world())) return next_id++;
  const Debris& debris = arrival.debris;
  const Point place = arrival.parent == 0 ? debris.pose.position : Point();
  const std::array traits{debris.area(), debris.centroid().x, debris.centroid().y, place.x, place.y};
  for (std::uint64_t hash = digest(arrival.parent, std::as_bytes(std::span(traits)));; ++hash) {
    const PieceId id = first_derived_id + hash % (piece_id_limit - first_derived_id);
    if (!pieces.contains(id)) return id;
  }
}

void SceneState::admit_arrivals() {
  const auto turn_to_dust = [this](const Arrival& arrival) {
    world().discard(arrival.debris);
    tell(EventKind::dust, arrival.debris, arrival.parent);
  };
  std::erase_if(arrivals, [&](const Arrival& arrival) {
    if (!is_dust(arrival.debris, frame().options().pixels_per_meter)) return false;
    turn_to_dust(arrival);
    return true;
  });

  // A save may have held more pieces than the budget. Those stay, and only new ones displace any.
  const std::size_t room = std::max(options.max_pieces, pieces.size());
  sort_stably(arrivals, {}, [](const Arrival& arrival) { return arrival.debris.area(); });
  while (!arrivals.empty()) {
    if (pieces.size() >= room) {
      const auto smallest =
          std::ranges::min_element(pieces, {}, [](const auto& piece) { return piece.second.debris.area(); });
      if (smallest == pieces.end() || smallest->second.debris.area() >= arrivals.back().debris.area()) break;
      const Debris displaced = current(smallest->second);
      remove_piece(smallest->first);
      tell(EventKind::dust, displaced);
    }
    Arrival& largest = arrivals.back();
    largest.debris.tag = new_id(largest);
    give_body(largest.debris);
    is_frame_busy = true;
    tell(EventKind::piece_made, largest.debris, largest.parent);
    arrivals.pop_back();
  }
  for (const Arrival& arrival : std::exchange(arrivals, {})) turn_to_dust(arrival);
}

void SceneState::admit_stored(std::vector<Debris> stored) {
  std::set<PieceId> taken;
  for (Debris& debris : stored) {
    const bool is_usable = debris.tag < piece_id_limit && !pieces.contains(debris.tag);
    if (!is_usable || !taken.insert(debris.tag).second) debris.tag = 0;
    if (debris.tag < first_derived_id) next_id = std::max(next_id, debris.tag + 1);
  }
  for (Debris& debris : stored) {
    if (debris.polygons().empty()) {
      arrivals.push_back({std::move(debris)});
      continue;
    }
    if (debris.tag == 0) debris.tag = new_id({debris});
    give_body(debris);
    tell(EventKind::piece_made, debris);
  }
  admit_arrivals();
}

void SceneState::replace_pieces(std::vector<Debris> stored) {
  arrivals.clear();
  while (!pieces.empty()) end_piece(pieces.begin()->first, EventKind::piece_removed);
  commit();
  admit_stored(std::move(stored));
}

void SceneState::end_piece(PieceId id, EventKind how) {
  const ScenePiece& piece = pieces.at(id);
  const BodyHandle body = piece.body.handle();
  tell(how, piece.debris);
  regions.unfollow(body);
  physics().destroy(body);  // The engine may call the game here, which may ask for the body's piece.
  ids.erase(body);
  pieces.erase(id);
}

void SceneState::remove_piece(PieceId id) {
  world().discard(pieces.at(id).debris);
  end_piece(id, EventKind::piece_removed);
}

void SceneState::break_piece(PieceId id, Breakage breakage) {
  is_frame_busy = true;
  std::vector<Debris>& parts = breakage.parts;
  if (breakage.kept && !is_dust(parts[*breakage.kept], frame().options().pixels_per_meter)) {
    ScenePiece& piece = pieces.at(id);
    const auto kept = parts.begin() + static_cast<std::ptrdiff_t>(*breakage.kept);
    if (piece.body.reshape(recipe(), *kept)) piece.rest.reset();
    piece.debris = std::move(*kept);
    parts.erase(kept);
    tell(EventKind::piece_changed, piece.debris, 0, breakage.redraw);
  } else {
    end_piece(id, EventKind::piece_broken);
  }
  for (Debris& part : parts) arrivals.push_back({std::move(part), id});
}

void SceneState::split_piece(PieceId id, Breakage breakage) {
  read_body(pieces.at(id));
  if (breakage.parts.size() == 1 &&
      DebrisData::shared(breakage.parts[0]) == DebrisData::shared(pieces.at(id).debris))
    return;
  break_piece(id, std::move(breakage));
  admit_arrivals();
}

void SceneState::move_piece(ScenePiece& piece, const Pose& pose, const Motion& motion) {
  if (!wire::is_valid({pose, motion}))
    fail(ErrorCode::invalid_argument, "the pose or the motion of the piece is not finite");
  const BodyHandle body = piece.body.handle();
  terrain->let_go(body);
  piece.debris.pose = pose;
  piece.debris.motion = motion;
  piece.body.move(recipe(), piece.debris);
  terrain_state().held().hold({&body, 1});
}

void SceneState::stamp_piece(PieceId id) {
  ScenePiece& piece = pieces.at(id);
  read_body(piece);
  require(world().stamp(piece.debris));
  end_piece(id, EventKind::piece_settled);
}

}  // namespace isohull::detail
