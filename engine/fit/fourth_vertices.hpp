// A loop in Box2D needs four vertices, so a triangle gets one more, in the middle of its longest edge.
#pragma once

#include <optional>

#include "geometry/box2d_limits.hpp"
#include "geometry/outlines.hpp"
#include "geometry/vertex_grid.hpp"

namespace isohull::detail {

/// Keeps its memory from one call to the next.
class FourthVertices {
 public:
  /// Gives one to each triangle that has room, and lists them in `chain_only_points`.
  void add(const Box2dLimits& limits, Outlines& outlines, Loop& loop);

 private:
  struct Addition {
    std::uint32_t edge;  ///< The index of the point that it follows.
    Vertex place;
  };

  /// Its first edge is the longest.
  using Triangle = std::array<Vertex, 3>;

  std::optional<Vertex> place_in(const Triangle& triangle, const Outlines& outlines, Loop& loop);
  bool holds_a_vertex(const Triangle& triangle, const Outlines& outlines, Loop& loop);
  template <class T, class ValueOf>
  void insert_into(Buffer<T>& values, const ValueOf& value_of) const;

  const Box2dLimits* limits_ = nullptr;
  Buffer<Addition> additions_;
  /// It is built when it is first needed. In a black-and-white mask it never is.
  VertexGrid grid_;
  bool has_grid_ = false;
};

}  // namespace isohull::detail
