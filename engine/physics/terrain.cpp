#include <tuple>

#include "physics/buried_bodies.hpp"
#include "physics/terrain_state.hpp"

namespace isohull::detail {
namespace {

/// The version while shapes are being changed. If a back end or `on_shape` throws, the next commit therefore
/// rebuilds them all.
constexpr std::uint64_t no_version = 0;

}  // namespace

TerrainState::TerrainState(std::shared_ptr<PhysicsBackend> physics, const World& world,
                           TerrainOptions options)
    : physics_(std::move(physics)),
      options_(std::move(options)),
      frame_{*physics_, WorldRef(world), options_.placement, physics_->units_per_meter()},
      version_(world.shapes_version()) {}

TerrainState::~TerrainState() {
  if (list_bodies_ || physics_->world_id() == no_handle) return;
  held_.release_all();
  tiles_.destroy_all();
}

void TerrainState::set_active_regions(std::span<const Rect> regions) {
  std::vector<Rect> sorted(regions.begin(), regions.end());
  std::erase_if(sorted, [](Rect region) { return region.width <= 0 || region.height <= 0; });
  std::ranges::sort(sorted, {},
                    [](Rect area) { return std::tuple(area.y, area.x, area.height, area.width); });
  const std::vector<Rect> before = std::exchange(frame_.active, std::move(sorted));
  if (frame_.active != before) move_regions_from(before);
  held_.release();
}

std::vector<BodyHandle> TerrainState::apply(const Changes& changes) {
  std::vector<BodyHandle> bodies;
  if (changes.to_version == 0 || changes.from_version == version_) {
    const std::uint64_t before = std::exchange(version_, no_version);
    bodies = replace_shapes(changes);
    version_ = std::max(before, changes.to_version);
  } else if (changes.to_version > version_) {
    bodies = rebuild();
  }
  held_.release();
  held_.report_entombed(bodies);
  add_bodies_at_edits(changes, bodies);
  drop_repeats(bodies);
  std::erase_if(bodies, [this](BodyHandle body) { return !is_buried(frame_, body); });
  return bodies;
}

bool TerrainState::rescue(BodyHandle body, double max_distance) {
  if (is_buried(frame_, body) && !move_to_room(frame_, body, max_distance)) return false;
  if (options_.holds_bodies) held_.hold({&body, 1});
  return true;
}

std::size_t TerrainState::shift_origin(Meters new_origin, std::span<const BodyHandle> hidden) {
  held_.forget_lost();
  std::vector<BodyHandle> known = tiles_.bodies();
  for (const BodyHandle body : held_.bodies()) known.push_back(body);
  for (const BodyHandle body : hidden) known.push_back(body);
  if (list_bodies_) list_bodies_(known);
  const std::size_t missed = physics_->shift_origin({new_origin.x, new_origin.y}, known);
  Point& origin = frame_.placement.origin;
  origin = {origin.x - new_origin.x, origin.y - new_origin.y};
  // Placed afresh, so that rounding from when a body was far away does not stay with it.
  tiles_.place_all();
  return missed;
}

/// Call it before the ground goes, which wakes what lies on it.
void TerrainState::hold_bodies_near(const Extent& extent) {
  if (!options_.holds_bodies) return;
  std::vector<BodyHandle> bodies = frame_.bodies_in(extent.grown(frame_.contact_margin()));
  drop_repeats(bodies);
  held_.hold(bodies);
}

/// Those of `regions` that touch other tiles than each of `others` does. While a commit has not been applied
/// that is all of them.
std::vector<Rect> TerrainState::regions_unlike(std::vector<Rect> regions,
                                               std::span<const Rect> others) const {
  if (version_ != frame_.world->shapes_version()) return regions;
  std::erase_if(regions, [&](Rect region) {
    return std::ranges::any_of(
        others, [&](Rect other) { return frame_.tile_span(other) == frame_.tile_span(region); });
  });
  return regions;
}

void TerrainState::move_regions_from(const std::vector<Rect>& before) {
  const std::vector<Rect> left = regions_unlike(before, frame_.active);
  const std::vector<Rect> entered = regions_unlike(frame_.active, before);
  for (const Rect region : left) hold_bodies_near(tiles_around(region));
  if (!left.empty()) tiles_.destroy_inactive();
  if (tiles_.is_empty()) version_ = frame_.world->shapes_version();
  const std::uint64_t version = std::exchange(version_, no_version);
  for (const Rect region : entered) tiles_.add_region(region);
  version_ = version;
}

/// This and `replace_shapes` return the bodies that new shapes may have buried.
std::vector<BodyHandle> TerrainState::rebuild() {
  for (const Rect region : frame_.active) hold_bodies_near(tiles_around(region));
  version_ = no_version;
  tiles_.destroy_all();
  std::vector<BodyHandle> bodies;
  for (const Rect region : frame_.active) {
    tiles_.add_region(region);
    for (const BodyHandle body : frame_.bodies_in(tiles_around(region))) bodies.push_back(body);
  }
  version_ = frame_.world->shapes_version();
  return bodies;
}

std::vector<BodyHandle> TerrainState::replace_shapes(const Changes& changes) {
  std::vector<TileCoord> losing_shapes;
  for (const RemovedShape& shape : changes.removed) {
    if (losing_shapes.empty() || losing_shapes.back() != shape.tile) losing_shapes.push_back(shape.tile);
  }
  for (const TileCoord tile : losing_shapes) {
    const Rect square = frame_.square_of(tile);
    if (frame_.is_active(tile) && !frame_.world->is_committed(square)) hold_bodies_near(Extent::of(square));
  }
  return tiles_.apply(changes, losing_shapes);
}

/// A commit with a limit names an edit before its shapes come, so those tiles are watched until it is done.
void TerrainState::add_bodies_at_edits(const Changes& changes, std::vector<BodyHandle>& bodies) {
  std::erase_if(unsettled_, [this](TileCoord tile) { return !frame_.is_active(tile); });
  for (const TileCoord tile : unsettled_) {
    for (const BodyHandle body : frame_.bodies_in(Extent::of(frame_.square_of(tile)))) bodies.push_back(body);
  }
  if (changes.tiles_left == 0) unsettled_.clear();
  for (const Rect& area : changes.redraw) {
    const TileCoord tile = frame_.tile_at(area.x, area.y);
    if (!frame_.is_active(tile)) continue;
    for (const BodyHandle body : frame_.bodies_in(Extent::of(area))) bodies.push_back(body);
    if (changes.tiles_left > 0) unsettled_.insert(tile);
  }
}

}  // namespace isohull::detail

namespace isohull {

Result<BasicTerrain> BasicTerrain::create(std::shared_ptr<PhysicsBackend> physics, const World& world,
                                          TerrainOptions options) {
  if (!physics) return Status(ErrorCode::invalid_argument, "the terrain has no back end");
  if (const double unit = physics->units_per_meter(); !std::isfinite(unit) || unit <= 0)
    return Status(ErrorCode::invalid_argument, "units_per_meter must be finite and over 0");
  if (Status status = check_terrain(world.options().shapes, options.lists, options.placement); !status)
    return status;
  if (Status status = check_materials(options.materials, world.options().shapes); !status) return status;
  return BasicTerrain(std::make_shared<detail::TerrainState>(std::move(physics), world, std::move(options)));
}

void BasicTerrain::set_active_regions(std::span<const Rect> regions) { state_->set_active_regions(regions); }
std::vector<BodyHandle> BasicTerrain::apply(const Changes& changes) { return state_->apply(changes); }
bool BasicTerrain::is_buried(BodyHandle body) const { return detail::is_buried(state_->frame(), body); }
bool BasicTerrain::rescue(BodyHandle body, double max_distance) { return state_->rescue(body, max_distance); }

void BasicTerrain::hold_strays() {
  state_->held().release();
  state_->held().hold(backend().moving_bodies());
}

bool BasicTerrain::is_held(BodyHandle body) const { return state_->held().contains(body); }
void BasicTerrain::let_go(BodyHandle body) { state_->held().release_one(body); }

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
