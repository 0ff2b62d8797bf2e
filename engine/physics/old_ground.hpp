// The outlines that some tiles had. Once a fill has merged with a floor, only these show where the floor is.
#pragma once

#include <map>

#include "physics/terrain_frame.hpp"
#include "query/shadows.hpp"

namespace isohull::detail {

struct TileShapes;

/// A tile of which it has no note counts with the outline that it has now. A terrain's own notes every active
/// tile that has an outline, so there the other active tiles count as having none.
class OldGround {
 public:
  /// Notes the tile's outline as it is now.
  void renew(const TerrainFrame& frame, TileCoord tile);
  /// Forgets the tiles that are not active, and notes those of `tiles` that it lacks.
  void follow_regions(const TerrainFrame& frame, std::span<const TileCoord> tiles);

  /// What a rescue of bodies in the extent usually needs, with a note of every tile that is known.
  OldGround around(const TerrainFrame& frame, const Extent& bodies) const;
  /// The edges that are in the extent.
  std::vector<OneWayWall> walls_in(const TerrainFrame& frame, const Extent& extent) const;

 private:
  std::shared_ptr<const TileShapes> outline_of(const TerrainFrame& frame, TileCoord tile) const;

  std::map<TileCoord, std::shared_ptr<const TileShapes>, RowByRow> tiles_;
  bool covers_active_tiles_ = true;
};

}  // namespace isohull::detail
