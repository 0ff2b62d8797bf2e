// What keeps a physics world in step with a World. Use it as isohull::box2d::Terrain, from a Box2D adapter.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "isohull/detail/held_bodies.hpp"
#include "isohull/physics.hpp"
#include "isohull/world.hpp"

namespace isohull {

/// The settings of one terrain shape.
struct Surface {
  float friction = 0.6F;
  float restitution = 0;
  void* user_data = nullptr;
  std::uint64_t category_bits = 1;  ///< Box2D 2.4 keeps the low 16 of these and of the mask.
  std::uint64_t mask_bits = ~std::uint64_t{0};
  bool is_seen_by_sensors = true;  ///< In Box2D 2.4, sensors see every shape that their filter allows.
};

struct TerrainShape {
  ShapeId id;
  TileCoord tile;
  std::span<const Vertex> points;  ///< Valid during the call.
};

struct TerrainOptions {
  /// `Emit::chains`, `Emit::polygons` or both. The world must make them.
  Emit lists = Emit::chains;
  Placement placement{};
  /// Called for each shape before it is created.
  std::function<void(const TerrainShape&, Surface&)> on_shape{};
  /// Disables dynamic bodies while their ground is not in the physics world. Turn it off if something else
  /// may carry them, such as a second terrain.
  bool holds_bodies = true;
};

/// A static body for each active tile that has shapes. `Physics` is the adapter's binding to one Box2D
/// version, and is not for users to write. Both worlds must outlive the terrain, though the World may be
/// moved. No call may be made during a physics step.
template <class Physics>
class BasicTerrain {
 public:
  using Body = typename Physics::Body;

  /// No region is active yet, and a new world has no shapes until its first commit.
  static Result<BasicTerrain> create(Physics physics, const World& world, TerrainOptions options = {}) {
    if (Status status = check_terrain(world.options().shapes, options.lists, options.placement); !status)
      return status;
    return BasicTerrain(physics, world, std::move(options));
  }

  BasicTerrain(BasicTerrain&& other) noexcept
      : physics_(other.physics_),
        frame_(std::move(other.frame_)),
        options_(std::move(other.options_)),
        version_(other.version_),
        tiles_(std::exchange(other.tiles_, {})),
        unsettled_(std::move(other.unsettled_)),
        held_(std::exchange(other.held_, {})) {}
  BasicTerrain& operator=(BasicTerrain&&) = delete;
  /// Lets go of the bodies that it holds.
  ~BasicTerrain() {
    held_.release_all(physics_);
    destroy_tiles();
  }

  /// Keeps shapes for the tiles that `region` touches, and no others. Tiles that stay active are not touched.
  /// Bodies at the tiles that leave are held until their ground is back.
  void set_active_region(Rect region) {
    const Rect before = std::exchange(frame_.active, region);
    const bool is_current = version_ == frame_.world->shapes_version();
    if (region != before && (!is_current || frame_.tile_span(region) != frame_.tile_span(before)))
      move_region_from(before);
    held_.release(physics_, frame_);
  }

  /// Call it with the changes of every commit. If a list was skipped, it rebuilds the whole region from the
  /// world. Returns the dynamic bodies that changed ground has buried; with chains they would fall through
  /// it. Pass each to `rescue`, or destroy it.
  std::vector<Body> apply(const Changes& changes) {
    std::vector<Body> near_changes;
    if (changes.to_version == 0 || changes.from_version == version_) {
      near_changes = replace_shapes(changes);
      version_ = (std::max)(version_, changes.to_version);
    } else if (changes.to_version > version_) {
      near_changes = rebuild();
    }
    held_.release(physics_, frame_);
    held_.report_entombed(near_changes);
    add_bodies_at_edits(changes, near_changes);

    std::vector<Body> buried;
    std::set<std::uint64_t> seen;
    for (const Body body : near_changes) {
      if (seen.insert(Physics::key_of(body)).second && is_buried(body)) buried.push_back(body);
    }
    return buried;
  }

  /// Whether the body is over 5 cm deep in the ground, or more if it moves fast, or shapes that make up over
  /// a tenth of it have their middles inside.
  bool is_buried(Body body) const { return detail::is_buried<Physics>(frame_, body); }

  /// Moves a buried body to the nearest place where all of it is a few px clear of the ground, and stops it
  /// there. Any other body is left alone. Returns false if there is no room within `max_distance` px.
  bool rescue(Body body, double max_distance = detail::usual_rescue_distance) {
    if (is_buried(body) && !detail::move_to_room<Physics>(frame_, body, max_distance)) return false;
    if (options_.holds_bodies) held_.hold(frame_, {body});
    return true;
  }

  /// Holds the bodies that are about to move out of the active region, or into tiles that have no shapes yet.
  /// Call it after each physics step unless the whole world is active.
  void hold_strays() {
    held_.release(physics_, frame_);
    held_.hold(frame_, physics_.moving_bodies());
  }

  /// A held body is disabled. If the game moves it to active ground, the next `set_active_region`, `apply` or
  /// `hold_strays` lets it go.
  bool is_held(Body body) const { return held_.contains(body); }
  /// Enables a held body at once, and does nothing to any other. In Box2D 2.4, call it before destroying a
  /// body that may be held, because a new body can get the same address.
  void let_go(Body body) { held_.release_one(body); }

  /// Moves the origin of the whole physics world, every body in it included, to this position in metres.
  /// Floats are too coarse for slow bodies from about 8 km out, so call it as the action moves.
  void shift_origin(Meters new_origin) {
    physics_.shift_origin(new_origin);
    Point& origin = frame_.placement.origin;
    origin = {origin.x - new_origin.x, origin.y - new_origin.y};
    // Placed afresh, so that rounding from when a body was far away does not stay with it.
    for (const auto& [key, tile] : tiles_) physics_.place(tile.body, frame_.position_of(tile_of(key)));
  }

  /// Where the world is in the physics world, after any shifts.
  const Placement& placement() const { return frame_.placement; }
  Meters to_meters(Point pixels) const { return frame_.to_meters(pixels); }
  Point to_pixels(Meters meters) const { return frame_.to_pixels(meters); }

 private:
  using Extent = detail::Extent;
  /// Row and column.
  using Key = std::pair<std::int32_t, std::int32_t>;

  struct TileBody {
    Body body;
    std::map<ShapeId, typename Physics::Shape> shapes;
  };

  BasicTerrain(Physics physics, const World& world, TerrainOptions options)
      : physics_(physics),
        frame_{WorldRef(world), options.placement, Physics::units_per_meter()},
        options_(std::move(options)),
        version_(world.shapes_version()) {}

  static Key key_of(TileCoord tile) { return {tile.row, tile.column}; }
  static TileCoord tile_of(Key key) { return {key.second, key.first}; }

  std::vector<Body> bodies_in(const Extent& extent) const {
    return physics_.dynamic_bodies_in(frame_.to_box(extent));
  }

  void wake_bodies_in(const Extent& extent, std::vector<Body>& woken) {
    for (const Body body : bodies_in(extent)) Physics::wake(woken.emplace_back(body));
  }

  /// Call it before the ground goes, which wakes what lies on it.
  void hold_bodies_near(const Extent& extent) {
    if (options_.holds_bodies) held_.hold(frame_, bodies_in(extent.grown(held_.margin_of(frame_))));
  }

  void move_region_from(Rect before) {
    if (before.width > 0 && before.height > 0)
      hold_bodies_near(Extent::of(before).grown(frame_.options().tile));
    std::erase_if(tiles_, [&](const auto& entry) {
      const bool leaves = !frame_.is_active(tile_of(entry.first));
      if (leaves) physics_.destroy(entry.second.body);
      return leaves;
    });
    if (tiles_.empty()) version_ = frame_.world->shapes_version();
    add_shapes(frame_.world->shapes_in(frame_.active));
  }

  void destroy_tiles() {
    for (const auto& [key, tile] : tiles_) physics_.destroy(tile.body);
    tiles_.clear();
  }

  /// This and `replace_shapes` return the bodies that new shapes may have buried.
  std::vector<Body> rebuild() {
    const Extent region = Extent::of(frame_.active).grown(frame_.options().tile);
    hold_bodies_near(region);
    destroy_tiles();
    version_ = frame_.world->shapes_version();
    add_shapes(frame_.world->shapes_in(frame_.active));
    return bodies_in(region);
  }

  std::vector<Body> replace_shapes(const Changes& changes) {
    std::vector<TileCoord> losing_shapes;
    for (const RemovedShape& shape : changes.removed) {
      if (losing_shapes.empty() || losing_shapes.back() != shape.tile) losing_shapes.push_back(shape.tile);
    }
    for (const TileCoord tile : losing_shapes) {
      const Rect square = frame_.square_of(tile);
      if (frame_.is_active(tile) && !frame_.world->is_committed(square)) hold_bodies_near(Extent::of(square));
    }
    for (const RemovedShape& shape : changes.removed) remove(shape);
    std::vector<Body> woken = add_shapes(changes);
    for (const TileCoord place : losing_shapes) {
      const auto tile = tiles_.find(key_of(place));
      if (tile == tiles_.end() || !tile->second.shapes.empty()) continue;
      physics_.destroy(tile->second.body);
      tiles_.erase(tile);
    }
    return woken;
  }

  /// A commit with a limit names an edit before its shapes come, so those tiles are watched until it is done.
  void add_bodies_at_edits(const Changes& changes, std::vector<Body>& bodies) {
    std::erase_if(unsettled_, [this](Key key) { return !frame_.is_active(tile_of(key)); });
    for (const Key& key : unsettled_) {
      for (const Body body : bodies_in(Extent::of(frame_.square_of(tile_of(key))))) bodies.push_back(body);
    }
    if (changes.tiles_left == 0) unsettled_.clear();
    for (const Rect& area : changes.redraw) {
      const TileCoord tile = frame_.tile_at(area.x, area.y);
      if (!frame_.is_active(tile)) continue;
      wake_bodies_in(Extent::of(area), bodies);
      if (changes.tiles_left > 0) unsettled_.insert(key_of(tile));
    }
  }

  void remove(const RemovedShape& shape) {
    const auto tile = tiles_.find(key_of(shape.tile));
    if (tile == tiles_.end()) return;
    if (const auto found = tile->second.shapes.extract(shape.id))
      physics_.remove(tile->second.body, found.mapped());
  }

  /// Returns the bodies that it woke.
  std::vector<Body> add_shapes(const Changes& changes) {
    std::vector<Body> woken;
    if (has(options_.lists, Emit::polygons)) add_each(changes.polygons, woken);
    if (has(options_.lists, Emit::chains)) add_each(changes.chains, woken);
    return woken;
  }

  template <class Shape>
  void add_each(const std::vector<Identified<Shape>>& shapes, std::vector<Body>& woken) {
    for (auto first = shapes.begin(); first != shapes.end();) {
      const TileCoord tile = first->shape.tile;
      const auto last =
          std::find_if(first, shapes.end(), [&](const auto& next) { return next.shape.tile != tile; });
      if (frame_.is_active(tile)) add_to_tile<Shape>(tile, {first, last}, woken);
      first = last;
    }
  }

  /// Box2D wakes what touched a destroyed shape, but nothing for a new one. Mostly no body is near, and one
  /// query for all the shapes shows that.
  template <class Shape>
  void add_to_tile(TileCoord place, std::span<const Identified<Shape>> shapes, std::vector<Body>& woken) {
    Extent all;
    for (const Identified<Shape>& each : shapes) all.include(each.shape.points);
    const bool may_wake = !bodies_in(all).empty();

    const auto [entry, is_new] = tiles_.try_emplace(key_of(place));
    TileBody& tile = entry->second;
    if (is_new) tile.body = physics_.create_static(frame_.position_of(place));
    for (const auto& [id, shape] : shapes) {
      if (tile.shapes.contains(id)) continue;
      Surface surface;
      if (options_.on_shape) options_.on_shape({id, place, shape.points}, surface);
      const detail::Filter earlier = frame_.filter.value_or(detail::Filter{0, 0});
      frame_.filter = {earlier.category_bits | surface.category_bits, earlier.mask_bits | surface.mask_bits};
      tile.shapes[id] =
          physics_.add(tile.body, to_tile_meters(shape, frame_.options(), frame_.placement.y_axis), surface);
      if (may_wake) wake_bodies_in(Extent().include(shape.points), woken);
    }
  }

  Physics physics_;
  detail::TerrainFrame frame_;
  TerrainOptions options_;
  /// Of the world's shapes that `tiles_` has.
  std::uint64_t version_;
  std::map<Key, TileBody> tiles_;
  /// Edited tiles whose shapes may be still to come.
  std::set<Key> unsettled_;
  detail::HeldBodies<Physics> held_;
};

}  // namespace isohull
