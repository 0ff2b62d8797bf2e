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
    return block_.view(first, block_.size() - first);
  }

 private:
  Reader& bytes_;
  Vertex corner_;
  Buffer<Vertex>& block_;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
};

/// Writes each vertex as a step from the one before.
class VertexWriter {
 public:
  VertexWriter(std::string& bytes, Vertex corner) : bytes_(bytes), latest_(corner) {}

  void put(std::span<const Vertex> points) {
    for (const Vertex point : points) {
      put_signed(bytes_, point.x - latest_.x);
      put_signed(bytes_, point.y - latest_.y);
      latest_ = point;
    }
  }

 private:
  std::string& bytes_;
  Vertex latest_;
};

void encode_triangles(const Triangles& triangles, VertexWriter& vertices, std::string& bytes) {
  put_varint(bytes, triangles.points.size());
  put_varint(bytes, triangles.indices.size() / 3);
  vertices.put(triangles.points);
  for (const std::uint32_t index : triangles.indices) put_varint(bytes, index);
}

void decode_triangles(TileCoord tile, Vertex corner, VertexReader& vertices, Reader& bytes,
                      GeometryStorage& out) {
  const std::uint64_t points = bytes.varint();
  const std::uint64_t triangles = bytes.varint();
  bytes.expect(points <= bytes.left() && triangles <= bytes.left() && (points == 0) == (triangles == 0));
  if (points == 0) return;
  TriangleSet set;
  while (set.points.size() < points) set.add_point(vertices.next(), corner);
  while (set.indices.size() < 3 * triangles) {
    const std::uint64_t index = bytes.varint();
    bytes.expect(index < points);
    set.indices.push_back(static_cast<std::uint32_t>(index));
  }
  set.entries.push_back(
      {static_cast<std::uint32_t>(points), static_cast<std::uint32_t>(3 * triangles), tile});
  out.add_triangles(std::move(set));
}

/// Those of the polygons come last, which `PlainShapes` relies on.
void encode_materials(const FinishedTile& finished, std::string& bytes) {
  for (const Chain& chain : finished.chains) bytes += as_text(chain.materials);
  for (const auto& [id, polygon] : finished.shapes->polygons()) bytes += static_cast<char>(polygon.material);
}

void decode_materials(std::span<Chain> chains, std::span<Polygon> polygons, Reader& bytes,
                      Buffer<std::uint8_t>& block) {
  block.room(bytes.left());  // So that it never moves.
  for (Chain& chain : chains) {
    const std::size_t first = block.size();
    for (const char material : bytes.take(chain.points.size() - (chain.loop ? 0 : 1)))
      block.push_back(static_cast<std::uint8_t>(material));
    chain.materials = block.view(first, block.size() - first);
  }
  for (Polygon& polygon : polygons) polygon.material = static_cast<std::uint8_t>(bytes.take(1)[0]);
}

}  // namespace

std::string encode_shapes(const Layout& layout, TileCoord tile, const FinishedTile& finished) {
  const Options& options = layout.options().shapes;
  const TileShapes& shapes = *finished.shapes;
  const DropCount dropped = shapes.dropped();
  if (dropped == DropCount() && shapes.polygons().empty() && finished.chains.empty() &&
      shapes.triangles.empty())
    return {};

  std::string bytes;
  VertexWriter vertices(bytes, corner_of(layout, tile));
  put_varint(bytes, dropped.shapes);
  put_varint(bytes, static_cast<std::uint64_t>(dropped.twice_area));
  put_varint(bytes, shapes.polygons().size());
  put_varint(bytes, finished.chains.size());
  for (const auto& [id, polygon] : shapes.polygons()) {
    std::uint64_t kinds = 0;
    for (std::size_t edge = 0; edge < polygon.points.size(); ++edge)
      kinds |= static_cast<std::uint64_t>(polygon.edges[edge]) << 2 * edge;
    put_varint(bytes, kinds << 4 | polygon.points.size());
    vertices.put(polygon.points);
  }
  for (const Chain& chain : finished.chains) {
    put_varint(bytes, chain.points.size() << 1 | (chain.loop ? 1U : 0U));
    vertices.put({&chain.prev, 1});
    vertices.put(chain.points);
    vertices.put({&chain.next, 1});
  }
  if (has(options.emit, Emit::triangles))
    encode_triangles(shapes.triangles.empty() ? Triangles() : shapes.triangles[0].shape, vertices, bytes);
  if (options.with_materials) encode_materials(finished, bytes);
  return bytes;
}

void decode_shapes(const Layout& layout, TileCoord tile, Reader bytes, GeometryStorage& out) {
  if (bytes.left() == 0) return;
  VertexReader vertices(bytes, corner_of(layout, tile), out.blocks.emplace_back());
  out.dropped.shapes += bytes.varint();
  out.dropped.twice_area += bytes.varint();
  const std::size_t polygons = bytes.count(SIZE_MAX);
  const std::size_t chains = bytes.count(SIZE_MAX);
  for (std::size_t i = 0; i < polygons; ++i) {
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
  for (std::size_t i = 0; i < chains; ++i) {
    const std::uint64_t head = bytes.varint();
    bytes.expect(head >> 1 >= 2);
    const Vertex prev = vertices.next();
    const std::span<const Vertex> points = vertices.next(head >> 1);
    out.chains.push_back({points, prev, vertices.next(), tile, (head & 1) != 0});
  }
  const Options& options = layout.options().shapes;
  if (has(options.emit, Emit::triangles))
    decode_triangles(tile, corner_of(layout, tile), vertices, bytes, out);
  if (options.with_materials) {
    decode_materials(std::span(out.chains).last(chains), std::span(out.polygons).last(polygons), bytes,
                     out.material_blocks.emplace_back());
  }
  bytes.expect(bytes.left() == 0);
}

PlainShapes::PlainShapes(const TileWorkshop& workshop, const Layout& layout) : layout_(layout) {
  const int side = 3 * layout.tile_size();
  const Layout small = require(Layout::make({{0, 0, side, side}, layout.options().shapes}));
  TileWindow window(workshop, small, [&](TileCoord) { return Tile(255 - layout.emptiest()); });
  const FinishedTile solid = window.finish({1, 1});
  solid_.assign(layout.options().shapes.with_materials ? UINT8_MAX + 1 : 1,
                encode_shapes(small, {1, 1}, solid));
  for (std::size_t material = 1; material < solid_.size(); ++material)
    std::fill_n(solid_[material].rbegin(), solid.shapes->polygons().size(), static_cast<char>(material));
}

}  // namespace isohull::detail::store
