// The solid part of one tile as closed rings: its fragments, joined along its seams.
#pragma once

#include "convex/mesh.hpp"
#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {

class TileSolid {
 public:
  /// `tile` runs through the centres of the tile's outermost samples, which beyond the field's edge are
  /// empty. `is_corner_solid` is about any of its corners, and matters only if there are no fragments.
  void build(const Outlines& outlines, const Box& tile, bool is_corner_solid, Mesh& mesh);

 private:
  struct Entry {
    std::int64_t position;
    Span fragment;
    bool is_used;
  };

  Buffer<Entry> entries_;
};

}  // namespace isohull::detail
