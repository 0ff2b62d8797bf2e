// Gathers the shapes of a map. An edge that two neighbours share is forgotten at once, so memory follows the
// outline and not the number of tiles.
#pragma once

#include <unordered_map>

#include "formats/tile_map/solid_edges.hpp"

namespace isohull::detail {

/// Rings in px. Outer ones have positive area, and holes negative.
using DrawnShape = std::vector<std::vector<Point>>;

/// How far an edge that stands for a curve may lie inside it, in px.
inline constexpr double deepest_chord = 0.25;

DrawnShape drawn_box(double width, double height);
DrawnShape drawn_shape_of(const VertexRings& rings);

/// Where a shape's (0, 0) goes, and what becomes of a step to the right and of one down.
struct Placing {
  Point origin{};
  Point right{1, 0};
  Point down{0, 1};

  Point operator()(Point point) const {
    return {origin.x + point.x * right.x + point.y * down.x, origin.y + point.x * right.y + point.y * down.y};
  }
  /// Both in one: `first`, and then this.
  Placing after(const Placing& first) const {
    const Placing turning{{}, right, down};
    return {(*this)(first.origin), turning(first.right), turning(first.down)};
  }
};

/// These throw if a map cannot reach so far.
Vertex nearest_map_vertex(Point point);
Rect checked_map_area(double x, double y, double width, double height);

class ShapeHeap {
 public:
  /// With a `crop`, whose corner is (0, 0), rings that lie wholly outside it are left out.
  ShapeHeap(std::optional<Rect> crop, std::uint64_t allowance) : crop_(crop), allowance_(allowance) {}

  /// It throws past `max_map_edges` or `max_map_vertices`.
  void add(const DrawnShape& shape, const Placing& placing);
  /// In an order that depends on nothing but the edges.
  SolidEdges edges() const;

 private:
  /// The lesser end comes first.
  using Ends = std::array<std::int32_t, 4>;
  struct HashOfEnds {
    std::size_t operator()(const Ends& ends) const;
  };

  void add_edge(Vertex from, Vertex to);

  std::optional<Rect> crop_;
  std::uint64_t allowance_;
  std::uint64_t vertex_count_ = 0;
  std::vector<Point> placed_;
  std::unordered_map<Ends, int, HashOfEnds> times_;
};

}  // namespace isohull::detail
