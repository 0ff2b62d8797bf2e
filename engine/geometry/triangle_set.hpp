#pragma once

#include "geometry/buffer.hpp"
#include "isohull/geometry.hpp"

namespace isohull::detail {

/// The buffers of several `Triangles`, one after another.
struct TriangleSet {
  struct Entry {
    std::uint32_t point_count;
    std::uint32_t index_count;
    TileCoord tile;
  };

  Buffer<Vertex> points;
  Buffer<float> positions;
  Buffer<std::uint32_t> indices;
  Buffer<Entry> entries;

  void clear() {
    points.clear();
    positions.clear();
    indices.clear();
    entries.clear();
  }

  /// `origin` is the corner of the point's tile, in the same coordinates.
  void add_point(Vertex point, Vertex origin) {
    constexpr float pixels_per_unit = 1.0F / units_per_pixel;
    points.push_back(point);
    positions.push_back(static_cast<float>(point.x - origin.x) * pixels_per_unit);
    positions.push_back(static_cast<float>(point.y - origin.y) * pixels_per_unit);
  }

  void append(const Triangles& triangles) {
    points.append(triangles.points);
    positions.append(triangles.positions);
    indices.append(triangles.indices);
    entries.push_back({static_cast<std::uint32_t>(triangles.points.size()),
                       static_cast<std::uint32_t>(triangles.indices.size()), triangles.tile});
  }

  /// Writes a view of each entry.
  void write(int tile_size, Triangles* out) const {
    std::size_t first_point = 0;
    std::size_t first_index = 0;
    for (const auto& [point_count, index_count, tile] : entries) {
      *out++ = {
          .points = points.view(first_point, point_count),
          .positions = positions.view(2 * first_point, 2 * std::size_t{point_count}),
          .indices = indices.view(first_index, index_count),
          .origin = {static_cast<double>(tile.column) * tile_size, static_cast<double>(tile.row) * tile_size},
          .tile = tile};
      first_point += point_count;
      first_index += index_count;
    }
  }
};

}  // namespace isohull::detail
