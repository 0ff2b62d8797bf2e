/// @file
/// What keeps a physics world in step with a World. Use it as isohull::box2d::Terrain, from a Box2D adapter.
#pragma once

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "isohull/detail/held_bodies.hpp"
#include "isohull/detail/tile_bodies.hpp"
#include "isohull/terrain_options.hpp"

namespace isohull {

template <class Binding>
class BasicLockstep;

/// A static body for each active tile that has shapes. `Physics` is the adapter's binding to one Box2D
/// version, and is not for users to write. Both worlds must outlive the terrain, though the World may be
/// moved. No call may be made during a physics step.
///
/// Regions and distances are in the World's px. A call that is not const needs the terrain and the physics
/// world to itself, and the World must not change during any call.
template <class Physics>
class BasicTerrain {
 public:
  /// `b2Body*` or `b2BodyId`.
  using Body = typename Physics::Body;
  /// `b2Fixture*` or `b2ShapeId`.
  using Fixture = typename Physics::Fixture;

  /// Pass the `b2World` or the `b2WorldId` as `physics`. No region is active yet, and a new world has no
  /// shapes until its first commit. It fails as `check_terrain` and `check_materials` do.
  static Result<BasicTerrain> create(Physics physics, const World& world, TerrainOptions options = {}) {
    if (Status status = check_terrain(world.options().shapes, options.lists, options.placement); !status)
      return status;
    if (Status status = check_materials(options.materials, world.options().shapes); !status) return status;
    return BasicTerrain(physics, world, std::move(options));
  }

  BasicTerrain(BasicTerrain&& other) noexcept
      : physics_(other.physics_),
        frame_(std::move(other.frame_)),
        holds_bodies_(other.holds_bodies_),
        version_(other.version_),
        tiles_(std::move(other.tiles_)),
        unsettled_(std::move(other.unsettled_)),
        held_(std::exchange(other.held_, {})) {}
  BasicTerrain& operator=(BasicTerrain&&) = delete;
  /// Destroys its static bodies, and lets go of the bodies that it holds.
  ~BasicTerrain() {
    held_.release_all(physics_);
    tiles_.destroy_all();
  }

  /// Keeps shapes for the tiles that `region` touches, and no others. Tiles that stay active are not touched.
  /// Bodies at the tiles that leave are held until their ground is back.
  void set_active_region(Rect region) { set_active_regions({&region, 1}); }

  /// The same for several regions, such as one round each player. They may overlap, and come in any order.
  void set_active_regions(std::span<const Rect> regions) {
    std::vector<Rect> sorted(regions.begin(), regions.end());
    std::erase_if(sorted, [](Rect region) { return region.width <= 0 || region.height <= 0; });
    std::ranges::sort(sorted, {},
                      [](Rect area) { return std::tuple(area.y, area.x, area.height, area.width); });
    const std::vector<Rect> before = std::exchange(frame_.active, std::move(sorted));
    if (frame_.active != before) move_regions_from(before);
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
    if (holds_bodies_) held_.hold(frame_, {body});
    return true;
  }

  /// Holds the bodies that are about to move out of the active region, or into tiles that have no shapes yet.
  /// Call it after each physics step unless the whole world is active.
  void hold_strays() {
    held_.release(physics_, frame_);
    held_.hold(frame_, physics_.moving_bodies());
  }

  /// Whether the body is waiting for its ground. A held body is disabled. If the game moves it to active
  /// ground, the next `set_active_region`, `apply` or `hold_strays` lets it go.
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
    tiles_.place_all(frame_);
  }

  /// The tile that a body of this terrain stands for. Any other body gives nothing.
  std::optional<TileCoord> tile_of(Body body) const { return tiles_.tile_of(body); }
  /// What a shape of this terrain was made from, such as one in a contact or a ray hit. Any other gives
  /// nothing. These two may be called from Box2D's callbacks.
  std::optional<TerrainPart> part_of(Fixture fixture) const { return tiles_.part_of(fixture); }

  /// Where the world is in the physics world, after any shifts.
  const Placement& placement() const { return frame_.placement; }
  /// Where a place in the world is in the physics world.
  Meters to_meters(Point pixels) const { return frame_.to_meters(pixels); }
  /// The inverse of `to_meters`.
  Point to_pixels(Meters meters) const { return frame_.to_pixels(meters); }

 private:
  template <class Binding>
  friend class BasicLockstep;
  using Extent = detail::Extent;

  BasicTerrain(Physics physics, const World& world, TerrainOptions options)
      : physics_(physics),
        frame_{WorldRef(world), options.placement, Physics::units_per_meter()},
        holds_bodies_(options.holds_bodies),
        version_(world.shapes_version()),
        tiles_(physics, std::move(options)) {}

  std::vector<Body> bodies_in(const Extent& extent) const {
    return physics_.dynamic_bodies_in(frame_.to_box(extent));
  }
  Extent tiles_around(Rect region) const { return Extent::of(region).grown(frame_.options().tile); }

  /// Call it before the ground goes, which wakes what lies on it.
  void hold_bodies_near(const Extent& extent) {
    if (holds_bodies_) held_.hold(frame_, bodies_in(extent.grown(frame_.contact_margin())));
  }

  /// Those of `regions` that touch other tiles than each of `others` does. While a commit has not been
  /// applied that is all of them.
  std::vector<Rect> regions_unlike(std::vector<Rect> regions, std::span<const Rect> others) const {
    if (version_ != frame_.world->shapes_version()) return regions;
    std::erase_if(regions, [&](Rect region) {
      return std::ranges::any_of(
          others, [&](Rect other) { return frame_.tile_span(other) == frame_.tile_span(region); });
    });
    return regions;
  }

  void move_regions_from(const std::vector<Rect>& before) {
    const std::vector<Rect> left = regions_unlike(before, frame_.active);
    const std::vector<Rect> entered = regions_unlike(frame_.active, before);
    for (const Rect region : left) hold_bodies_near(tiles_around(region));
    if (!left.empty()) tiles_.destroy_inactive(frame_);
    if (tiles_.is_empty()) version_ = frame_.world->shapes_version();
    for (const Rect region : entered) tiles_.add_region(frame_, region);
  }

  /// This and `replace_shapes` return the bodies that new shapes may have buried.
  std::vector<Body> rebuild() {
    for (const Rect region : frame_.active) hold_bodies_near(tiles_around(region));
    tiles_.destroy_all();
    version_ = frame_.world->shapes_version();
    std::vector<Body> bodies;
    for (const Rect region : frame_.active) {
      tiles_.add_region(frame_, region);
      for (const Body body : bodies_in(tiles_around(region))) bodies.push_back(body);
    }
    return bodies;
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
    return tiles_.apply(frame_, changes, losing_shapes);
  }

  /// A commit with a limit names an edit before its shapes come, so those tiles are watched until it is done.
  void add_bodies_at_edits(const Changes& changes, std::vector<Body>& bodies) {
    std::erase_if(unsettled_, [this](TileCoord tile) { return !frame_.is_active(tile); });
    for (const TileCoord tile : unsettled_) {
      for (const Body body : bodies_in(Extent::of(frame_.square_of(tile)))) bodies.push_back(body);
    }
    if (changes.tiles_left == 0) unsettled_.clear();
    for (const Rect& area : changes.redraw) {
      const TileCoord tile = frame_.tile_at(area.x, area.y);
      if (!frame_.is_active(tile)) continue;
      for (const Body body : bodies_in(Extent::of(area))) {
        bodies.push_back(body);
        // The area may be one box round two craters, with a body that neither touched between them.
        if (!tiles_.keeps_contacts()) Physics::wake(body);
      }
      if (changes.tiles_left > 0) unsettled_.insert(tile);
    }
  }

  Physics physics_;
  detail::TerrainFrame frame_;
  bool holds_bodies_;
  /// Of the world's shapes that `tiles_` has.
  std::uint64_t version_;
  detail::TileBodies<Physics> tiles_;
  /// Edited tiles whose shapes may be still to come.
  std::set<TileCoord, detail::TileOrder> unsettled_;
  detail::HeldBodies<Physics> held_;
};

}  // namespace isohull
