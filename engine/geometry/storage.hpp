#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/buffer.hpp"
#include "geometry/nearest_double.hpp"
#include "geometry/predicates.hpp"
#include "geometry/triangle_set.hpp"
#include "isohull/geometry.hpp"

namespace isohull::detail {

/// Counts what was left out, in integers so that the order of adding does not matter.
struct DropCount {
  std::uint64_t shapes = 0;
  Int128 twice_area = 0;

  DropCount& operator+=(const DropCount& other) {
    shapes += other.shapes;
    twice_area += other.twice_area;
    return *this;
  }
  bool operator==(const DropCount&) const = default;
  Dropped in_pixels() const { return {shapes, nearest_double(twice_area) / twice_pixel_area}; }
};

/// The inside of a Geometry.
struct GeometryStorage {
  int width = 0;
  int height = 0;
  Rect area;
  Options options;
  /// The vertices that the shapes point into. Each job fills a block of its own, so nothing is copied.
  std::vector<Buffer<Vertex>> blocks;
  /// The same for materials and for triangles.
  std::vector<Buffer<std::uint8_t>> material_blocks;
  std::vector<TriangleSet> triangle_blocks;
  Buffer<Contour> contours;
  Buffer<Polygon> polygons;
  Buffer<Chain> chains;
  Buffer<Triangles> triangles;
  DropCount dropped;
  std::size_t rings_over_max_points = 0;

  /// Empties it for a new bake, keeping its memory.
  void reset(int new_width, int new_height, const Options& new_options) {
    width = new_width;
    height = new_height;
    area = {0, 0, width, height};
    options = new_options;
    contours.clear();
    polygons.clear();
    chains.clear();
    triangles.clear();
    dropped = {};
    rings_over_max_points = 0;
  }

  /// Lists a set of triangles, and keeps it.
  void add_triangles(TriangleSet set) {
    Triangles* const first = triangles.room(set.entries.size());
    set.write(options.tile, first);
    triangles.end_at(first + set.entries.size());
    triangle_blocks.push_back(std::move(set));
  }

  static DropCount dropped_from(const Geometry& geometry) {
    return geometry.storage_ ? geometry.storage_->dropped : DropCount();
  }
  static std::unique_ptr<GeometryStorage>& of(Geometry& geometry) { return geometry.storage_; }
};

}  // namespace isohull::detail
