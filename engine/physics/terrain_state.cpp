#include "physics/terrain_state.hpp"

#include <tuple>
#include <utility>

#include "geometry/sorting.hpp"
#include "physics/buried_bodies.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

/// The version while shapes are being changed. If a back end or `on_shape` throws, the next commit therefore
/// rebuilds them all.
constexpr std::uint64_t no_version = 0;

void add_unless_last(std::vector<TileCoord>& tiles, TileCoord tile) {
  if (tiles.empty() || tiles.back() != tile) tiles.push_back(tile);
}

}  // namespace

TerrainState::TerrainState(std::shared_ptr<PhysicsBackend> physics, const World& world,
                           TerrainOptions options)
    : physics_(std::move(physics)),
      world_id_(physics_->world_id()),
      world_address_(WorldState::of(world).address),
      options_(std::move(options)),
      frame_{*physics_, WorldRef(world), options_.placement, physics_->units_per_meter()},
      version_(world.shapes_version()) {
  register_terrain(world_id_, *this);
}

TerrainState::~TerrainState() {
  unregister_terrain(*this);
  if (list_bodies_ || physics_->world_id() == no_handle) return;
  held_.release_all();
  tiles_.destroy_all();
}

void TerrainState::set_active_regions(std::span<const Rect> regions) {
  std::vector<Rect> sorted(regions.begin(), regions.end());
  std::erase_if(sorted, [](Rect region) { return region.width <= 0 || region.height <= 0; });
  sort_items(sorted, {}, [](Rect area) { return std::tuple(area.y, area.x, area.height, area.width); });
  const std::vector<Rect> before = std::exchange(frame_.active, std::move(sorted));
  if (frame_.active != before) move_regions_from(before);
  release_bodies();
}

std::vector<BodyHandle> TerrainState::apply(const Changes& changes) {
  const std::vector<Extent> edits = note_edits(changes);
  std::vector<BodyHandle> buried;
  std::vector<TileCoord> changed;
  if (changes.to_version == 0 || changes.from_version == version_) {
    const std::uint64_t before = std::exchange(version_, no_version);
    buried = replace_shapes(changes, edits, changed);
    version_ = std::max(before, changes.to_version);
  } else if (changes.to_version > version_) {
    changed = tiles_.places();
    buried = rebuild();
    for (const TileCoord tile : tiles_.places()) changed.push_back(tile);
  }
  if (changes.tiles_left == 0) unsettled_.clear();
  before_burial_.clear();
  rescue_buried(buried);
  for (const TileCoord tile : changed) old_ground_.renew(frame_, tile);
  held_.note_edits(edits);
  release_bodies();
  held_.report_entombed(buried);
  drop_repeats(buried);
  return buried;
}

bool TerrainState::rescue(BodyHandle body, double max_distance) {
  if (is_buried(frame_, body)) {
    if (held_.contains(body)) return held_.rescue(body, max_distance);
    const BodyState state = physics_->state_of(body);
    const auto before = before_burial_.find(body);
    const bool has_own_ground = before != before_burial_.end() && state.kind == BodyKind::kinematic;
    if (!move_to_room(*this, body, max_distance, has_own_ground ? before->second : old_ground_)) {
      if (state.kind == BodyKind::dynamic && state.is_enabled) held_.entomb(body, old_ground_);
      return false;
    }
  }
  if (options_.holds_bodies) held_.hold({&body, 1});
  return true;
}

void TerrainState::hold_strays() {
  held_.release();
  const std::vector<BodyHandle> moving = physics_->moving_bodies();
  std::vector<BodyHandle> at_risk;
  if (options_.holds_bodies) at_risk = held_.hold_strays(moving);
  // Until a commit is applied, the world's shapes are not those that the bodies have met.
  if (version_ != frame_.world->shapes_version()) return;
  for (const BodyHandle body : moving) {
    const BodyState state = physics_->state_of(body);
    if (state.is_enabled && is_sunken_chip(frame_, body, state) &&
        frame_.has_ground_for(frame_.extent_of(body)))
      at_risk.push_back(body);
  }
  rescue_buried(at_risk);
}

std::size_t TerrainState::shift_origin(Meters new_origin, std::span<const BodyHandle> hidden) {
  std::vector<TerrainState*> terrains = others();
  terrains.push_back(this);
  std::vector<BodyHandle> known;
  for (TerrainState* terrain : terrains) {
    terrain->held_.forget_lost();
    for (const BodyHandle body : terrain->tiles_.bodies()) known.push_back(body);
    for (const BodyHandle body : terrain->held_.bodies()) known.push_back(body);
    if (terrain->list_bodies_) terrain->list_bodies_(known);
  }
  known.insert(known.end(), hidden.begin(), hidden.end());
  const std::size_t missed = physics_->shift_origin({new_origin.x, new_origin.y}, known);
  for (TerrainState* terrain : terrains) {
    Point& origin = terrain->frame_.placement.origin;
    origin = {origin.x - new_origin.x, origin.y - new_origin.y};
    // Placed afresh, so that rounding from when a body was far away does not stay with it.
    terrain->tiles_.place_all();
  }
  return missed;
}

void TerrainState::roll_back(const TerrainRecord& record) {
  frame_.placement = record.frame.placement;
  frame_.active = record.frame.active;
  frame_.filter = record.frame.filter;
  frame_.slack = record.frame.slack;
  version_ = frame_.world->shapes_version();
  tiles_.roll_back(record.tiles);
  unsettled_ = record.unsettled;
  held_ = record.held;
  before_burial_.clear();
  old_ground_ = {};
  old_ground_.follow_regions(frame_, tiles_.places());
}

bool TerrainState::has_both_worlds() const {
  const WorldAddress* address = world_address_.get();
  while (address->successor) address = address->successor.get();
  return address->world != nullptr && physics_->world_id() != no_handle;
}

std::vector<TerrainState*> TerrainState::others() const { return terrains_in(world_id_, this); }

TerrainState* TerrainState::holder_of(BodyHandle body) {
  if (held_.contains(body)) return this;
  for (TerrainState* other : others()) {
    if (other->held_.contains(body)) return other;
  }
  return nullptr;
}

std::vector<BodyHandle> TerrainState::bodies_besides_tiles(const Extent& extent) const {
  std::vector<BodyHandle> bodies = frame_.all_bodies_in(extent);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  std::erase_if(bodies, [this](BodyHandle body) { return tiles_.tile_of(body).has_value(); });
  drop_repeats(bodies);
  return bodies;
}

/// What this terrain now carries may be what another holds.
void TerrainState::release_bodies() {
  held_.release();
  for (TerrainState* other : others()) other->held_.release();
}

/// Rescues the dynamic ones, and leaves in the list those that were buried.
void TerrainState::rescue_buried(std::vector<BodyHandle>& bodies) {
  drop_repeats(bodies);
  std::erase_if(bodies, [this](BodyHandle body) { return !is_buried(frame_, body); });
  for (const BodyHandle body : bodies) {
    if (physics_->state_of(body).kind == BodyKind::dynamic) {
      rescue(body, rescue_distance_of(body));
    } else {
      before_burial_[body] = old_ground_.around(frame_, frame_.extent_of(body));
    }
  }
}

/// Call it before the ground goes, which wakes what lies on it.
void TerrainState::hold_bodies_near(const Extent& extent) {
  if (!options_.holds_bodies) return;
  held_.hold(frame_.bodies_in(extent.grown(frame_.contact_margin())));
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
  if (left.empty() && entered.empty()) return;
  old_ground_.follow_regions(frame_, tiles_.places());
  welcome_bodies(entered, before);
}

/// A body that was made asleep outside the regions was never held, and its ground may have changed since.
void TerrainState::welcome_bodies(std::span<const Rect> entered, const std::vector<Rect>& before) {
  TerrainFrame earlier = frame_;
  earlier.active = before;
  std::vector<BodyHandle> bodies;
  for (const Rect region : entered) {
    for (const BodyHandle body : frame_.bodies_in(tiles_around(region))) {
      const Extent box = frame_.extent_of(body).grown(frame_.contact_margin());
      if (!earlier.has_ground_for(box) && frame_.has_ground_for(box)) bodies.push_back(body);
    }
  }
  for (const BodyHandle body : bodies) physics_->wake(body);
  rescue_buried(bodies);
}

/// This and `replace_shapes` return the bodies that new ground may have buried.
std::vector<BodyHandle> TerrainState::rebuild() {
  for (const Rect region : frame_.active) hold_bodies_near(tiles_around(region));
  version_ = no_version;
  tiles_.destroy_all();
  std::vector<BodyHandle> bodies;
  for (const Rect region : frame_.active) {
    tiles_.add_region(region);
    for (const BodyHandle body : bodies_besides_tiles(tiles_around(region))) {
      const BodyKind kind = physics_->state_of(body).kind;
      if (kind == BodyKind::dynamic) physics_->wake(body);
      if (kind != BodyKind::fixed) bodies.push_back(body);
    }
  }
  version_ = frame_.world->shapes_version();
  return bodies;
}

/// Returns the areas in which the ground may really differ. A commit with a limit names an edit before its
/// shapes come, so edits are kept until it is done.
std::vector<Extent> TerrainState::note_edits(const Changes& changes) {
  for (const Rect& area : changes.redraw) {
    const auto [low, high] = Extent::of(area);
    unsettled_[frame_.tile_at(area.x, area.y)].include(low).include(high);
  }
  // A sample moves the outline up to 1 px away. A speck that `min_area` now drops is at most twice as long as
  // its area.
  const double margin = 1 + frame_.slack + 2 * frame_.options().min_area;
  std::vector<Extent> edits;
  edits.reserve(unsettled_.size());
  for (const auto& [tile, area] : unsettled_) edits.push_back(area.grown(margin));
  if (changes.to_version == 0) edits.push_back(Extent::of(frame_.world->options().bounds));
  return edits;
}

/// `tiles` gets the active tiles that were edited or have new shapes.
std::vector<BodyHandle> TerrainState::replace_shapes(const Changes& changes, std::span<const Extent> edits,
                                                     std::vector<TileCoord>& tiles) {
  std::vector<TileCoord> losing_shapes;
  for (const RemovedShape& shape : changes.removed) add_unless_last(losing_shapes, shape.tile);
  for (const TileCoord tile : losing_shapes) {
    const Rect square = frame_.square_of(tile);
    if (frame_.is_active(tile) && !frame_.world->is_committed(square)) hold_bodies_near(Extent::of(square));
  }
  tiles = losing_shapes;
  for (const auto& [id, polygon] : changes.polygons) add_unless_last(tiles, polygon.tile);
  for (const auto& [id, chain] : changes.chains) add_unless_last(tiles, chain.tile);
  for (const auto& [tile, area] : unsettled_) add_unless_last(tiles, tile);
  put_in_order(tiles);
  std::erase_if(tiles, [this](TileCoord tile) { return !frame_.is_active(tile); });

  Bystanders bystanders;
  for (const TileCoord tile : tiles) {
    if (std::vector<Bystander> found = bystanders_in(tile); !found.empty())
      bystanders[tile] = std::move(found);
  }
  tiles_.apply(changes, losing_shapes, bystanders);
  return wake_those_reached(*physics_, bystanders, edits);
}

std::vector<Bystander> TerrainState::bystanders_in(TileCoord tile) const {
  const double margin = frame_.contact_margin();
  std::vector<Bystander> found;
  for (const BodyHandle body :
       bodies_besides_tiles(Extent::of(frame_.square_of(tile)).grown(margin + frame_.slack))) {
    const BodyState state = physics_->state_of(body);
    if (state.kind != BodyKind::fixed) found.push_back({body, frame_.extent_of(body).grown(margin), state});
  }
  return found;
}

}  // namespace isohull::detail
