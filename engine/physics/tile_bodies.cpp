#include "physics/tile_bodies.hpp"

#include <bitset>

#include "physics/shape_definitions.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

template <class Value>
Value& unshared(std::shared_ptr<Value>& value) {
  if (value.use_count() > 1) value = std::make_shared<Value>(*value);
  return *value;
}

std::span<Bystander> bystanders_in(Bystanders& all, TileCoord tile) {
  const auto found = all.find(tile);
  return found != all.end() ? found->second : std::span<Bystander>();
}

}  // namespace

void TileBodies::apply(const Changes& changes, std::span<const TileCoord> losing_shapes,
                       Bystanders& bystanders) {
  remove(changes.removed, bystanders);
  if (has(options_.lists, Emit::polygons)) add_each(changes.polygons, bystanders);
  if (has(options_.lists, Emit::chains)) add_each(changes.chains, bystanders);
  for (const TileCoord place : losing_shapes) {
    TileBody* tile = find_to_change(place);
    if (tile == nullptr) continue;
    tile->edges.destroy_retired(frame_.physics, tile->body, bystanders_in(bystanders, place));
    if (tile->polygons.empty() && tile->edges.is_empty()) destroy(place);
  }
}

void TileBodies::add_region(Rect region) {
  const WorldState& world = WorldState::of(*frame_.world);
  Changes shapes;
  world.shapes.list(world.layout.tiles_of(Range::of(region)), options_.lists, shapes);
  const auto has_body = [this](const auto& each) { return index_->tiles.contains(each.shape.tile); };
  std::erase_if(shapes.polygons, has_body);
  std::erase_if(shapes.chains, has_body);
  Bystanders none;
  apply(shapes, {}, none);
}

void TileBodies::destroy_inactive() {
  for (const TileCoord place : places()) {
    if (!frame_.is_active(place)) destroy(place);
  }
}

void TileBodies::destroy_all() {
  while (!is_empty()) destroy(index_->tiles.begin()->first);
}

void TileBodies::place_all() const {
  for (const auto& [place, tile] : index_->tiles)
    frame_.physics.set_place(tile->body, {frame_.position_of(place)});
}

std::vector<BodyHandle> TileBodies::bodies() const {
  std::vector<BodyHandle> all;
  all.reserve(index_->tiles.size());
  for (const auto& [place, tile] : index_->tiles) all.push_back(tile->body);
  return all;
}

std::vector<TileCoord> TileBodies::places() const {
  std::vector<TileCoord> all;
  all.reserve(index_->tiles.size());
  for (const auto& [place, tile] : index_->tiles) all.push_back(place);
  return all;
}

std::optional<TileCoord> TileBodies::tile_of(BodyHandle body) const {
  const auto found = index_->places.find(body);
  return found != index_->places.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<TerrainPart> TileBodies::part_of(BodyHandle body, ShapeHandle shape) const {
  const std::optional<TileCoord> place = tile_of(body);
  if (!place || shape == no_handle) return std::nullopt;
  const TileBody& tile = *index_->tiles.at(*place);
  for (const auto& [id, part] : tile.polygons) {
    if (part.shape == shape) return TerrainPart{*place, id, part.material};
  }
  return tile.edges.part_of(shape, *place);
}

/// Null if the tile has no body.
TileBodies::TileBody* TileBodies::find_to_change(TileCoord place) {
  Index& index = unshared(index_);
  const auto found = index.tiles.find(place);
  return found != index.tiles.end() ? &unshared(found->second) : nullptr;
}

TileBodies::TileBody& TileBodies::body_at(TileCoord place) {
  if (TileBody* found = find_to_change(place)) return *found;
  const BodyHandle body = frame_.physics.create_static(frame_.position_of(place));
  assert(body != no_handle);  // The terrain was called during a step.
  index_->places[body] = place;
  return *(index_->tiles[place] = std::make_shared<TileBody>(TileBody{body}));
}

void TileBodies::destroy(TileCoord place) {
  Index& index = unshared(index_);
  const BodyHandle body = index.tiles.at(place)->body;
  frame_.physics.destroy(body);
  index.places.erase(body);
  index.tiles.erase(place);
}

void TileBodies::remove(std::span<const RemovedShape> shapes, Bystanders& bystanders) {
  TileBody* tile = nullptr;
  std::optional<TileCoord> place;
  for (const RemovedShape& shape : shapes) {
    if (std::exchange(place, shape.tile) != shape.tile) tile = find_to_change(shape.tile);
    if (tile == nullptr) continue;
    tile->edges.retire(shape.id);
    const auto polygon = tile->polygons.find(shape.id);
    if (polygon == tile->polygons.end()) continue;
    frame_.physics.remove_shape(tile->body, polygon->second.shape);
    note_new_ground(bystanders_in(bystanders, shape.tile), polygon->second.extent);
    tile->polygons.erase(polygon);
  }
}

template <class Shape>
void TileBodies::add_each(const std::vector<Identified<Shape>>& shapes, Bystanders& bystanders) {
  for (auto first = shapes.begin(); first != shapes.end();) {
    const TileCoord place = first->shape.tile;
    const auto last =
        std::find_if(first, shapes.end(), [&](const auto& next) { return next.shape.tile != place; });
    if (frame_.is_active(place))
      add_to_tile(body_at(place), std::span(first, last), bystanders_in(bystanders, place));
    first = last;
  }
}

void TileBodies::add_to_tile(TileBody& tile, std::span<const Identified<Polygon>> polygons,
                             std::span<Bystander> bystanders) {
  for (const auto& [id, polygon] : polygons) {
    if (tile.polygons.contains(id)) continue;
    std::vector<Meters> points = to_tile_meters(polygon, frame_.options(), frame_.placement.y_axis);
    scale_to_units(points, static_cast<float>(frame_.units_per_meter));
    const ShapeDefinition definition{
        .points = points,
        .settings = settings_of({id, polygon.tile, polygon.points, polygon.material}),
        .material = polygon.material};
    const Extent extent = Extent().include(polygon.points);
    tile.polygons.emplace(
        id, PolygonPart{frame_.physics.add_shape(tile.body, definition), polygon.material, extent});
    note_new_ground(bystanders, extent);
  }
}

void TileBodies::add_to_tile(TileBody& tile, std::span<const Identified<Chain>> given,
                             std::span<Bystander> bystanders) {
  // A tile that became active after the commit has its chains already.
  const auto is_there = [&](const Identified<Chain>& chain) { return tile.edges.contains(chain.id); };
  std::span<const Identified<Chain>> chains = given;
  std::vector<Identified<Chain>> missing;
  if (std::ranges::any_of(given, is_there)) {
    std::ranges::remove_copy_if(given, std::back_inserter(missing), is_there);
    chains = missing;
  }
  frame_.slack = keeping_distance(frame_.options());
  tile.edges.replace(
      frame_, tile.body, chains, bystanders,
      [this](const Identified<Chain>& chain) { return settings_by_material(chain); }, scratch_);
}

ShapeSettings TileBodies::settings_of(const TerrainShape& shape) {
  ShapeSettings settings = with_material({}, shape.material, options_.materials);
  if (options_.on_shape) options_.on_shape(shape, settings);
  const Filter earlier = frame_.filter.value_or(Filter{0, 0});
  frame_.filter = {earlier.category_bits | settings.category_bits, earlier.mask_bits | settings.mask_bits};
  return settings;
}

/// They last until the next call.
std::span<const ShapeSettings> TileBodies::settings_by_material(const Identified<Chain>& chain) {
  const auto& [id, shape] = chain;
  if (shape.materials.empty()) by_material_[0] = settings_of({id, shape.tile, shape.points});
  std::bitset<UINT8_MAX + 1> is_known;
  for (const std::uint8_t material : shape.materials) {
    if (!is_known[material]) by_material_[material] = settings_of({id, shape.tile, shape.points, material});
    is_known[material] = true;
  }
  return by_material_;
}

}  // namespace isohull::detail
