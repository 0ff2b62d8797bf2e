// One edit of a scene, from the brush to the bodies.
#include "edit/coverage.hpp"
#include "physics/scene_state.hpp"

namespace isohull::detail {
namespace {

/// An edit that names no strengths takes those of the scene's materials.
Edit with_strengths(Edit edit, const MaterialTable& materials) {
  if (edit.operation != Edit::Operation::carve || !edit.strengths.empty()) return edit;
  for (const auto& [number, material] : materials) {
    if (material.strength == unbreakable) {
      edit.spare.push_back(number);
    } else if (material.strength > 1) {
      edit.strengths[number] = static_cast<std::uint8_t>(material.strength);
    }
  }
  return edit;
}

/// False only if the piece lies clear of the area, however it is turned.
bool may_reach(const ScenePiece& piece, Point body_position, Range area) {
  return Extent().include(body_position).grown(piece.body.reach()).overlaps(Extent::of(area.to_rect()));
}

void add_to(EditReport& total, const EditReport& part) {
  for (std::size_t material = 0; material < total.removed.size(); ++material)
    total.removed[material] += part.removed[material];
  total.damaged += part.damaged;
}

}  // namespace

EditReport SceneState::edit(const Edit& given) {
  const Edit edit = with_strengths(given, options.terrain.materials);
  // Without a snapshot, the world can change its tiles in place.
  std::optional<Snapshot> before;
  if (edit.operation == Edit::Operation::carve) before = world().snapshot();
  EditReport report = require(world().edit(edit));

  if (edit.operation != Edit::Operation::fill) {
    const Range reach = Coverage(edit.brush).reach();
    std::vector<PieceId> in_reach;
    for (const auto& [id, piece] : pieces) {
      const Point position = frame().to_pixels(physics().state_of(piece.body.handle()).position);
      if (may_reach(piece, position, reach)) in_reach.push_back(id);
    }
    for (const PieceId id : in_reach) {
      ScenePiece& piece = pieces.at(id);
      read_body(piece);
      Breakage breakage = require(piece.debris.carve(engine(), edit));
      add_to(report, breakage.report);
      if (breakage.report.changed.width > 0) break_piece(id, std::move(breakage));
    }
  }

  if (before && report.changed.width > 0) cut_severed(*before);
  before.reset();
  commit();
  admit_arrivals();
  return report;
}

void SceneState::cut_severed(const Snapshot& before) {
  Severed severed = require(world().cut_severed(engine(), before, options.anchors));
  for (Debris& debris : severed.debris) arrivals.push_back({std::move(debris)});
}

}  // namespace isohull::detail
