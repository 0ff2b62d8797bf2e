// The solid part of one tile as closed rings: its fragments, joined along its seams.
#pragma once

#include "convex/mesh.hpp"
#include "geometry/box2d_limits.hpp"
#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

class TileSolid {
 public:
  /// `tile` runs through the centres of the tile's outermost samples, which beyond the field's edge are
  /// empty. `is_corner_solid` is about any of its corners, and matters only if there are no fragments.
  /// With `limits`, it trims the slivers at the tile's corners that Box2D would refuse, and returns those.
  DropCount build(const Outlines& outlines, const Box& tile, bool is_corner_solid, Mesh& mesh,
                  const std::optional<Box2dLimits>& limits = {});

 private:
  struct Entry {
    std::int64_t position;
    Span fragment;
    bool is_used;
  };

  /// With the edge that leaves it.
  struct RingVertex {
    Vertex point;
    EdgeKind kind;
    std::uint8_t material;
    bool is_corner = false;  ///< Of the tile.
  };

  std::size_t previous(std::size_t index) const { return (index > 0 ? index : ring_.size()) - 1; }
  std::size_t following(std::size_t index) const { return index + 1 < ring_.size() ? index + 1 : 0; }
  bool trim_vertex(std::size_t index, const Outlines& outlines, DropCount& dropped);
  void trim_beside(Vertex corner, const Outlines& outlines, const Box2dLimits& limits, DropCount& dropped);

  Buffer<Entry> entries_;
  std::vector<RingVertex> ring_;
};

}  // namespace isohull::detail
