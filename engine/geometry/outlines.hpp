#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "geometry/buffer.hpp"
#include "isohull/point.hpp"

namespace isohull::detail {

inline constexpr std::int32_t half_pixel = units_per_pixel / 2;

/// Where a column or row of samples lies, in vertex units. Seams run there.
constexpr std::int32_t sample_centre(std::int32_t sample) { return sample * units_per_pixel + half_pixel; }

/// Exactly one coordinate of a traced point is.
constexpr bool is_sample_centre(std::int32_t coordinate) {
  return (coordinate & (units_per_pixel - 1)) == half_pixel;
}

/// Rounds down, negative coordinates too.
constexpr std::int32_t pixel_holding(std::int32_t coordinate) {
  return coordinate >> std::countr_zero(unsigned{units_per_pixel});
}

/// Points `first` to `last` of an array, both included.
struct Span {
  std::uint32_t first;
  std::uint32_t last;

  std::uint32_t edges() const { return last - first; }
};

/// Polylines in one flat array, with solid on their left. A ring repeats its first point as its last; an
/// open fragment has different ends.
struct Outlines {
  Buffer<Vertex> points;
  Buffer<Span> paths;
  /// For traced outlines. Unless this is set, each point lies on one cell with the next.
  bool has_long_edges = false;
  /// For fitted outlines: in order, the points that were added to triangles because a loop needs four.
  Buffer<std::uint32_t> chain_only_points;
  /// Empty, or by point, the material of the edge that leaves it.
  Buffer<std::uint8_t> materials;

  bool has_materials() const { return !materials.empty(); }
  std::uint8_t material_at(std::uint32_t point) const { return has_materials() ? materials[point] : 0; }
  /// One for each edge, or none.
  std::span<const std::uint8_t> materials_along(Span span) const {
    return has_materials() ? materials.view(span.first, span.edges()) : std::span<const std::uint8_t>();
  }
  bool is_ring(Span path) const { return points[path.first] == points[path.last]; }
  std::span<const Vertex> view(Span path) const { return points.view(path.first, path.edges() + 1); }

  /// Calls `visit(index)` for each point whose material differs from that of the point before it.
  template <class Visit>
  void for_each_change(Span path, const Visit& visit) const {
    constexpr std::uint32_t block = 8;  // Changes are rare, so it compares this many at a time.
    const std::uint8_t* const labels = materials.data();
    for (std::uint32_t first = path.first; first < path.last; first += block) {
      const std::uint32_t count = std::min(block, path.last - first);
      if (count == block && std::memcmp(labels + first, labels + first + 1, block) == 0) continue;
      for (std::uint32_t index = first + 1; index <= first + count; ++index) {
        if (labels[index] != labels[index - 1]) visit(index);
      }
    }
  }

  /// Turns a ring so that it starts with another of its points, and then closes it.
  void start_ring_at(Span ring, std::uint32_t start) {
    const auto turn = [&](auto& values) {
      std::rotate(&values[ring.first], &values[start], &values[ring.last]);
      values[ring.last] = values[ring.first];
    };
    turn(points);
    if (has_materials()) turn(materials);
  }

  /// Makes a path of the points added since the previous path.
  void end_path() {
    const std::uint32_t first = paths.empty() ? 0 : paths.back().last + 1;
    paths.push_back({first, static_cast<std::uint32_t>(points.size() - 1)});
  }
  void append(const Outlines& other) {
    const auto first = static_cast<std::uint32_t>(points.size());
    points.append(other.points);
    materials.append(other.materials);
    for (const Span path : other.paths) paths.push_back({first + path.first, first + path.last});
    for (const std::uint32_t index : other.chain_only_points) chain_only_points.push_back(first + index);
  }
  void clear() {
    points.clear();
    paths.clear();
    has_long_edges = false;
    chain_only_points.clear();
    materials.clear();
  }
};

}  // namespace isohull::detail
