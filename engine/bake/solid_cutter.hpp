// Picks the way in which a solid is cut into convex pieces, for whole solids and for tiles alike.
#pragma once

#include "bake/shape_batch.hpp"
#include "convex/decompose.hpp"
#include "convex/rectangles.hpp"

namespace isohull::detail {

/// Scratch memory for one solid at a time.
class SolidCutter {
 public:
  /// An empty mesh, to be filled with the rings of the solid.
  Mesh& start() { return decomposer_.start(); }

  void cut(const Request& request, TileCoord tile, ShapeBatch& out, Loop& loop) {
    const int max_vertices = request.options.max_vertices;
    const std::size_t first = out.pieces.pieces.size();
    if (request.has_whole_pixels()) {
      rectangles_.cut(decomposer_.mesh(), max_vertices, request.limits, tile, out.pieces, out.dropped);
    } else {
      const CutRules rules{request.kernels, static_cast<std::uint32_t>(max_vertices), request.limits, tile};
      decomposer_.decompose(rules, {out.pieces, out.dropped}, loop);
    }
    if (request.options.with_materials) label_inner_pieces(request.materials, out.pieces, first);
  }

 private:
  Decomposer decomposer_;
  RectangleCutter rectangles_;
};

}  // namespace isohull::detail
