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
  constexpr std::size_t block_growth = 64;
  static_assert(alignof(T) <= alignof(Vertex));
  const std::size_t needed = (values.size_bytes() + sizeof(Vertex) - 1) / sizeof(Vertex);
  if (needed > room_.size()) {
    Buffer<Vertex>& block = storage_->blocks.emplace_back();
    block.resize(std::max(needed, block_growth * storage_->blocks.size()));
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

TileCoord GeometryBuilder::moved(TileCoord tile, Rect place) const {
  const Options& options = storage_->options;
  if (!options.per_tile) return tile;
  assert(place.x % options.tile == 0 && place.y % options.tile == 0);
  return {tile.column + place.x / options.tile, tile.row + place.y / options.tile};
}

void GeometryBuilder::add(Contour contour, Rect place) {
  contour.points = keep_moved(contour.points, place);
  contour.hull = keep_moved(contour.hull, place);
  contour.materials = keep(contour.materials);
  storage_->contours.push_back(contour);
}

void GeometryBuilder::add(Polygon polygon, Rect place) {
  polygon.points = keep_moved(polygon.points, place);
  polygon.tile = moved(polygon.tile, place);
  storage_->polygons.push_back(polygon);
}

void GeometryBuilder::add(Chain chain, Rect place) {
  chain.points = keep_moved(chain.points, place);
  chain.prev = chain.prev + corner_of(place);
  chain.next = chain.next + corner_of(place);
  chain.materials = keep(chain.materials);
  chain.tile = moved(chain.tile, place);
  storage_->chains.push_back(chain);
}

void GeometryBuilder::add(Triangles triangles, Rect place) {
  triangles.points = keep_moved(triangles.points, place);
  triangles.indices = keep(triangles.indices);
  triangles.tile = moved(triangles.tile, place);
  const double side = storage_->options.tile;
  triangles.origin = {triangles.tile.column * side, triangles.tile.row * side};
  const std::span<float> positions = keep(triangles.positions);
  for (std::size_t index = 0; index < triangles.points.size(); ++index) {
    const Point point = triangles.points[index].pixels();
    positions[2 * index] = static_cast<float>(point.x - triangles.origin.x);
    positions[2 * index + 1] = static_cast<float>(point.y - triangles.origin.y);
  }
  triangles.positions = positions;
  storage_->triangles.push_back(triangles);
}

void GeometryBuilder::add_counts(const Geometry& part) {
  storage_->dropped += GeometryStorage::dropped_from(part);
  storage_->rings_over_max_points += part.rings_over_max_points();
}

void GeometryBuilder::add_all(const Geometry& part, Rect place) {
  const auto contours_before = static_cast<std::int32_t>(storage_->contours.size());
  for (Contour contour : part.contours()) {
    if (contour.parent != Contour::no_parent) contour.parent += contours_before;
    add(contour, place);
  }
  for (const Polygon& polygon : part.polygons()) add(polygon, place);
  for (const Chain& chain : part.chains()) add(chain, place);
  for (const Triangles& triangles : part.triangles()) add(triangles, place);
  add_counts(part);
}

Geometry GeometryBuilder::finish() {
  Geometry geometry;
  GeometryStorage::of(geometry) = std::move(storage_);
  return geometry;
}

Geometry moved_copy(const Geometry& shapes, Rect place, Rect area) {
  GeometryBuilder builder(area, shapes.options());
  builder.add_all(shapes, place);
  return builder.finish();
}

}  // namespace isohull::detail
