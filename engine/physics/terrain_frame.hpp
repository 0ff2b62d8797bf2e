// Where a World lies in a physics world, and which parts of it are active there.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "fit/extent.hpp"
#include "fit/units.hpp"
#include "isohull/physics_backend.hpp"
#include "isohull/world.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {

struct Filter {
  std::uint64_t category_bits = ~std::uint64_t{0};
  std::uint64_t mask_bits = ~std::uint64_t{0};

  bool meets(const Filter& other) const {
    return (category_bits & other.mask_bits) != 0 && (mask_bits & other.category_bits) != 0;
  }
};

/// Leaves the first mention of each body, so that the order does not depend on handles.
inline void drop_repeats(std::vector<BodyHandle>& bodies) {
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  if (bodies.size() < 2) return;
  std::set<BodyHandle> seen;
  std::size_t kept = 0;
  for (const BodyHandle body : bodies) {
    if (seen.insert(body).second) bodies[kept++] = body;
  }
  bodies.resize(kept);
}

struct TerrainFrame {
  PhysicsBackend& physics;
  WorldRef world;
  Placement placement;
  double units_per_meter = 1;
  /// Sorted, so that the order in which a game lists them does not reach the physics.
  std::vector<Rect> active{};
  /// The bits of all the terrain's shapes so far, once it has had any.
  std::optional<Filter> filter{};
  /// In px: how far the ground in the physics world may be from the world's shapes.
  double slack = 0;

  const Options& options() const { return world->options().shapes; }
  double pixels_per_unit() const { return options().pixels_per_meter / units_per_meter; }
  Point to_units(Point pixels) const { return to_physics(pixels, pixels_per_unit(), placement); }
  Point to_pixels(Point units) const { return from_physics(units, pixels_per_unit(), placement); }
  /// The same for a distance or a velocity, which the origin does not affect.
  Point vector_to_units(Point pixels) const {
    return to_physics(pixels, pixels_per_unit(), {placement.y_axis});
  }
  Point vector_to_pixels(Point units) const {
    return from_physics(units, pixels_per_unit(), {placement.y_axis});
  }

  /// The bodies of every kind there. The list may repeat one.
  std::vector<BodyHandle> all_bodies_in(const Extent& extent) const {
    const Point left = to_units(extent.top_left);
    const Point right = to_units(extent.bottom_right);
    return physics.bodies_in({{left.x, std::min(left.y, right.y)}, {right.x, std::max(left.y, right.y)}});
  }
  /// The dynamic ones, each once.
  std::vector<BodyHandle> bodies_in(const Extent& extent) const {
    std::vector<BodyHandle> bodies = all_bodies_in(extent);
    drop_repeats(bodies);
    std::erase_if(bodies,
                  [this](BodyHandle body) { return physics.state_of(body).kind != BodyKind::dynamic; });
    return bodies;
  }
  Extent extent_of(BodyHandle body) const {
    const PhysicsBox box = physics.box_of(body);
    return Extent().include(to_pixels(box.low)).include(to_pixels(box.high));
  }

  /// An extent in the px of another terrain of this physics world.
  Extent from(const TerrainFrame& other, const Extent& extent) const {
    return Extent()
        .include(to_pixels(other.to_units(extent.top_left)))
        .include(to_pixels(other.to_units(extent.bottom_right)));
  }

  /// The world's samples that the extent touches.
  Rect area_in(const Extent& extent) const {
    const auto [low, high] = extent.within(Extent::of(world->options().bounds));
    const double left = std::floor(low.x);
    const double top = std::floor(low.y);
    const double right = std::ceil(high.x);
    const double bottom = std::ceil(high.y);
    if (!(left < right && top < bottom)) return {};
    return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
            static_cast<int>(bottom - top)};
  }
  /// The world's tiles that it touches.
  Range tiles_in(const Extent& extent) const {
    const auto [left, top, right, bottom] = tile_span(area_in(extent));
    return {left, top, right, bottom};
  }

  std::int64_t tile_of(std::int64_t pixel) const {
    const int size = options().tile;
    return pixel / size - (pixel % size < 0 ? 1 : 0);
  }
  TileCoord tile_at(int x, int y) const {
    return {static_cast<std::int32_t>(tile_of(x)), static_cast<std::int32_t>(tile_of(y))};
  }
  /// The first column and row that the area touches, and those after the last.
  std::array<std::int64_t, 4> tile_span(Rect area) const {
    if (area.width <= 0 || area.height <= 0) return {};
    return {tile_of(area.x), tile_of(area.y), tile_of(std::int64_t{area.x} + area.width - 1) + 1,
            tile_of(std::int64_t{area.y} + area.height - 1) + 1};
  }
  Rect square_of(TileCoord tile) const {
    const int size = options().tile;
    return {tile.column * size, tile.row * size, size, size};
  }
  Point position_of(TileCoord tile) const { return to_units(Extent::of(square_of(tile)).top_left); }

  bool touches(Rect region, TileCoord tile) const {
    const auto [left, top, right, bottom] = tile_span(region);
    return tile.column >= left && tile.column < right && tile.row >= top && tile.row < bottom;
  }
  bool is_active(TileCoord tile) const {
    return std::ranges::any_of(active, [&](Rect region) { return touches(region, tile); });
  }
  /// Whether all the tiles from `first` to `last` are. They may lie in several regions.
  bool are_active(TileCoord first, TileCoord last) const {
    const auto has_all = [&](Rect region) { return touches(region, first) && touches(region, last); };
    if (std::ranges::any_of(active, has_all)) return true;
    for (std::int32_t row = first.row; row <= last.row; ++row) {
      for (std::int32_t column = first.column; column <= last.column; ++column) {
        if (!is_active({column, row})) return false;
      }
    }
    return true;
  }

  /// In px: how near to a body ground must be, to carry it.
  double contact_margin() const {
    constexpr double past_tile_pixels = 1;  // A tile's shapes end half a pixel inside the next.
    constexpr double skin_meters = 0.05;
    return past_tile_pixels + skin_meters * options().pixels_per_meter;
  }

  /// Whether the physics world has all the ground that there is in the extent. Outside the world there is
  /// none.
  bool has_ground_for(const Extent& extent) const {
    const Rect area = area_in(extent);
    if (area.width == 0) return true;
    return are_active(tile_at(area.x, area.y), tile_at(area.x + area.width - 1, area.y + area.height - 1)) &&
           world->is_committed(area);
  }
};

}  // namespace isohull::detail
