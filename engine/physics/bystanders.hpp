// The bodies in the tiles that a commit changes. An engine wakes all that touched a destroyed shape, however
// far from the edit, and nothing that has no contact with it. So the terrain decides who wakes.
#pragma once

#include <map>

#include "physics/terrain_frame.hpp"

namespace isohull::detail {

struct Bystander {
  BodyHandle body;
  /// In px, with the margin in which ground may carry it.
  Extent box;
  /// From before the shapes changed.
  BodyState state;
  /// Whether a shape in its box was made or destroyed.
  bool has_new_ground = false;
};

/// By tile. A body may be in several.
using Bystanders = std::map<TileCoord, std::vector<Bystander>, RowByRow>;

/// For a shape that was made or destroyed.
inline void note_new_ground(std::span<Bystander> bystanders, const Extent& shape) {
  for (Bystander& each : bystanders) each.has_new_ground = each.has_new_ground || each.box.overlaps(shape);
}

/// Wakes those whose ground an edit has changed, and puts back to sleep those whose ground has only been
/// simplified or cut up afresh. Returns, each once, those that may now be buried.
std::vector<BodyHandle> wake_those_reached(PhysicsBackend& physics, const Bystanders& bystanders,
                                           std::span<const Extent> edits);

}  // namespace isohull::detail
