// What a BasicTerrain holds. Its parts refer to one another, so it never moves.
#pragma once

#include "isohull/terrain.hpp"
#include "physics/held_bodies.hpp"
#include "physics/tile_bodies.hpp"

namespace isohull::detail {

class TerrainState {
 public:
  TerrainState(std::shared_ptr<PhysicsBackend> physics, const World& world, TerrainOptions options);
  TerrainState(const TerrainState&) = delete;
  TerrainState& operator=(const TerrainState&) = delete;
  ~TerrainState();

  void set_active_regions(std::span<const Rect> regions);
  std::vector<BodyHandle> apply(const Changes& changes);
  bool rescue(BodyHandle body, double max_distance);
  std::size_t shift_origin(Meters new_origin, std::span<const BodyHandle> hidden);

  /// For a physics world that goes when the terrain does. The terrain then leaves its bodies in it, so that
  /// the game hears of no contacts ending. `list_bodies` adds all the game's bodies to a list.
  void own_physics_world(std::function<void(std::vector<BodyHandle>&)> list_bodies) {
    list_bodies_ = std::move(list_bodies);
  }

  const TerrainFrame& frame() const { return frame_; }
  const TileBodies& tiles() const { return tiles_; }
  HeldBodies& held() { return held_; }

 private:
  Extent tiles_around(Rect region) const { return Extent::of(region).grown(frame_.options().tile); }
  void hold_bodies_near(const Extent& extent);
  std::vector<Rect> regions_unlike(std::vector<Rect> regions, std::span<const Rect> others) const;
  void move_regions_from(const std::vector<Rect>& before);
  std::vector<BodyHandle> rebuild();
  std::vector<BodyHandle> replace_shapes(const Changes& changes);
  void add_bodies_at_edits(const Changes& changes, std::vector<BodyHandle>& bodies);

  std::shared_ptr<PhysicsBackend> physics_;
  TerrainOptions options_;
  TerrainFrame frame_;
  /// Of the world's shapes that `tiles_` has.
  std::uint64_t version_;
  TileBodies tiles_{frame_, options_};
  /// Edited tiles whose shapes may be still to come.
  std::set<TileCoord, RowByRow> unsettled_;
  HeldBodies held_{frame_};
  std::function<void(std::vector<BodyHandle>&)> list_bodies_;
};

}  // namespace isohull::detail
