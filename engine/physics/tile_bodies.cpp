#include "physics/tile_bodies.hpp"

#include <bitset>

#include "physics/shape_definitions.hpp"

namespace isohull::detail {
namespace {

template <class Shape>
Extent extent_of_shapes(std::span<const Identified<Shape>> shapes) {
  Extent all;
  for (const Identified<Shape>& each : shapes) all.include(each.shape.points);
  return all;
}

}  // namespace

std::vector<BodyHandle> TileBodies::apply(const Changes& changes, std::span<const TileCoord> losing_shapes) {
  remove(changes.removed);
  std::vector<BodyHandle> woken;
  if (has(options_.lists, Emit::polygons)) add_each(changes.polygons, woken);
  if (has(options_.lists, Emit::chains)) add_each(changes.chains, woken);
  for (const TileCoord place : losing_shapes) {
    const auto tile = tiles_.find(place);
    if (tile == tiles_.end()) continue;
    tile->second.edges.destroy_retired(frame_.physics, tile->second.body);
    if (tile->second.parts.empty() && tile->second.edges.is_empty()) destroy(tile);
  }
  return woken;
}

void TileBodies::add_region(Rect region) {
  Changes shapes = frame_.world->shapes_in(region);
  const auto has_body = [this](const auto& each) { return tiles_.contains(each.shape.tile); };
  std::erase_if(shapes.polygons, has_body);
  std::erase_if(shapes.chains, has_body);
  apply(shapes, {});
}

void TileBodies::destroy_inactive() {
  for (auto tile = tiles_.begin(); tile != tiles_.end();)
    tile = frame_.is_active(tile->first) ? std::next(tile) : destroy(tile);
}

void TileBodies::destroy_all() {
  while (!tiles_.empty()) destroy(tiles_.begin());
}

void TileBodies::place_all() const {
  for (const auto& [place, tile] : tiles_) frame_.physics.set_place(tile.body, {frame_.position_of(place)});
}

std::vector<BodyHandle> TileBodies::bodies() const {
  std::vector<BodyHandle> all;
  all.reserve(tiles_.size());
  for (const auto& [place, tile] : tiles_) all.push_back(tile.body);
  return all;
}

std::optional<TileCoord> TileBodies::tile_of(BodyHandle body) const {
  const auto found = places_.find(body);
  return found != places_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<TerrainPart> TileBodies::part_of(BodyHandle body, ShapeHandle shape) const {
  const std::optional<TileCoord> place = tile_of(body);
  if (!place || shape == no_handle) return std::nullopt;
  const TileBody& tile = tiles_.at(*place);
  for (const auto& [id, part] : tile.parts) {
    if (part.shape == shape) return TerrainPart{*place, id, part.material};
  }
  return tile.edges.part_of(shape, *place);
}

TileBodies::TileBody& TileBodies::body_at(TileCoord place) {
  if (const auto found = tiles_.find(place); found != tiles_.end()) return found->second;
  const BodyHandle body = frame_.physics.create_static(frame_.position_of(place));
  assert(body != no_handle);  // The terrain was called during a step.
  places_[body] = place;
  return tiles_[place] = {body};
}

TileBodies::Tiles::iterator TileBodies::destroy(Tiles::iterator tile) {
  frame_.physics.destroy(tile->second.body);
  places_.erase(tile->second.body);
  return tiles_.erase(tile);
}

void TileBodies::remove(std::span<const RemovedShape> shapes) {
  auto found = tiles_.end();
  for (const RemovedShape& shape : shapes) {
    if (found == tiles_.end() || found->first != shape.tile) found = tiles_.find(shape.tile);
    if (found == tiles_.end()) continue;
    TileBody& tile = found->second;
    auto part = tile.parts.lower_bound(shape.id);
    for (; part != tile.parts.end() && part->first == shape.id; part = tile.parts.erase(part))
      frame_.physics.remove_shape(tile.body, part->second.shape);
    tile.edges.retire(shape.id);
  }
}

template <class Shape>
void TileBodies::add_each(const std::vector<Identified<Shape>>& shapes, std::vector<BodyHandle>& woken) {
  for (auto first = shapes.begin(); first != shapes.end();) {
    const TileCoord place = first->shape.tile;
    const auto last =
        std::find_if(first, shapes.end(), [&](const auto& next) { return next.shape.tile != place; });
    if (frame_.is_active(place)) add_to_tile<Shape>(body_at(place), {first, last}, woken);
    first = last;
  }
}

/// An engine wakes what touched a destroyed shape, but nothing for a new one. Mostly no body is near, and one
/// query for all the shapes shows that.
template <class Shape>
void TileBodies::add_to_tile(TileBody& tile, std::span<const Identified<Shape>> shapes,
                             std::vector<BodyHandle>& woken) {
  if constexpr (std::is_same_v<Shape, Chain>) {
    return add_as_edges(tile, shapes, woken);
  }
  const bool may_wake = !frame_.bodies_in(extent_of_shapes(shapes)).empty();
  for (const Identified<Shape>& each : shapes) {
    const auto next = tile.parts.lower_bound(each.id);
    if (next != tile.parts.end() && next->first == each.id) continue;
    define(each, [&](const ShapeDefinition& shape) {
      tile.parts.insert(next, {each.id, {frame_.physics.add_shape(tile.body, shape), *shape.material}});
    });
    if (!may_wake) continue;
    for (const BodyHandle body : frame_.bodies_in(Extent().include(each.shape.points)))
      frame_.physics.wake(woken.emplace_back(body));
  }
}

template <class Add>
void TileBodies::define(const Identified<Polygon>& polygon, const Add& add) {
  const auto& [id, shape] = polygon;
  std::vector<Meters> points = to_tile_meters(shape, frame_.options(), frame_.placement.y_axis);
  scale_to_units(points, static_cast<float>(frame_.units_per_meter));
  add({.points = points,
       .settings = settings_of({id, shape.tile, shape.points, shape.material}),
       .material = shape.material});
}

template <class Add>
void TileBodies::define(const Identified<Chain>& chain, const Add& add) {
  const std::span<const ShapeSettings> by_material = settings_by_material(chain);
  for_each_run(to_tile_meters(chain.shape, frame_.options(), frame_.placement.y_axis),
               static_cast<float>(frame_.units_per_meter), [&](ShapeDefinition run) {
                 run.settings = by_material[*run.material];
                 add(run);
               });
}

void TileBodies::add_as_edges(TileBody& tile, std::span<const Identified<Chain>> given,
                              std::vector<BodyHandle>& woken) {
  // A tile that became active after the commit has its chains already.
  const auto is_there = [&](const Identified<Chain>& chain) { return tile.edges.contains(chain.id); };
  std::span<const Identified<Chain>> chains = given;
  std::vector<Identified<Chain>> missing;
  if (std::ranges::any_of(given, is_there)) {
    std::ranges::remove_copy_if(given, std::back_inserter(missing), is_there);
    chains = missing;
  }
  frame_.slack = keeping_distance(frame_.options());
  const double margin = frame_.contact_margin();
  std::vector<BodyHandle> bodies = frame_.bodies_in(extent_of_shapes(given).grown(margin + frame_.slack));
  drop_repeats(bodies);
  std::vector<Extent> boxes;
  boxes.reserve(bodies.size());
  for (const BodyHandle body : bodies) boxes.push_back(frame_.extent_of(body).grown(margin));
  const std::vector<Extent> made = tile.edges.replace(
      frame_, tile.body, chains, boxes,
      [this](const Identified<Chain>& chain) { return settings_by_material(chain); }, scratch_);
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    if (std::ranges::any_of(made, [&](const Extent& edge) { return edge.overlaps(boxes[index]); }))
      frame_.physics.wake(woken.emplace_back(bodies[index]));
  }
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
