// What a BasicTerrain holds. Its parts refer to one another, so it never moves.
#pragma once

#include "isohull/terrain.hpp"
#include "physics/held_bodies.hpp"
#include "physics/terrain_registry.hpp"
#include "physics/tile_bodies.hpp"

namespace isohull::detail {

struct WorldAddress;

/// Edited areas, by tile.
using EditedAreas = std::map<TileCoord, Extent, RowByRow>;

/// What a `TerrainSnapshot` holds.
struct TerrainRecord {
  TerrainFrame frame;
  TileBodies::Record tiles;
  EditedAreas unsettled;
  HeldBodies held;
};

class TerrainState {
 public:
  TerrainState(std::shared_ptr<PhysicsBackend> physics, const World& world, TerrainOptions options);
  TerrainState(const TerrainState&) = delete;
  TerrainState& operator=(const TerrainState&) = delete;
  ~TerrainState();

  void set_active_regions(std::span<const Rect> regions);
  std::vector<BodyHandle> apply(const Changes& changes);
  bool rescue(BodyHandle body, double max_distance);
  void hold_strays();
  std::size_t shift_origin(Meters new_origin, std::span<const BodyHandle> hidden);

  TerrainRecord record() const { return {frame_, tiles_.record(), unsettled_, held_}; }
  void roll_back(const TerrainRecord& record);

  /// For a physics world that goes when the terrain does. The terrain then leaves its bodies in it, so that
  /// the game hears of no contacts ending. `list_bodies` adds all the game's bodies to a list.
  void own_physics_world(std::function<void(std::vector<BodyHandle>&)> list_bodies) {
    list_bodies_ = std::move(list_bodies);
  }

  /// `distance_of(body)` then says how far, in px, the terrain looks for room for a body that it has buried.
  void limit_rescues(std::function<double(BodyHandle)> distance_of) {
    rescue_distance_of_ = std::move(distance_of);
  }

  double rescue_distance_of(BodyHandle body) const {
    return rescue_distance_of_ ? rescue_distance_of_(body) : usual_rescue_distance;
  }

  const TerrainFrame& frame() const { return frame_; }
  const TileBodies& tiles() const { return tiles_; }
  HeldBodies& held() { return held_; }
  const HeldBodies& held() const { return held_; }
  /// The active tiles as the physics world has them, which lags behind the world until `apply` ends.
  const OldGround& old_ground() const { return old_ground_; }
  bool holds_bodies() const { return options_.holds_bodies; }

  /// Whether neither its World nor its physics world has been destroyed.
  bool has_both_worlds() const;
  /// The other terrains of its physics world.
  std::vector<TerrainState*> others() const;
  /// The terrain, this or another, that holds the body, or null.
  TerrainState* holder_of(BodyHandle body);
  /// The enabled bodies of every kind there, each once, apart from its own.
  std::vector<BodyHandle> bodies_besides_tiles(const Extent& extent) const;

 private:
  Extent tiles_around(Rect region) const { return Extent::of(region).grown(frame_.options().tile); }
  void hold_bodies_near(const Extent& extent);
  std::vector<Rect> regions_unlike(std::vector<Rect> regions, std::span<const Rect> others) const;
  void move_regions_from(const std::vector<Rect>& before);
  void welcome_bodies(std::span<const Rect> entered, const std::vector<Rect>& before);
  std::vector<BodyHandle> rebuild();
  std::vector<Extent> note_edits(const Changes& changes);
  std::vector<BodyHandle> replace_shapes(const Changes& changes, std::span<const Extent> edits,
                                         std::vector<TileCoord>& tiles);
  std::vector<Bystander> bystanders_in(TileCoord tile) const;
  void rescue_buried(std::vector<BodyHandle>& bodies);
  void release_bodies();

  std::shared_ptr<PhysicsBackend> physics_;
  std::uint64_t world_id_;
  std::shared_ptr<const WorldAddress> world_address_;
  TerrainOptions options_;
  TerrainFrame frame_;
  /// Of the world's shapes that `tiles_` has.
  std::uint64_t version_;
  TileBodies tiles_{frame_, options_};
  OldGround old_ground_;
  /// Edits whose shapes may be still to come.
  EditedAreas unsettled_;
  HeldBodies held_{*this};
  /// The ground as it was round the kinematic bodies that the last `apply` found buried.
  std::map<BodyHandle, OldGround> before_burial_;
  std::function<void(std::vector<BodyHandle>&)> list_bodies_;
  std::function<double(BodyHandle)> rescue_distance_of_;
};

inline bool is_tile_of_any(std::span<TerrainState* const> terrains, BodyHandle body) {
  return std::ranges::any_of(
      terrains, [&](const TerrainState* each) { return each->tiles().tile_of(body).has_value(); });
}

}  // namespace isohull::detail
