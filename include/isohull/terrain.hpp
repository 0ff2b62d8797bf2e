// What keeps a physics world in step with a World. Use it as isohull::box2d::Terrain, from a Box2D adapter.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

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
};

/// A static body for each active tile that has shapes. `Physics` is the adapter's binding to one Box2D
/// version. Both worlds must outlive it and stay where they are, and no call may be made during a physics
/// step.
template <class Physics>
class BasicTerrain {
 public:
  using Body = typename Physics::Body;

  /// No region is active yet.
  static Result<BasicTerrain> create(Physics physics, const World& world, TerrainOptions options = {}) {
    if (Status status = check_terrain(world.options().shapes, options.lists, options.placement); !status)
      return status;
    return BasicTerrain(physics, world, std::move(options));
  }

  BasicTerrain(BasicTerrain&& other) noexcept
      : physics_(other.physics_),
        world_(other.world_),
        options_(std::move(other.options_)),
        active_(other.active_),
        tiles_(std::exchange(other.tiles_, {})) {}
  BasicTerrain& operator=(BasicTerrain&&) = delete;
  ~BasicTerrain() {
    for (const auto& [key, tile] : tiles_) physics_.destroy(tile.body);
  }

  /// Keeps shapes for the tiles that `region` touches, and no others. Tiles that stay active are not touched.
  void set_active_region(Rect region) {
    const Rect before = std::exchange(active_, region);
    std::erase_if(tiles_, [&](const auto& entry) {
      const bool leaves = !touches(active_, {entry.first.second, entry.first.first});
      if (leaves) physics_.destroy(entry.second.body);
      return leaves;
    });
    if (region != before) add_shapes(world_->shapes_in(region));
  }

  /// Call it with the changes of every commit. Returns the dynamic bodies whose centres are now inside
  /// changed ground; with chains they would fall through it. `World::nearest_empty` finds them a place.
  std::vector<Body> apply(const Changes& changes) {
    for (const RemovedShape& shape : changes.removed) remove(shape);
    add_shapes(changes);
    for (const RemovedShape& shape : changes.removed) {
      const auto tile = tiles_.find(key_of(shape.tile));
      if (tile == tiles_.end() || !tile->second.shapes.empty()) continue;
      physics_.destroy(tile->second.body);
      tiles_.erase(tile);
    }

    std::vector<Body> buried;
    for (const Rect& area : changes.redraw) {
      if (!touches(active_, {floor_divide(area.x), floor_divide(area.y)})) continue;
      const Point corner{static_cast<double>(area.x), static_cast<double>(area.y)};
      for (const Body body : wake_bodies_in({corner, {corner.x + area.width, corner.y + area.height}})) {
        const std::optional<Ground> ground = world_->ground_at(to_pixels(physics_.centre_of(body)));
        const auto is_same = [&](Body other) { return Physics::are_same(body, other); };
        if (ground && ground->solid && std::ranges::none_of(buried, is_same)) buried.push_back(body);
      }
    }
    return buried;
  }

  /// Moves the origin of the whole physics world, every body in it included, to this position in metres.
  /// Floats are too coarse for slow bodies from about 8 km out, so call it as the action moves.
  void shift_origin(Meters new_origin) {
    physics_.shift_origin(new_origin);
    Point& origin = options_.placement.origin;
    origin = {origin.x - new_origin.x, origin.y - new_origin.y};
    // Placed afresh, so that rounding from when a body was far away does not stay with it.
    for (const auto& [key, tile] : tiles_) physics_.place(tile.body, position_of({key.second, key.first}));
  }

  /// Where the world is in the physics world, after any shifts.
  const Placement& placement() const { return options_.placement; }
  Meters to_meters(Point pixels) const { return isohull::to_meters(pixels, scale(), options_.placement); }
  Point to_pixels(Meters meters) const { return isohull::to_pixels(meters, scale(), options_.placement); }

 private:
  using Key = std::pair<std::int32_t, std::int32_t>;

  /// A box in px, which starts empty.
  struct Extent {
    Point top_left{HUGE_VAL, HUGE_VAL};
    Point bottom_right{-HUGE_VAL, -HUGE_VAL};

    Extent& include(std::span<const Vertex> vertices) {
      for (const Vertex vertex : vertices) {
        const Point point = vertex.pixels();
        top_left = {std::min(top_left.x, point.x), std::min(top_left.y, point.y)};
        bottom_right = {std::max(bottom_right.x, point.x), std::max(bottom_right.y, point.y)};
      }
      return *this;
    }
  };

  struct TileBody {
    Body body;
    std::map<ShapeId, typename Physics::Shape> shapes;
  };

  BasicTerrain(Physics physics, const World& world, TerrainOptions options)
      : physics_(physics), world_(&world), options_(std::move(options)) {}

  static Key key_of(TileCoord tile) { return {tile.row, tile.column}; }
  const Options& shape_options() const { return world_->options().shapes; }
  double scale() const { return shape_options().pixels_per_meter; }
  int floor_divide(int pixel) const {
    return pixel / shape_options().tile - (pixel % shape_options().tile < 0 ? 1 : 0);
  }

  Meters position_of(TileCoord tile) const {
    const double size = shape_options().tile;
    return to_meters({tile.column * size, tile.row * size});
  }

  bool touches(Rect region, TileCoord tile) const {
    const auto overlaps = [size = std::int64_t{shape_options().tile}](std::int64_t start, int length,
                                                                      int index) {
      return length > 0 && start < (index + 1) * size && start + length > index * size;
    };
    return overlaps(region.x, region.width, tile.column) && overlaps(region.y, region.height, tile.row);
  }

  void remove(const RemovedShape& shape) {
    const auto tile = tiles_.find(key_of(shape.tile));
    if (tile == tiles_.end()) return;
    if (const auto found = tile->second.shapes.extract(shape.id))
      physics_.remove(tile->second.body, found.mapped());
  }

  void add_shapes(const Changes& changes) {
    if (has(options_.lists, Emit::polygons)) add_each(changes.polygons);
    if (has(options_.lists, Emit::chains)) add_each(changes.chains);
  }

  template <class Shape>
  void add_each(const std::vector<Identified<Shape>>& shapes) {
    for (auto first = shapes.begin(); first != shapes.end();) {
      const TileCoord tile = first->shape.tile;
      const auto last =
          std::find_if(first, shapes.end(), [&](const auto& next) { return next.shape.tile != tile; });
      if (touches(active_, tile)) add_to_tile<Shape>(tile, {first, last});
      first = last;
    }
  }

  /// Box2D wakes what touched a destroyed shape, but nothing for a new one. Mostly no body is near, and one
  /// query for all the shapes shows that.
  template <class Shape>
  void add_to_tile(TileCoord place, std::span<const Identified<Shape>> shapes) {
    Extent all;
    for (const Identified<Shape>& each : shapes) all.include(each.shape.points);
    const auto [low, high] = corners_of(all);
    const bool may_wake = physics_.has_dynamic_body(low, high);

    const auto [entry, is_new] = tiles_.try_emplace(key_of(place));
    TileBody& tile = entry->second;
    if (is_new) tile.body = physics_.create_static(position_of(place));
    for (const auto& [id, shape] : shapes) {
      if (tile.shapes.contains(id)) continue;
      Surface surface;
      if (options_.on_shape) options_.on_shape({id, place, shape.points}, surface);
      tile.shapes[id] =
          physics_.add(tile.body, to_tile_meters(shape, shape_options(), options_.placement.y_axis), surface);
      if (may_wake) wake_bodies_in(Extent().include(shape.points));
    }
  }

  /// The lowest and the highest, in metres.
  std::pair<Meters, Meters> corners_of(const Extent& extent) const {
    const Meters left = to_meters(extent.top_left);
    const Meters right = to_meters(extent.bottom_right);
    return {{left.x, std::min(left.y, right.y)}, {right.x, std::max(left.y, right.y)}};
  }

  std::vector<Body> wake_bodies_in(const Extent& extent) {
    const auto [low, high] = corners_of(extent);
    return physics_.wake_dynamic_bodies(low, high);
  }

  Physics physics_;
  const World* world_;
  TerrainOptions options_;
  Rect active_;
  std::map<Key, TileBody> tiles_;
};

}  // namespace isohull
