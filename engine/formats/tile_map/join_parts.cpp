#include "formats/tile_map/join_parts.hpp"

#include <unordered_map>

namespace isohull::detail {
namespace {

/// Appends the contour of each shape, as its index plus `first`. Shapes do not name their contour, but they
/// have its vertices. One that has none, because fitting moved them all, goes with the shape before it.
template <class Shape>
void find_contours(std::span<const Shape> shapes, std::span<const Contour> contours, std::size_t first,
                   std::vector<std::size_t>& out) {
  if (shapes.empty()) return;
  constexpr bool goes_with_outer_ring = !std::is_same_v<Shape, Chain>;
  std::unordered_map<std::uint64_t, std::size_t>
      contour_at;  // Where rings touch, a vertex goes with the first.
  for (std::size_t index = 0; index < contours.size(); ++index) {
    const Contour& contour = contours[index];
    const std::size_t owner =
        goes_with_outer_ring && contour.hole ? static_cast<std::size_t>(contour.parent) : index;
    for (const Vertex point : contour.points) contour_at.emplace(scan_key(point), owner);
  }
  std::size_t latest = 0;
  for (const Shape& shape : shapes) {
    for (const Vertex point : shape.points) {
      if (const auto found = contour_at.find(scan_key(point)); found != contour_at.end())
        latest = std::max(latest, found->second);
    }
    out.push_back(first + latest);
  }
}

/// Sorts the values by their keys, and returns the index that each has afterwards. Equal keys keep their
/// order.
template <class T>
std::vector<std::size_t> sort_by_keys(Buffer<T>& values, const std::vector<std::uint64_t>& keys) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order(values.size());
  for (std::size_t index = 0; index < order.size(); ++index) order[index] = {keys[index], index};
  std::ranges::sort(order);
  std::vector<std::size_t> new_indices(order.size());
  Buffer<T> sorted;
  sorted.room(values.size());
  for (const auto& [key, index] : order) {
    new_indices[index] = sorted.size();
    sorted.push_back(values[index]);
  }
  values.swap(sorted);
  return new_indices;
}

}  // namespace

void PartJoiner::add(const Geometry& part, Rect place) {
  gathered_.add_all(part, place);
  find_contours(part.polygons(), part.contours(), contour_count_, polygon_contours_);
  find_contours(part.chains(), part.contours(), contour_count_, chain_contours_);
  find_contours(part.triangles(), part.contours(), contour_count_, triangle_contours_);
  contour_count_ += part.contours().size();
}

Geometry PartJoiner::finish() {
  Geometry joined = gathered_.finish();
  GeometryStorage& lists = *GeometryStorage::of(joined);
  Vertex corner{lists.area.x * units_per_pixel, lists.area.y * units_per_pixel};
  for (const Contour& contour : lists.contours)  // Grown shapes may reach past the area.
    corner = {std::min(corner.x, contour.points[0].x), std::min(corner.y, contour.points[0].y)};
  std::vector<std::uint64_t> keys;
  for (const Contour& contour : lists.contours) keys.push_back(scan_key(contour.points[0] - corner));
  const std::vector<std::size_t> rank = sort_by_keys(lists.contours, keys);
  for (Contour& contour : lists.contours) {
    if (contour.parent != Contour::no_parent)
      contour.parent = static_cast<std::int32_t>(rank[static_cast<std::size_t>(contour.parent)]);
  }
  const auto sort_by_contour = [&](auto& shapes, const std::vector<std::size_t>& contours) {
    keys.clear();
    for (const std::size_t contour : contours) keys.push_back(rank[contour]);
    sort_by_keys(shapes, keys);
  };
  sort_by_contour(lists.polygons, polygon_contours_);
  sort_by_contour(lists.chains, chain_contours_);
  sort_by_contour(lists.triangles, triangle_contours_);
  if (!has(lists.options.emit, Emit::contours)) lists.contours.clear();
  return joined;
}

}  // namespace isohull::detail
