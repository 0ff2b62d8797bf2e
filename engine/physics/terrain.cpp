#include "physics/buried_bodies.hpp"
#include "physics/terrain_state.hpp"

namespace isohull {

Result<BasicTerrain> BasicTerrain::create(std::shared_ptr<PhysicsBackend> physics, const World& world,
                                          TerrainOptions options) {
  if (!physics) return Status(ErrorCode::invalid_argument, "the terrain has no back end");
  if (Status status = check_terrain(world.options().shapes, options.lists, options.placement); !status)
    return status;
  if (const double unit = physics->units_per_meter(); !std::isfinite(unit) || unit <= 0)
    return Status(ErrorCode::invalid_argument, "units_per_meter must be finite and over 0");
  if (Status status = check_materials(options.materials, world.options().shapes); !status) return status;
  return BasicTerrain(std::make_shared<detail::TerrainState>(std::move(physics), world, std::move(options)));
}

void BasicTerrain::set_active_regions(std::span<const Rect> regions) { state_->set_active_regions(regions); }
std::vector<BodyHandle> BasicTerrain::apply(const Changes& changes) { return state_->apply(changes); }
bool BasicTerrain::is_buried(BodyHandle body) const { return detail::is_buried(state_->frame(), body); }
bool BasicTerrain::rescue(BodyHandle body, double max_distance) { return state_->rescue(body, max_distance); }

void BasicTerrain::hold_strays() { state_->hold_strays(); }
bool BasicTerrain::is_held(BodyHandle body) const { return state_->holder_of(body) != nullptr; }

void BasicTerrain::let_go(BodyHandle body) {
  if (detail::TerrainState* holder = state_->holder_of(body)) holder->held().release_one(body);
}

TerrainSnapshot BasicTerrain::snapshot() const {
  TerrainSnapshot made;
  made.terrain_ = state_;
  made.record_ = std::make_shared<detail::TerrainRecord>(state_->record());
  return made;
}

Status BasicTerrain::roll_back(const TerrainSnapshot& snapshot) {
  if (snapshot.terrain_.lock() != state_)
    return {ErrorCode::invalid_argument, "the snapshot is not of this terrain"};
  state_->roll_back(*snapshot.record_);
  return {};
}

std::size_t BasicTerrain::shift_origin(Meters new_origin, std::span<const BodyHandle> hidden) {
  return state_->shift_origin(new_origin, hidden);
}

std::optional<TileCoord> BasicTerrain::tile_of(BodyHandle body) const {
  return state_->tiles().tile_of(body);
}
std::optional<TerrainPart> BasicTerrain::part_of(BodyHandle body, ShapeHandle shape) const {
  return state_->tiles().part_of(body, shape);
}

PhysicsBackend& BasicTerrain::backend() const { return state_->frame().physics; }
const Placement& BasicTerrain::placement() const { return state_->frame().placement; }
Meters BasicTerrain::to_meters(Point pixels) const {
  return isohull::to_meters(pixels, state_->frame().pixels_per_unit(), placement());
}
Point BasicTerrain::to_pixels(Meters meters) const { return state_->frame().to_pixels({meters.x, meters.y}); }

}  // namespace isohull
