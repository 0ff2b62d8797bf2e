// Whether a body can do without the tiles that its terrain has not given to the physics world.
#pragma once

#include <map>

#include "physics/terrain_frame.hpp"

namespace isohull::detail {

class TerrainState;

/// Where a body is and soon will be.
Extent reach_of(const TerrainFrame& frame, BodyHandle body, const BodyMotion& motion);

/// Whether the terrain has all its ground in the reach, or another terrain carries the body there, or what is
/// missing is empty sky over an active region.
bool can_rest(const TerrainState& terrain, BodyHandle body, const Extent& reach);

/// Bodies on their way through the sky, from which they may come down on an active region. Tiles that are not
/// loaded may hold anything, so only a body that was thrown up into them, or falls from above, may cross
/// them.
class Flights {
 public:
  bool contains(BodyHandle body) const { return flights_.contains(body); }
  /// Ends the flights that `may_fly` has not allowed since the last call.
  void end_round();

  /// For a body that cannot rest. `has_stepped` if it has moved into the missing tiles, and not if they have
  /// just been taken from under it.
  bool may_fly(const TerrainState& terrain, BodyHandle body, const BodyState& state, const Extent& reach,
               bool has_stepped);

 private:
  struct Flight {
    Point position;
    /// In px a second.
    double downward_speed;
    bool is_seen;
  };
  std::map<BodyHandle, Flight> flights_;
};

}  // namespace isohull::detail
