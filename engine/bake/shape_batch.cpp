#include "bake/shape_batch.hpp"

namespace isohull::detail {

void ShapeBatch::reset(const Request& request) {
  pieces.clear();
  chains.reset(request.limits, request.options.max_chain_vertices, request.options.tile);
  dropped = {};
}

void ShapeBatch::write(const ChainSet::Neighbours& neighbours, GeometryStorage& out) const {
  const Vertex* points = pieces.points.data();
  Polygon* polygon = out.polygons.data() + first_polygon;
  for (const Pieces::Piece& piece : pieces.pieces) {
    *polygon++ = {{points, piece.size}, piece.edges, piece.tile};
    points += piece.size;
  }
  chains.write(neighbours, out.chains.data() + first_chain);
}

void lay_out(std::span<ShapeBatch> batches, GeometryStorage& out) {
  std::size_t polygons = 0;
  std::size_t chains = 0;
  for (ShapeBatch& batch : batches) {
    batch.first_polygon = std::exchange(polygons, polygons + batch.pieces.pieces.size());
    batch.first_chain = std::exchange(chains, chains + batch.chains.size());
    out.dropped += batch.dropped;
  }
  out.polygons.resize(polygons);
  out.chains.resize(chains);
}

void hand_over(std::span<ShapeBatch> batches, std::size_t first_block, GeometryStorage& out) {
  out.blocks.resize(std::max(out.blocks.size(), first_block + 2 * batches.size()));
  for (ShapeBatch& batch : batches) {
    out.blocks[first_block++].swap(batch.pieces.points);
    out.blocks[first_block++].swap(batch.chains.points());
  }
}

}  // namespace isohull::detail
