#include "formats/tile_map/edge_meetings.hpp"

namespace isohull::detail {
namespace {

/// A search of an `EdgeTree`, whose boxes come a unit larger than they are.
struct AlongAnEdge {
  double bound(const BoxOf<Point>& in_pixels) const {
    const auto units = [](double px) { return static_cast<std::int32_t>(px * units_per_pixel); };
    const Box box{{units(in_pixels.low.x), units(in_pixels.low.y)},
                  {units(in_pixels.high.x), units(in_pixels.high.y)}};
    if (box.high.x < reach.low.x || box.low.x > reach.high.x || box.high.y < reach.low.y ||
        box.low.y > reach.high.y)
      return HUGE_VAL;
    bool has_left = false;
    bool has_right = false;
    for (const Vertex corner : corners_of_box(box)) {
      const std::int64_t side = turn(edge.from, edge.to, corner);
      has_left |= side >= 0;
      has_right |= side <= 0;
    }
    return has_left && has_right ? 0 : HUGE_VAL;
  }
  static bool can_use(double cost) { return cost == 0; }

  SolidEdge edge;
  Box reach;
};

bool straddles(const SolidEdge& edge, const SolidEdge& line) {
  const std::int64_t start = turn(line.from, line.to, edge.from);
  const std::int64_t end = turn(line.from, line.to, edge.to);
  return (start < 0 && end > 0) || (start > 0 && end < 0);
}

Vertex rounded_crossing(const SolidEdge& edge, const SolidEdge& other) {
  const Vertex step = edge.to - edge.from;
  const std::int64_t above = cross(other.from - edge.from, other.to - other.from);
  const std::int64_t below = cross(step, other.to - other.from);
  const auto share_of = [&](std::int32_t length) {
    const Int128 product = Int128{length} * above;
    const bool was_rounded_up = product % below != 0 && (product < 0) != (below < 0);
    return static_cast<std::int32_t>(product / below) - (was_rounded_up ? 1 : 0);
  };
  return edge.from + Vertex{share_of(step.x), share_of(step.y)};
}

}  // namespace

SegmentTree::SegmentTree(const SolidEdges& segments) {
  Outlines paths;
  for (const SolidEdge& segment : segments) {
    paths.points.append(std::array{segment.from, segment.to});
    paths.end_path();
  }
  tree_ = EdgeTree(paths);
}

void SegmentTree::for_each_near(const SolidEdge& edge, const std::function<void(std::size_t)>& visit) const {
  const AlongAnEdge search{edge, bounding_box<Vertex>(std::array{edge.from, edge.to})};
  tree_.search(search, [&](Span segment) { visit(segment.first / 2); });
}

bool has_more_near_pairs(const SolidEdges& edges, std::uint64_t limit) {
  if (std::uint64_t{edges.size()} * edges.size() / 2 <= limit) return false;
  const SegmentTree tree(edges);
  std::uint64_t pairs = 0;
  for (std::size_t index = 0; index < edges.size() && pairs <= limit; ++index)
    tree.for_each_near(edges[index], [&](std::size_t other) { pairs += other > index ? 1 : 0; });
  return pairs > limit;
}

SolidEdges ends_and_crossings(const SolidEdges& edges) {
  const SegmentTree tree(edges);
  std::vector<Vertex> places;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const SolidEdge& edge = edges[index];
    places.insert(places.end(), {edge.from, edge.to});
    tree.for_each_near(edge, [&](std::size_t other) {
      if (other > index && straddles(edge, edges[other]) && straddles(edges[other], edge))
        places.push_back(rounded_crossing(edge, edges[other]));
    });
  }
  std::ranges::sort(places, {}, [](Vertex place) { return std::pair(place.x, place.y); });
  places.erase(std::unique(places.begin(), places.end()), places.end());
  SolidEdges points;
  for (const Vertex place : places) points.push_back({place, place});
  return points;
}

}  // namespace isohull::detail
