#include "geometry/geometry_builder.hpp"

namespace isohull::detail {
namespace {

Vertex corner_of(Rect place) { return {place.x * units_per_pixel, place.y * units_per_pixel}; }

}  // namespace

GeometryBuilder::GeometryBuilder(Rect area, const Options& options) {
  storage_->reset(area.width, area.height, options);
  storage_->area = area;
}

/// Blocks never grow, so views into them stay valid. They are plain memory, and hold the other lists too.
template <class T>
std::span<T> GeometryBuilder::keep(std::span<const T> values) {
  constexpr std::size_t least_block = 4096;
  static_assert(alignof(T) <= alignof(Vertex));
  const std::size_t needed = (values.size_bytes() + sizeof(Vertex) - 1) / sizeof(Vertex);
  if (needed > room_.size()) {
    Buffer<Vertex>& block = storage_->blocks.emplace_back();
    block.resize(std::max(needed, least_block));
    room_ = block;
  }
  T* const kept = reinterpret_cast<T*>(room_.data());
  room_ = room_.subspan(needed);
  std::uninitialized_copy(values.begin(), values.end(), kept);
  return {kept, values.size()};
}

std::span<const Vertex> GeometryBuilder::keep_moved(std::span<const Vertex> points, Rect place) {
  const std::span<Vertex> kept = keep(points);
  for (Vertex& point : kept) point = point + corner_of(place);
  return kept;
}

void GeometryBuilder::add(Contour contour, Rect place) {
  contour.points = keep_moved(contour.points, place);
  contour.hull = keep_moved(contour.hull, place);
  contour.materials = keep(contour.materials);
  storage_->contours.push_back(contour);
}

void GeometryBuilder::add(Polygon polygon, Rect place) {
  polygon.points = keep_moved(polygon.points, place);
  storage_->polygons.push_back(polygon);
}

void GeometryBuilder::add(Chain chain, Rect place) {
  chain.points = keep_moved(chain.points, place);
  chain.prev = chain.prev + corner_of(place);
  chain.next = chain.next + corner_of(place);
  chain.materials = keep(chain.materials);
  storage_->chains.push_back(chain);
}

void GeometryBuilder::add(Triangles triangles, Rect place) {
  triangles.points = keep_moved(triangles.points, place);
  triangles.positions = keep(triangles.positions);
  triangles.indices = keep(triangles.indices);
  triangles.origin = {triangles.origin.x + place.x, triangles.origin.y + place.y};
  storage_->triangles.push_back(triangles);
}

void GeometryBuilder::add_counts(Geometry& part) {
  storage_->dropped += GeometryStorage::of(part)->dropped;
  storage_->rings_over_max_points += part.rings_over_max_points();
}

Geometry GeometryBuilder::finish() {
  Geometry geometry;
  GeometryStorage::of(geometry) = std::move(storage_);
  return geometry;
}

}  // namespace isohull::detail
