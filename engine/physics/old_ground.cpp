#include "physics/old_ground.hpp"

#include "isohull/terrain.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

ShapeStore::Baked shown_now(const TerrainFrame& frame, TileCoord tile) {
  const WorldState& world = WorldState::of(*frame.world);
  // A world that was assigned over the first may be smaller.
  if (!world.layout.tiles().contains(Range::of(tile))) return {};
  return world.shapes.shown()[tile].baked;
}

}  // namespace

void OldGround::renew(const TerrainFrame& frame, TileCoord tile) {
  tiles_.erase(tile);
  if (auto outline = shown_now(frame, tile).shapes) tiles_[tile] = std::move(outline);
}

void OldGround::follow_regions(const TerrainFrame& frame, std::span<const TileCoord> tiles) {
  std::erase_if(tiles_, [&](const auto& note) { return !frame.is_active(note.first); });
  for (const TileCoord tile : tiles) {
    if (!tiles_.contains(tile)) renew(frame, tile);
  }
}

OldGround OldGround::around(const TerrainFrame& frame, const Extent& bodies) const {
  OldGround near;
  near.covers_active_tiles_ = false;
  frame.tiles_in(bodies.grown(usual_rescue_distance + 1)).for_each_tile([&](TileCoord tile) {
    std::shared_ptr<const TileShapes> outline = outline_of(frame, tile);
    if (outline || shown_now(frame, tile).kind != ShapeStore::Kind::unknown)
      near.tiles_[tile] = std::move(outline);
  });
  return near;
}

std::vector<OneWayWall> OldGround::walls_in(const TerrainFrame& frame, const Extent& extent) const {
  std::vector<OneWayWall> walls;
  frame.tiles_in(extent.grown(1)).for_each_tile([&](TileCoord tile) {
    const std::shared_ptr<const TileShapes> shapes = outline_of(frame, tile);
    if (!shapes) return;
    const Outlines& outlines = shapes->batch.chains.outlines();
    for (const Span path : outlines.paths) {
      for (std::uint32_t index = path.first; index < path.last; ++index) {
        const OneWayWall wall{outlines.points[index].pixels(), outlines.points[index + 1].pixels()};
        if (Extent().include(wall.from).include(wall.to).overlaps(extent)) walls.push_back(wall);
      }
    }
  });
  return walls;
}

/// Null if it has none.
std::shared_ptr<const TileShapes> OldGround::outline_of(const TerrainFrame& frame, TileCoord tile) const {
  if (const auto noted = tiles_.find(tile); noted != tiles_.end()) return noted->second;
  if (covers_active_tiles_ && frame.is_active(tile)) return nullptr;
  return shown_now(frame, tile).shapes;
}

}  // namespace isohull::detail
