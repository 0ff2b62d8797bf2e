#include "convex/pieces.hpp"

#include "geometry/predicates.hpp"

namespace isohull::detail {

bool has_surface(const Polygon& polygon) {
  const auto edges = std::span(polygon.edges).first(polygon.points.size());
  return std::ranges::find(edges, EdgeKind::surface) != edges.end();
}

std::uint8_t material_under(std::span<const Vertex> polygon, const MaterialView& materials, Vertex offset) {
  // The triangles of a fan, each weighted by its area. No term is negative, so division rounds down.
  Int128 x = 0;
  Int128 y = 0;
  Int128 weight = 0;
  const Vertex a = polygon[0] - offset;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const Vertex b = polygon[i - 1] - offset;
    const Vertex c = polygon[i] - offset;
    const Int128 area = turn(a, b, c);
    x += area * (std::int64_t{a.x} + b.x + c.x);
    y += area * (std::int64_t{a.y} + b.y + c.y);
    weight += area * 3 * units_per_pixel;
  }
  return materials.at(static_cast<std::ptrdiff_t>(x / weight), static_cast<std::ptrdiff_t>(y / weight));
}

void label_inner_pieces(const MaterialView& materials, Pieces& pieces, std::size_t first) {
  const Vertex* points = pieces.points.end();
  for (std::size_t index = pieces.pieces.size(); index > first; --index) {
    Pieces::Piece& piece = pieces.pieces[index - 1];
    points -= piece.size;
    const Polygon polygon = piece.with(points);
    if (!has_surface(polygon)) piece.material = material_under(polygon.points, materials);
  }
}

}  // namespace isohull::detail
