#pragma once

#include <optional>

#include "convex/pieces.hpp"
#include "geometry/box2d_limits.hpp"
#include "geometry/corners.hpp"
#include "geometry/storage.hpp"
#include "simd/kernels.hpp"

namespace isohull::detail {

/// What the pieces of a solid must be like.
struct CutRules {
  const Kernels& kernels;
  std::uint32_t max_vertices = max_polygon_vertices;
  /// With these, only pieces that Box2D accepts are made.
  std::optional<Box2dLimits> limits{};
  TileCoord tile{};

  /// How far a diagonal should stay from other vertices. Without limits, it only keeps slivers away.
  double clearance() const { return limits ? limits->shortest_edge() : units_per_pixel / 16.0; }
  /// A diagonal must be longer than this.
  double shortest() const { return limits ? limits->shortest_gap() : 0; }
  /// The fastest that are exact for vertices in that box.
  const Kernels& kernels_within(const Box& box) const {
    return std::max(box.high.x - box.low.x, box.high.y - box.low.y) <= widest_for_diagonals ? kernels
                                                                                            : scalar_kernels;
  }
  /// Whether a piece cannot have that corner.
  bool needs_cut(const Corner& corner) const {
    // With the sign kept, one comparison finds hollow corners and flat ones.
    const auto area = static_cast<double>(turn(corner.before, corner.at, corner.after));
    const double height = limits ? limits->shortest_edge() : 0;
    return area * std::abs(area) <=
           height * height * static_cast<double>(squared_distance(corner.before, corner.after));
  }
};

/// Where pieces go, and the count of what they leave out.
struct CutResult {
  /// How much there is at one moment.
  struct Mark {
    std::size_t points;
    std::size_t pieces;
    DropCount dropped;
  };

  Pieces& pieces;
  DropCount& dropped;

  Mark mark() const { return {pieces.points.size(), pieces.pieces.size(), dropped}; }
  void go_back_to(const Mark& earlier) const {
    pieces.points.resize(earlier.points);
    pieces.pieces.resize(earlier.pieces);
    dropped = earlier.dropped;
  }
};

}  // namespace isohull::detail
