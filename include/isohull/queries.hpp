/// @file
/// Asking where the surface of the ground is. See docs/worlds.md.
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
struct Hit {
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
  /// The polygon behind the surface, if there are polygons. A scene on chains makes those of a tile only
  /// when `World::shapes_in` or `World::geometry` lists them.
  ShapeId polygon = no_shape;
};

namespace detail {
class BakedSurface;
class WorldSurface;
}  // namespace detail

/// The questions that a `World` and a `GeometryIndex` answer about their outline. Positions and distances are
/// in px. They find nothing in tiles that are not committed, and nothing for a NaN or a negative size.
///
/// Every language's queries are made from these functions and their comments. See CONTRIBUTING.md.
class Surface {
 public:
  /// Whether the point is on the solid side of the outline.
  bool is_inside_shapes(Point point) const;
  /// Finds where the segment first passes from empty to solid.
  std::optional<Hit> ray_cast(Point start, Point end) const;
  /// Finds where a moving circle first touches the surface. Ground that it touches at the start stops it only
  /// if it moves closer. If its centre starts in the ground, this is the nearest surface, at fraction 0.
  std::optional<Hit> circle_cast(Point start, Point end, double radius) const;
  /// Finds the nearest place on the outline. The hit's distance is negative inside the ground, so moving by
  /// minus that distance along the normal always leads to the surface.
  std::optional<Hit> nearest_surface(Point point, double max_distance = any_distance) const;
  /// Finds the first floor straight down, towards greater y. From inside the ground, that is a cave's floor.
  std::optional<Hit> ground_below(Point point, double max_distance = any_distance) const;
  /// Whether the circle touches the ground, or lies in it.
  bool overlaps_circle(Point centre, double radius) const;
  /// Whether the box touches the ground, or lies in it. It is turned about its centre by radians, clockwise
  /// in the picture.
  bool overlaps_box(Point centre, Point half_size, double angle = 0) const;

 protected:
  /// It borrows the surface, which the derived class owns.
  explicit Surface(const detail::WorldSurface* world) : world_(world) {}
  /// The same for a bake's.
  explicit Surface(const detail::BakedSurface* baked) : baked_(baked) {}

 private:
  template <class Query>
  auto ask(const Query& query) const;

  const detail::WorldSurface* world_ = nullptr;
  const detail::BakedSurface* baked_ = nullptr;
};

/// The surface of a bake, or of debris in its own px. It copies what it needs, and any number of threads may
/// ask at once. A hit's `shape` and `polygon` are indices into the geometry's lists: `shape` into its chains,
/// or if it has none, its contours.
class GeometryIndex : public Surface {
 public:
  /// Indexes the outlines. Geometry that was baked with neither chains nor contours gives
  /// `ErrorCode::invalid_argument`.
  static Result<GeometryIndex> create(const Geometry& geometry);

 private:
  explicit GeometryIndex(std::shared_ptr<const detail::BakedSurface> surface)
      : Surface(surface.get()), surface_(std::move(surface)) {}

  std::shared_ptr<const detail::BakedSurface> surface_;
};

}  // namespace isohull
