#include "store/shape_codec.hpp"

namespace isohull::detail::store {
namespace {

/// No vertex or ghost is this far from its tile's corner.
constexpr std::int64_t reach = std::int64_t{1} << 24;

Vertex corner_of(const Layout& layout, TileCoord tile) {
  const int side = layout.tile_size() * units_per_pixel;
  return {tile.column * side, tile.row * side};
}

/// Reads each vertex as a step from the one before.
class VertexReader {
 public:
  VertexReader(Reader& bytes, Vertex corner, Buffer<Vertex>& block)
      : bytes_(bytes), corner_(corner), block_(block) {
    block_.room(bytes.left() / 2);  // A vertex takes two bytes or more, so the block never moves.
  }

  Vertex next() {
    x_ += bytes_.signed_varint();
    y_ += bytes_.signed_varint();
    bytes_.expect(std::abs(x_) < reach && std::abs(y_) < reach);
    return corner_ + Vertex{static_cast<std::int32_t>(x_), static_cast<std::int32_t>(y_)};
  }

  std::span<const Vertex> next(std::uint64_t count) {
    const std::size_t first = block_.size();
    while (block_.size() - first < count) block_.push_back(next());
    return block_.view(first, count);
  }

 private:
  Reader& bytes_;
  Vertex corner_;
  Buffer<Vertex>& block_;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
};

}  // namespace

std::string encode_shapes(const Layout& layout, TileCoord tile, const FinishedTile& finished) {
  std::string bytes;
  Vertex latest = corner_of(layout, tile);
  const auto put_points = [&](std::span<const Vertex> points) {
    for (const Vertex point : points) {
      put_signed(bytes, point.x - latest.x);
      put_signed(bytes, point.y - latest.y);
      latest = point;
    }
  };
  const DropCount& dropped = finished.shapes->batch.dropped;
  put_varint(bytes, dropped.shapes);
  put_varint(bytes, static_cast<std::uint64_t>(dropped.twice_area));
  put_varint(bytes, finished.shapes->polygons.size());
  put_varint(bytes, finished.chains.size());
  if (bytes == std::string(4, '\0')) return {};

  for (const auto& [id, polygon] : finished.shapes->polygons) {
    std::uint64_t kinds = 0;
    for (std::size_t edge = 0; edge < polygon.points.size(); ++edge)
      kinds |= static_cast<std::uint64_t>(polygon.edges[edge]) << 2 * edge;
    put_varint(bytes, kinds << 4 | polygon.points.size());
    put_points(polygon.points);
  }
  for (const Chain& chain : finished.chains) {
    put_varint(bytes, chain.points.size() << 1 | (chain.loop ? 1U : 0U));
    put_points({&chain.prev, 1});
    put_points(chain.points);
    put_points({&chain.next, 1});
  }
  return bytes;
}

void decode_shapes(const Layout& layout, TileCoord tile, Reader bytes, GeometryStorage& out) {
  if (bytes.left() == 0) return;
  VertexReader vertices(bytes, corner_of(layout, tile), out.blocks.emplace_back());
  out.dropped.shapes += bytes.varint();
  out.dropped.twice_area += bytes.varint();
  const std::uint64_t polygons = bytes.varint();
  const std::uint64_t chains = bytes.varint();
  for (std::uint64_t i = 0; i < polygons; ++i) {
    const std::uint64_t head = bytes.varint();
    const std::uint64_t size = head & 15;
    bytes.expect(size >= 3 && size <= max_polygon_vertices);
    Polygon polygon{vertices.next(size), {}, tile};
    for (std::size_t edge = 0; edge < size; ++edge) {
      polygon.edges[edge] = static_cast<EdgeKind>(head >> (4 + 2 * edge) & 3);
      bytes.expect(polygon.edges[edge] <= EdgeKind::internal);
    }
    out.polygons.push_back(polygon);
  }
  for (std::uint64_t i = 0; i < chains; ++i) {
    const std::uint64_t head = bytes.varint();
    bytes.expect(head >> 1 >= 2);
    const Vertex prev = vertices.next();
    const std::span<const Vertex> points = vertices.next(head >> 1);
    out.chains.push_back({points, prev, vertices.next(), tile, (head & 1) != 0});
  }
  bytes.expect(bytes.left() == 0);
}

PlainShapes::PlainShapes(const TileWorkshop& workshop, const Layout& layout) : layout_(layout) {
  const int side = 3 * layout.tile_size();
  const Layout small = require(Layout::make({{0, 0, side, side}, layout.options().shapes}));
  TileWindow window(workshop, small, [&](TileCoord) { return Tile(255 - layout.emptiest()); });
  solid_ = encode_shapes(small, {1, 1}, window.finish({1, 1}));
}

}  // namespace isohull::detail::store
