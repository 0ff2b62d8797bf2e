#include "formats/write/simple_features.hpp"

#include <algorithm>
#include <unordered_map>

#include "points/boundary.hpp"

namespace isohull::detail {
namespace {

bool share_a_vertex(std::span<const std::span<const Vertex>> rings) {
  std::vector<std::uint64_t> keys;
  for (const std::span<const Vertex> ring : rings)
    std::ranges::transform(ring, std::back_inserter(keys), scan_key);
  std::ranges::sort(keys);
  return std::ranges::adjacent_find(keys) != keys.end();
}

/// Each time that the walk comes back to a vertex, what it went round is a ring.
void add_simple_rings(std::span<const Point> walk, SimplePolygon& polygon) {
  std::vector<Vertex> open;
  std::unordered_map<std::uint64_t, std::size_t> places;
  for (std::size_t index = 0; index <= walk.size(); ++index) {
    const auto [x, y] = walk[index % walk.size()];
    const Vertex vertex{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
    if (const auto [place, is_new] = places.try_emplace(scan_key(vertex), open.size()); !is_new) {
      const std::span<const Vertex> ring = std::span(open).subspan(place->second);
      polygon.emplace_back(ring.begin(), ring.end());
      if (twice_area(ring) > 0) std::swap(polygon.front(), polygon.back());
      for (const Vertex passed : ring.subspan(1)) places.erase(scan_key(passed));
      open.resize(place->second);
    }
    open.push_back(vertex);
  }
}

}  // namespace

std::vector<SimplePolygon> parted_where_rings_touch(std::span<const std::span<const Vertex>> rings) {
  if (!share_a_vertex(rings)) return {};
  std::vector<FreeEdge> edges;
  for (const std::span<const Vertex> ring : rings) {
    std::vector<Point> points;
    for (const Vertex vertex : ring) points.push_back({1.0 * vertex.x, 1.0 * vertex.y});
    append_edges(points, true, edges);
  }
  std::vector<SimplePolygon> polygons;
  for (const Boundary::Walk& walk : find_boundary(edges, SolidSide::left).walks) {
    polygons.resize(std::max(polygons.size(), walk.part + 1));
    add_simple_rings(walk.points, polygons[walk.part]);
  }
  return polygons;
}

}  // namespace isohull::detail
