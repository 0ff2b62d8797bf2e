/// @file
/// Asking where the surface of the ground is. See docs/queries.md.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// A digest of the shape, its tile and its ghosts, and so the same for every player.
using ShapeId = std::uint64_t;

/// The id that stands for no shape.
inline constexpr ShapeId no_shape = ~ShapeId{0};
/// As a `max_distance`, it sets no limit.
inline constexpr double any_distance = std::numeric_limits<double>::infinity();

/// A place on the surface that a query has found, in px.
struct RayHit {
  Point point;          ///< On the surface.
  Point normal;         ///< Unit, out of the solid.
  double fraction = 0;  ///< Of the way from a cast's start to its end. Other queries leave it 0.
  /// In px: how far a cast got, or how far the surface is from the point that was asked about.
  double distance = 0;
  /// That of the edge with `Options::with_materials`. Without, a world takes it from the samples behind.
  std::uint8_t material = 0;
  TileCoord tile{};
  /// The chain that was hit, or if there are no chains, the polygon.
  ShapeId shape = no_shape;
  /// The polygon behind the surface, if there are polygons.
  ShapeId polygon = no_shape;
};

/// Every query gives the same members.
using SurfaceHit = RayHit;

namespace detail {
class BakedSurface;
}

/// Answers a `World`'s queries about a bake, or about debris in its own px. It copies what it needs, and any
/// number of threads may ask at once. A hit's `shape` and `polygon` are indices into the geometry's lists:
/// `shape` into its chains, or if it has none, its contours. Positions and distances are in px.
class GeometryIndex {
 public:
  /// Indexes the outlines. Geometry that was baked with neither chains nor contours gives
  /// `ErrorCode::invalid_argument`.
  static Result<GeometryIndex> create(const Geometry& geometry);

  /// Whether the point is on the solid side of the outline.
  bool is_inside_shapes(Point point) const;
  /// Where the segment first enters the solid, as in `World::ray_cast`.
  std::optional<RayHit> ray_cast(Point from, Point to) const;
  /// Where a moving circle first touches the surface, as in `World::circle_cast`.
  std::optional<RayHit> circle_cast(Point from, Point to, double radius) const;
  /// The nearest place on the surface, as in `World::nearest_surface`.
  std::optional<SurfaceHit> nearest_surface(Point point, double max_distance = any_distance) const;
  /// The first floor straight down, as in `World::ground_below`.
  std::optional<SurfaceHit> ground_below(Point point, double max_distance = any_distance) const;
  /// Whether the circle touches the ground, or lies in it.
  bool overlaps_circle(Point centre, double radius) const;
  /// The same for a box, turned about its centre by radians, clockwise in the picture.
  bool overlaps_box(Point centre, Point half_size, double angle = 0) const;

 private:
  GeometryIndex() = default;
  std::shared_ptr<const detail::BakedSurface> surface_;
};

}  // namespace isohull
