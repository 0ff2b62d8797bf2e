#include "bake/shape_batch.hpp"

#include "geometry/pool.hpp"

namespace isohull::detail {

void ShapeBatch::reset(const Request& request) {
  pieces.clear();
  chains.reset(request.limits, request.options.max_chain_vertices, request.options.tile);
  triangles.clear();
  dropped = {};
}

void ShapeBatch::write(const ChainSet::Neighbours& neighbours, GeometryStorage& out) const {
  const Vertex* points = pieces.points.data();
  Polygon* polygon = out.polygons.data() + first_polygon;
  for (const Pieces::Piece& piece : pieces.pieces) {
    new (polygon++) Polygon(piece.with(points));
    points += piece.size;
  }
  chains.write(neighbours, out.chains.data() + first_chain);
  triangles.write(out.options.tile, out.triangles.data() + first_triangles);
}

void lay_out(std::span<ShapeBatch> batches, GeometryStorage& out) {
  std::size_t polygons = 0;
  std::size_t chains = 0;
  std::size_t triangles = 0;
  for (ShapeBatch& batch : batches) {
    batch.first_polygon = std::exchange(polygons, polygons + batch.pieces.pieces.size());
    batch.first_chain = std::exchange(chains, chains + batch.chains.size());
    batch.first_triangles = std::exchange(triangles, triangles + batch.triangles.entries.size());
    out.dropped += batch.dropped;
  }
  out.polygons.resize(polygons);
  out.chains.resize(chains);
  out.triangles.resize(triangles);
}

void hand_over(std::span<ShapeBatch> batches, std::size_t first_block, GeometryStorage& out) {
  const auto blocks = first_of(out.blocks, first_block + 2 * batches.size()).subspan(first_block);
  const auto material_blocks =
      first_of(out.material_blocks, first_block + batches.size()).subspan(first_block);
  const auto triangle_blocks = first_of(out.triangle_blocks, batches.size());
  for (std::size_t index = 0; index < batches.size(); ++index) {
    blocks[2 * index].swap(batches[index].pieces.points);
    blocks[2 * index + 1].swap(batches[index].chains.points());
    material_blocks[index].swap(batches[index].chains.materials());
    std::swap(triangle_blocks[index], batches[index].triangles);
  }
}

}  // namespace isohull::detail
