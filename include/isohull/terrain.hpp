// What keeps a physics world in step with a World. Use it as isohull::box2d::Terrain, from a Box2D adapter.
#pragma once

#include <algorithm>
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
      for (const Body body : wake_bodies_near(corner, {corner.x + area.width, corner.y + area.height})) {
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
    for (const auto& [id, shape] : shapes) {
      if (!touches(active_, shape.tile)) continue;
      const auto [entry, is_new] = tiles_.try_emplace(key_of(shape.tile));
      TileBody& tile = entry->second;
      if (is_new) tile.body = physics_.create_static(position_of(shape.tile));
      if (tile.shapes.contains(id)) continue;
      Surface surface;
      if (options_.on_shape) options_.on_shape({id, shape.tile, shape.points}, surface);
      tile.shapes[id] =
          physics_.add(tile.body, to_tile_meters(shape, shape_options(), options_.placement.y_axis), surface);

      // Box2D wakes what touched a destroyed shape, but nothing for a new one.
      const auto [left, right] = std::ranges::minmax(shape.points, {}, &Vertex::x);
      const auto [top, bottom] = std::ranges::minmax(shape.points, {}, &Vertex::y);
      wake_bodies_near(Vertex{left.x, top.y}.pixels(), Vertex{right.x, bottom.y}.pixels());
    }
  }

  std::vector<Body> wake_bodies_near(Point top_left, Point bottom_right) {
    const Meters a = to_meters(top_left);
    const Meters b = to_meters(bottom_right);
    return physics_.wake_dynamic_bodies({a.x, std::min(a.y, b.y)}, {b.x, std::max(a.y, b.y)});
  }

  Physics physics_;
  const World* world_;
  TerrainOptions options_;
  Rect active_;
  std::map<Key, TileBody> tiles_;
};

}  // namespace isohull
