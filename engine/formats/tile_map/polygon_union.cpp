// The one file that includes Boost.Polygon, which is slow to compile.
#include "formats/tile_map/edge_meetings.hpp"

// This copy of the library has a function replaced, so the linker must not mix it with a program's own.
#define polygon isohull_polygon  // NOLINT(readability-identifier-naming)
#include <boost/polygon/polygon.hpp>
#undef polygon

namespace isohull::detail {
namespace {

namespace clipping = boost::isohull_polygon;
using ClipPoint = clipping::point_data<int>;

Vertex from_clip_point(const ClipPoint& point) { return {point.x(), point.y()}; }

using NumberedEdges = std::vector<std::pair<std::pair<ClipPoint, ClipPoint>, int>>;

/// The library counts an upright edge the other way round.
int direction_sign(Vertex from, Vertex to) { return from.x == to.x ? -1 : 1; }

}  // namespace
}  // namespace isohull::detail

/// Lists the points at which each edge is cut. The library's own version rounds in long double, whose
/// precision differs between machines, and takes quadratic time on many long edges.
template <>
template <>
inline void boost::isohull_polygon::line_intersection<int>::validate_scan_divide_and_conquer(
    std::vector<std::set<Point>>& intersection_points, isohull::detail::NumberedEdges::iterator begin,
    isohull::detail::NumberedEdges::iterator end) {
  using namespace isohull::detail;
  SolidEdges edges;
  for (auto each = begin; each != end; ++each)
    edges.push_back({from_clip_point(each->first.first), from_clip_point(each->first.second)});
  const SolidEdges places = ends_and_crossings(edges);
  const SegmentTree tree(places);
  for (const SolidEdge& edge : edges) {
    const half_edge& line = begin->first;
    std::set<Point>& cuts = intersection_points[static_cast<std::size_t>(begin->second)];
    ++begin;
    tree.for_each_near(edge, [&](std::size_t index) {
      const Point place(places[index].from.x, places[index].from.y);
      if (intersects_grid(place, line)) cuts.insert(place);
    });
  }
}

namespace isohull::detail {

SolidEdges outline_of_union(const SolidEdges& edges) {
  clipping::polygon_set_data<int> solid;
  solid.reserve(edges.size());
  for (const auto& [from, to, times] : edges) {
    if (from != to)
      solid.insert_clean(
          {{ClipPoint(from.x, from.y), ClipPoint(to.x, to.y)}, times * direction_sign(from, to)});
  }
  if (solid.begin() == solid.end()) return {};
  clipping::polygon_set_data<int> merged;
  const clipping::polygon_set_data<int> nothing;
  constexpr int either = 0;
  clipping::arbitrary_boolean_op<int>().execute(merged, solid.begin(), solid.end(), nothing.begin(),
                                                nothing.end(), either);
  SolidEdges outline;
  for (const auto& [ends, count] : merged) {
    SolidEdge edge{from_clip_point(ends.first), from_clip_point(ends.second)};
    if (count * direction_sign(edge.from, edge.to) < 0) std::swap(edge.from, edge.to);
    outline.push_back(edge);
  }
  return outline;
}

}  // namespace isohull::detail
