// Cuts a blocky solid into rectangles. A sweep goes down over the level edges, and each rectangle grows for
// as long as the solid keeps its width there. That makes at most one more than there are inward corners.
#pragma once

#include <map>
#include <optional>

#include "convex/mesh.hpp"
#include "convex/pieces.hpp"
#include "convex/seam_strips.hpp"
#include "geometry/box2d_limits.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

/// Scratch memory for one solid at a time.
class RectangleCutter {
 public:
  /// Appends rectangles that cover the mesh's rings exactly, or two triangles for each if `max_vertices` is
  /// 3. A side is surface if any part of it is. Those that `limits` refuse are counted in `dropped`.
  void cut(const Mesh& rings, int max_vertices, const std::optional<Box2dLimits>& limits, TileCoord tile,
           Pieces& out, DropCount& dropped);

 private:
  /// A level edge, or with x and y swapped, an upright one.
  struct Edge {
    std::int32_t line;
    std::int32_t low;
    std::int32_t high;
    EdgeKind kind;
    std::uint8_t material;
  };

  /// One side of a rectangle, and the edges that lie along it.
  struct Side {
    std::span<const Edge> edges;
    std::int32_t low;
    std::int32_t high;

    EdgeKind kind() const;
    void show_surface(LongestEdge& longest) const;
    std::optional<std::int32_t> middle_change(std::int32_t margin) const;
  };

  /// A rectangle whose bottom the sweep has not reached.
  struct Open {
    std::int32_t right;
    std::int32_t top;
  };

  static Side side_along(std::span<const Edge> edges, std::int32_t line, std::int32_t low, std::int32_t high);
  void list_edges(const Mesh& rings);
  void pass_row(std::span<const Edge> row);
  void add_by_material(const Box& box);
  std::optional<std::int32_t> find_cut(const Side& one, const Side& opposite, const Side& start,
                                       const Side& end) const;
  void add_rectangle(const Box& box, const std::array<Side, 4>& sides);
  void add_piece(std::span<const Vertex> points, const Pieces::Piece& piece);

  int max_vertices_ = 0;
  const Box2dLimits* limits_ = nullptr;
  TileCoord tile_;
  Pieces* out_ = nullptr;
  DropCount* dropped_ = nullptr;
  bool has_materials_ = false;

  /// Each is sorted by line, and then along it.
  Buffer<Edge> level_;
  Buffer<Edge> upright_;
  std::map<std::int32_t, Open> open_;  ///< By left side.
  Buffer<std::int32_t> ends_;
  Buffer<Box> boxes_;
  SeamStrips strips_;
};

}  // namespace isohull::detail
