#pragma once

#include <cstdint>
#include <span>

#include "geometry/buffer.hpp"
#include "isohull/point.hpp"

namespace isohull::detail {

/// Where a column or row of samples lies, in vertex units. Seams run there.
constexpr std::int32_t sample_centre(std::int32_t sample) {
  return sample * units_per_pixel + units_per_pixel / 2;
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

  bool is_ring(Span path) const { return points[path.first] == points[path.last]; }
  std::span<const Vertex> view(Span path) const { return points.view(path.first, path.edges() + 1); }

  /// Makes a path of the points added since the previous path.
  void end_path() {
    const std::uint32_t first = paths.empty() ? 0 : paths.back().last + 1;
    paths.push_back({first, static_cast<std::uint32_t>(points.size() - 1)});
  }
  void append(const Outlines& other) {
    const auto first = static_cast<std::uint32_t>(points.size());
    points.append(other.points);
    for (const Span path : other.paths) paths.push_back({first + path.first, first + path.last});
    for (const std::uint32_t index : other.chain_only_points) chain_only_points.push_back(first + index);
  }
  void clear() {
    points.clear();
    paths.clear();
    has_long_edges = false;
    chain_only_points.clear();
  }
};

}  // namespace isohull::detail
