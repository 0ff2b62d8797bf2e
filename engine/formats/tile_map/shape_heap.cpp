#include "formats/tile_map/shape_heap.hpp"

#include <fmt/format.h>

#include <string_view>

#include "geometry/failure.hpp"
#include "isohull/tile_map.hpp"

namespace isohull::detail {
namespace {

void check_map_reach(std::initializer_list<double> lengths) {
  if (std::ranges::all_of(lengths, [](double length) { return std::abs(length) <= max_field_side; })) return;
  fail(ErrorCode::too_large,
       fmt::format("the map is too large: its sides and coordinates may be at most {} px", max_field_side));
}

}  // namespace

DrawnShape drawn_box(double width, double height) {
  return {{{0, 0}, {width, 0}, {width, height}, {0, height}}};
}

DrawnShape drawn_shape_of(const VertexRings& rings) {
  DrawnShape shape;
  for (const VertexRing& ring : rings) {
    std::vector<Point>& points = shape.emplace_back();
    for (const Vertex vertex : ring) points.push_back(vertex.pixels());
  }
  return shape;
}

Vertex nearest_map_vertex(Point point) {
  check_map_reach({point.x, point.y});
  const auto units = [](double px) {
    return static_cast<std::int32_t>(std::floor(px * units_per_pixel + 0.5));
  };
  return {units(point.x), units(point.y)};
}

Rect checked_map_area(double x, double y, double width, double height) {
  check_map_reach({x, y, width, height, x + width, y + height});
  return {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width), static_cast<int>(height)};
}

std::size_t ShapeHeap::HashOfEnds::operator()(const Ends& ends) const {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(ends.data()), sizeof(ends)});
}

void ShapeHeap::add(const DrawnShape& shape, const Placing& placing) {
  const bool is_mirrored = placing.right.x * placing.down.y < placing.right.y * placing.down.x;
  for (const std::vector<Point>& ring : shape) {
    vertex_count_ += ring.size();
    if (vertex_count_ > max_map_vertices * allowance_) {
      fail(ErrorCode::too_large,
           fmt::format("the shapes that it places have over {} vertices together, which "
                       "is the limit; --max-pixels raises it",
                       max_map_vertices * allowance_));
    }
    placed_.clear();
    for (const Point point : ring) placed_.push_back(placing(point));
    const auto [low, high] = bounding_box<Point>(placed_);
    if (crop_ && (high.x <= 0 || high.y <= 0 || low.x >= crop_->width || low.y >= crop_->height)) continue;
    if (is_mirrored) std::ranges::reverse(placed_);
    Vertex from = nearest_map_vertex(placed_.back());
    for (const Point point : placed_) {
      const Vertex to = nearest_map_vertex(point);
      add_edge(std::exchange(from, to), to);
    }
    check_edge_count(times_.size(), allowance_);
  }
}

void ShapeHeap::add_edge(Vertex from, Vertex to) {
  if (from == to) return;
  const Ends forwards{from.x, from.y, to.x, to.y};
  const Ends backwards{to.x, to.y, from.x, from.y};
  const auto entry = times_.try_emplace(std::min(forwards, backwards)).first;
  entry->second += forwards < backwards ? 1 : -1;
  if (entry->second == 0) times_.erase(entry);
}

SolidEdges ShapeHeap::edges() const {
  std::vector<std::pair<Ends, int>> sorted(times_.begin(), times_.end());
  std::ranges::sort(sorted);
  SolidEdges edges;
  for (const auto& [ends, times] : sorted) {
    SolidEdge edge{{ends[0], ends[1]}, {ends[2], ends[3]}, std::abs(times)};
    if (times < 0) std::swap(edge.from, edge.to);
    edges.push_back(edge);
  }
  return edges;
}

}  // namespace isohull::detail
