// Makes one Geometry out of copies of the shapes of others, each moved by whole pixels.
#pragma once

#include "geometry/storage.hpp"

namespace isohull::detail {

class GeometryBuilder {
 public:
  /// `options` are as `Geometry::options` gives them.
  GeometryBuilder(Rect area, const Options& options);

  /// The corner of `place` is where the shape's (0, 0) goes. With `per_tile` it must be the corner of a tile.
  /// A contour's parent is taken as it is.
  void add(Contour contour, Rect place);
  void add(Polygon polygon, Rect place);
  void add(Chain chain, Rect place);
  void add(Triangles triangles, Rect place);
  /// Adds what the bake counted besides its shapes.
  void add_counts(const Geometry& part);
  /// Adds all its shapes and its counts.
  void add_all(const Geometry& part, Rect place);

  /// Call it once.
  Geometry finish();

 private:
  template <class T>
  std::span<T> keep(std::span<const T> values);
  TileCoord moved(TileCoord tile, Rect place) const;
  std::span<const Vertex> keep_moved(std::span<const Vertex> points, Rect place);

  std::unique_ptr<GeometryStorage> storage_ = std::make_unique<GeometryStorage>();
  /// The unused part of the latest block.
  std::span<Vertex> room_;
};

/// A geometry of `area`, in which the (0, 0) of `shapes` lies at the corner of `place`.
Geometry moved_copy(const Geometry& shapes, Rect place, Rect area);

}  // namespace isohull::detail
