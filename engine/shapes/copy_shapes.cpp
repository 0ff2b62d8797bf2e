#include "shapes/copy_shapes.hpp"

namespace isohull::detail {
namespace {

/// Copies what one view of each shape shows into `block`, and points the views there.
template <class Shape, class T>
void move_views(std::span<Shape> shapes, std::span<const T> Shape::*view, Buffer<T>& block) {
  for (const Shape& shape : shapes) block.append(shape.*view);
  const T* first = block.data();
  for (Shape& shape : shapes) {
    shape.*view = {first, (shape.*view).size()};
    first += (shape.*view).size();
  }
}

template <class Shape>
std::span<Shape> append_shapes(const std::vector<Identified<Shape>>& listed, Buffer<Shape>& out) {
  for (const Identified<Shape>& each : listed) out.push_back(each.shape);
  return std::span(out).last(listed.size());
}

}  // namespace

void copy_shapes(const Changes& changes, GeometryStorage& out) {
  move_views(append_shapes(changes.polygons, out.polygons), &Polygon::points, out.blocks.emplace_back());
  const std::span<Chain> chains = append_shapes(changes.chains, out.chains);
  move_views(chains, &Chain::points, out.blocks.emplace_back());
  move_views(chains, &Chain::materials, out.material_blocks.emplace_back());
  TriangleSet triangles;
  for (const Identified<Triangles>& each : changes.triangles) triangles.append(each.shape);
  out.add_triangles(std::move(triangles));
}

}  // namespace isohull::detail
