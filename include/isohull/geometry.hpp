/// @file
/// The result of a bake.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "isohull/options.hpp"
#include "isohull/point.hpp"

namespace isohull {

/// A closed outline. Outer rings have positive shoelace area and holes negative.
struct Contour {
  /// The `parent` of a contour that no other encloses.
  static constexpr std::int32_t no_parent = -1;

  /// Starts at the smallest (y, x) vertex and does not repeat it.
  std::span<const Vertex> points;
  /// The convex hull, from its rightmost vertex. Empty for holes, and unless hulls were asked for.
  std::span<const Vertex> hull;
  /// The index of the contour that directly encloses this one.
  std::int32_t parent = no_parent;
  bool hole = false;
  /// With `Options::with_materials`, the material behind the edge from each point to the next. Else empty.
  std::span<const std::uint8_t> materials{};
};

/// Names a tile. Tile (0, 0) starts at the origin, and rows count downwards.
struct TileCoord {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend bool operator==(const TileCoord&, const TileCoord&) = default;
};

/// What lies beyond an edge of a polygon.
enum class EdgeKind : std::uint8_t {
  surface,   ///< Part of the outline.
  seam,      ///< On a tile seam, with solid beyond it.
  internal,  ///< A cut through the solid.
};

/// The most vertices that Box2D allows a polygon.
inline constexpr int max_polygon_vertices = 8;

/// A strictly convex piece of the solid, with positive area.
struct Polygon {
  std::span<const Vertex> points;
  /// `edges[i]` describes the edge from point i to the next.
  std::array<EdgeKind, max_polygon_vertices> edges{};
  /// The tile that it lies in; (0, 0) in a whole bake.
  TileCoord tile;
  /// With `Options::with_materials`, that of its surface edges, or if it has none, of the sample under it.
  std::uint8_t material = 0;
};

/// A stretch of outline, in the same direction as its contour.
struct Chain {
  /// A loop does not repeat its first point.
  std::span<const Vertex> points;
  /// Ghost vertices: where the outline comes from and goes on to. For a loop, its last and first points.
  Vertex prev{};
  Vertex next{};
  /// The tile that it lies in; (0, 0) in a whole bake.
  TileCoord tile;
  bool loop = false;
  /// With `Options::with_materials`, the material behind each edge: one for each point of a loop, and one
  /// fewer for an open chain. Else empty.
  std::span<const std::uint8_t> materials{};
};

/// The solid of one outer ring or one tile, for drawing. Its outline is that of the contours or chains before
/// they are fitted to Box2D. Neighbouring tiles have the same vertices along their seam.
struct Triangles {
  std::span<const Vertex> points;
  /// A vertex buffer of the same points: x and y by turns, in px from `origin`.
  std::span<const float> positions;
  /// An index buffer: three points for each triangle, in the order that gives it positive area.
  std::span<const std::uint32_t> indices;
  /// The corner of its tile, in px. Floats are exact near it. It is (0, 0) in a whole bake.
  Point origin;
  /// The tile that it lies in; (0, 0) in a whole bake.
  TileCoord tile;
};

/// What `min_area` and fitting to Box2D left out.
struct Dropped {
  std::uint64_t shapes = 0;
  double area = 0;  ///< px²
};

namespace detail {
struct GeometryStorage;
}

/// Owns the shapes of one bake. Views stay valid when it is moved, until it is destroyed or baked into again.
/// Any number of threads may read it at once. A list that the bake was not asked for is empty.
class Geometry {
 public:
  /// It has no shapes until `Engine::bake` fills it.
  Geometry();
  Geometry(Geometry&& other) noexcept;
  Geometry& operator=(Geometry&& other) noexcept;
  ~Geometry();

  /// The width of the field, in px.
  int width() const;
  /// The height of the field, in px.
  int height() const;
  /// The part of the field or world that the shapes were asked for: for a bake, all of it.
  Rect area() const;
  /// The options of the bake, with `level` and `emit` filled in.
  const Options& options() const;

  /// Sorted by their first vertex, y then x.
  std::span<const Contour> contours() const;
  /// In the order of their outer contours, or of their tiles, row by row.
  std::span<const Polygon> polygons() const;
  /// In the order of their contours, or of their tiles, row by row.
  std::span<const Chain> chains() const;
  /// In the order of their outer contours, or of their tiles, row by row.
  std::span<const Triangles> triangles() const;
  /// What `Options::min_area` and fitting to Box2D left out.
  Dropped dropped() const;
  /// How many rings have more vertices than `Options::max_points`, because fewer would break the topology.
  std::size_t rings_over_max_points() const;

  /// A digest of the shapes alone, the same on every machine. Each call computes it afresh.
  std::uint64_t hash() const;

 private:
  friend struct detail::GeometryStorage;
  std::unique_ptr<detail::GeometryStorage> storage_;
};

}  // namespace isohull
