// The static bodies of a Terrain, one for each tile, and their shapes.
#pragma once

#include <bitset>
#include <map>
#include <set>
#include <unordered_map>

#include "isohull/detail/tile_edges.hpp"

namespace isohull::detail {

/// Row by row.
struct TileOrder {
  bool operator()(TileCoord a, TileCoord b) const {
    return std::pair(a.row, a.column) < std::pair(b.row, b.column);
  }
};

/// Box2D 2.4 calls the game while it destroys a shape, and the game may ask about it. So a shape leaves the
/// physics world before it leaves these lists.
template <class Physics>
class TileBodies {
 public:
  using Body = typename Physics::Body;

  TileBodies(Physics physics, TerrainOptions options) : physics_(physics), options_(std::move(options)) {}
  TileBodies(TileBodies&& other) noexcept
      : physics_(other.physics_),
        options_(std::move(other.options_)),
        tiles_(std::exchange(other.tiles_, {})),
        places_(std::exchange(other.places_, {})) {}

  bool is_empty() const { return tiles_.empty(); }
  bool keeps_contacts() const { return options_.keeps_contacts; }

  /// `losing_shapes` are the tiles of `changes.removed`. Returns the bodies that it woke.
  std::vector<Body> apply(TerrainFrame& frame, const Changes& changes,
                          std::span<const TileCoord> losing_shapes) {
    remove(changes.removed);
    std::vector<Body> woken;
    if (has(options_.lists, Emit::polygons)) add_each(frame, changes.polygons, woken);
    if (has(options_.lists, Emit::chains)) add_each(frame, changes.chains, woken);
    for (const TileCoord place : losing_shapes) {
      const auto tile = tiles_.find(place);
      if (tile == tiles_.end()) continue;
      tile->second.edges.destroy_retired(physics_, tile->second.body);
      if (tile->second.parts.empty() && tile->second.edges.is_empty()) destroy(tile);
    }
    return woken;
  }

  /// With `keeps_contacts`, tiles that have a body are left to the changes of their commits. If one is still
  /// to be applied, its chains would otherwise come before the old ones go, and find no edges to keep.
  void add_region(TerrainFrame& frame, Rect region) {
    Changes shapes = frame.world->shapes_in(region);
    if (options_.keeps_contacts) {
      const auto has_body = [this](const auto& each) { return tiles_.contains(each.shape.tile); };
      std::erase_if(shapes.polygons, has_body);
      std::erase_if(shapes.chains, has_body);
    }
    apply(frame, shapes, {});
  }

  void destroy_inactive(const TerrainFrame& frame) {
    for (auto tile = tiles_.begin(); tile != tiles_.end();)
      tile = frame.is_active(tile->first) ? std::next(tile) : destroy(tile);
  }

  void destroy_all() {
    while (!tiles_.empty()) destroy(tiles_.begin());
  }

  void place_all(const TerrainFrame& frame) const {
    for (const auto& [place, tile] : tiles_) physics_.place(tile.body, frame.position_of(place));
  }

  std::optional<TileCoord> tile_of(Body body) const {
    const auto found = places_.find(Physics::key_of(body));
    return found != places_.end() ? std::optional(found->second) : std::nullopt;
  }

  std::optional<TerrainPart> part_of(typename Physics::Fixture fixture) const {
    const std::optional<Body> body = Physics::body_of(fixture);
    const std::optional<TileCoord> place = body ? tile_of(*body) : std::nullopt;
    if (!place) return std::nullopt;
    const TileBody& tile = tiles_.at(*place);
    for (const auto& [id, part] : tile.parts) {
      if (Physics::is_part_of(fixture, part.shape)) return TerrainPart{*place, id, part.material};
    }
    return tile.edges.part_of(fixture, *place);
  }

 private:
  struct Part {
    typename Physics::Shape shape;
    std::uint8_t material;
  };
  struct TileBody {
    Body body;
    /// A chain of several materials has several.
    std::multimap<ShapeId, Part> parts;
    /// With `keeps_contacts`, the chains are here instead.
    TileEdges<Physics> edges;
  };
  using Tiles = std::map<TileCoord, TileBody, TileOrder>;

  typename Tiles::iterator destroy(typename Tiles::iterator tile) {
    const std::uint64_t key = Physics::key_of(tile->second.body);
    physics_.destroy(tile->second.body);
    places_.erase(key);
    return tiles_.erase(tile);
  }

  void remove(std::span<const RemovedShape> shapes) {
    auto found = tiles_.end();
    for (const RemovedShape& shape : shapes) {
      if (found == tiles_.end() || found->first != shape.tile) found = tiles_.find(shape.tile);
      if (found == tiles_.end()) continue;
      TileBody& tile = found->second;
      auto part = tile.parts.lower_bound(shape.id);
      for (; part != tile.parts.end() && part->first == shape.id; part = tile.parts.erase(part))
        physics_.remove(tile.body, part->second.shape);
      if (options_.keeps_contacts) tile.edges.retire(shape.id);
    }
  }

  TileBody& body_at(const TerrainFrame& frame, TileCoord place) {
    const auto [entry, is_new] = tiles_.try_emplace(place);
    if (is_new) {
      entry->second.body = physics_.create_static(frame.position_of(place));
      places_[Physics::key_of(entry->second.body)] = place;
    }
    return entry->second;
  }

  std::vector<Body> bodies_in(const TerrainFrame& frame, const Extent& extent) const {
    return physics_.dynamic_bodies_in(frame.to_box(extent));
  }

  template <class Shape>
  static Extent extent_of(std::span<const Identified<Shape>> shapes) {
    Extent all;
    for (const Identified<Shape>& each : shapes) all.include(each.shape.points);
    return all;
  }

  template <class Shape>
  void add_each(TerrainFrame& frame, const std::vector<Identified<Shape>>& shapes, std::vector<Body>& woken) {
    for (auto first = shapes.begin(); first != shapes.end();) {
      const TileCoord place = first->shape.tile;
      const auto last =
          std::find_if(first, shapes.end(), [&](const auto& next) { return next.shape.tile != place; });
      if (frame.is_active(place)) add_to_tile<Shape>(frame, body_at(frame, place), {first, last}, woken);
      first = last;
    }
  }

  /// Box2D wakes what touched a destroyed shape, but nothing for a new one. Mostly no body is near, and one
  /// query for all the shapes shows that.
  template <class Shape>
  void add_to_tile(TerrainFrame& frame, TileBody& tile, std::span<const Identified<Shape>> shapes,
                   std::vector<Body>& woken) {
    if constexpr (std::is_same_v<Shape, Chain>) {
      if (options_.keeps_contacts) return add_as_edges(frame, tile, shapes, woken);
    }
    const bool may_wake = !bodies_in(frame, extent_of(shapes)).empty();
    for (const Identified<Shape>& each : shapes) {
      const auto next = tile.parts.lower_bound(each.id);
      if (next != tile.parts.end() && next->first == each.id) continue;
      add_whole(frame, tile.body, each, [&](typename Physics::Shape shape, std::uint8_t material) {
        tile.parts.insert(next, {each.id, {shape, material}});
      });
      if (!may_wake) continue;
      for (const Body body : bodies_in(frame, Extent().include(each.shape.points)))
        Physics::wake(woken.emplace_back(body));
    }
  }

  /// These two call `keep(shape, material)` with what they make.
  template <class Keep>
  void add_whole(TerrainFrame& frame, Body body, const Identified<Polygon>& polygon, const Keep& keep) {
    const auto& [id, shape] = polygon;
    const Surface surface = surface_of(frame, {id, shape.tile, shape.points, shape.material});
    const std::vector<Meters> points = to_tile_meters(shape, frame.options(), frame.placement.y_axis);
    keep(Physics::add(body, points, surface, shape.material), shape.material);
  }

  template <class Keep>
  void add_whole(TerrainFrame& frame, Body body, const Identified<Chain>& chain, const Keep& keep) {
    const ChainShape shape = to_tile_meters(chain.shape, frame.options(), frame.placement.y_axis);
    Physics::add_chain(body, shape, surfaces_of(frame, chain), keep);
  }

  void add_as_edges(TerrainFrame& frame, TileBody& tile, std::span<const Identified<Chain>> given,
                    std::vector<Body>& woken) {
    std::vector<Identified<Chain>> chains(given.begin(), given.end());
    std::erase_if(chains, [&](const Identified<Chain>& chain) { return tile.edges.contains(chain.id); });
    frame.slack = keeping_distance(frame.options());
    const double margin = frame.contact_margin();
    std::vector<Body> bodies;
    std::vector<Extent> boxes;
    std::set<std::uint64_t> seen;
    for (const Body body : bodies_in(frame, extent_of(given).grown(margin + frame.slack))) {
      if (!seen.insert(Physics::key_of(body)).second) continue;
      boxes.push_back(frame.to_extent(Physics::box_of(bodies.emplace_back(body))).grown(margin));
    }
    const std::vector<Extent> made =
        tile.edges.replace(physics_, tile.body, frame, chains, boxes,
                           [&](const Identified<Chain>& chain) { return surfaces_of(frame, chain); });
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      if (std::ranges::any_of(made, [&](const Extent& edge) { return edge.overlaps(boxes[index]); }))
        Physics::wake(woken.emplace_back(bodies[index]));
    }
  }

  Surface surface_of(TerrainFrame& frame, const TerrainShape& shape) const {
    Surface surface;
    if (const auto listed = options_.materials.find(shape.material); listed != options_.materials.end())
      surface = {listed->second.friction, listed->second.restitution, listed->second.user_data};
    if (options_.on_shape) options_.on_shape(shape, surface);
    const Filter earlier = frame.filter.value_or(Filter{0, 0});
    frame.filter = {earlier.category_bits | surface.category_bits, earlier.mask_bits | surface.mask_bits};
    return surface;
  }

  /// By material, until the next call.
  std::span<const Surface> surfaces_of(TerrainFrame& frame, const Identified<Chain>& chain) {
    constexpr std::size_t material_count = UINT8_MAX + 1;
    surfaces_.resize(material_count);
    const auto& [id, shape] = chain;
    if (shape.materials.empty()) surfaces_[0] = surface_of(frame, {id, shape.tile, shape.points});
    std::bitset<material_count> is_known;
    for (const std::uint8_t material : shape.materials) {
      if (!is_known[material])
        surfaces_[material] = surface_of(frame, {id, shape.tile, shape.points, material});
      is_known[material] = true;
    }
    return surfaces_;
  }

  Physics physics_;
  TerrainOptions options_;
  Tiles tiles_;
  /// By the keys of their bodies. It is only searched, so its order reaches nothing.
  std::unordered_map<std::uint64_t, TileCoord> places_;
  std::vector<Surface> surfaces_;
};

}  // namespace isohull::detail
