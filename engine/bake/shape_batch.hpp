// The polygons, chains and triangles that jobs make, and their way into the result.
#pragma once

#include <span>

#include "bake/request.hpp"
#include "convex/pieces.hpp"
#include "fit/chains.hpp"

namespace isohull::detail {

/// One job's output.
struct ShapeBatch {
  Pieces pieces;
  ChainSet chains;
  TriangleSet triangles;
  DropCount dropped;
  std::size_t first_polygon = 0;
  std::size_t first_chain = 0;
  std::size_t first_triangles = 0;

  void reset(const Request& request);
  /// Fills in this batch's part of the lists that `lay_out` sized. All batches may do so at the same time.
  void write(const ChainSet::Neighbours& neighbours, GeometryStorage& out) const;
};

/// Gives each batch its part of the result's lists, in order.
void lay_out(std::span<ShapeBatch> batches, GeometryStorage& out);

/// Moves what the written shapes point into to the result. Vertices and materials go to its blocks from
/// `first_block` on.
void hand_over(std::span<ShapeBatch> batches, std::size_t first_block, GeometryStorage& out);

}  // namespace isohull::detail
