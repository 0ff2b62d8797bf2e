#include "debris/piece_sums.hpp"

#include "debris/tile_lookup.hpp"
#include "geometry/digest.hpp"
#include "geometry/nearest_double.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// Of the whole numbers from 0 up to, and not with, `end`.
std::int64_t sum_below(std::int64_t end) { return end * (end - 1) / 2; }
std::int64_t sum_of_squares_below(std::int64_t end) { return sum_below(end) * (2 * end - 1) / 3; }

}  // namespace

void SampleSums::add_run(std::int64_t begin, std::int64_t end, std::int64_t row) {
  const std::int64_t length = end - begin;
  count += length;
  x += sum_below(end) - sum_below(begin);
  y += length * row;
  squares += sum_of_squares_below(end) - sum_of_squares_below(begin) + length * row * row;
}

SampleSums& SampleSums::operator+=(const SampleSums& other) {
  count += other.count;
  x += other.x;
  y += other.y;
  squares += other.squares;
  return *this;
}

Mass SampleSums::mass() const {
  assert(count > 0);
  const auto area = static_cast<double>(count);
  const Int128 spread = Int128{squares} * count - Int128{x} * x - Int128{y} * y;
  return {{static_cast<double>(x) / area + 0.5, static_cast<double>(y) / area + 0.5},
          area,
          nearest_double(spread) / area + area * inertia_of_square};
}

void PolygonSums::add(std::span<const Vertex> polygon) {
  for (std::size_t index = 2; index < polygon.size(); ++index) {
    const std::array corners{polygon[0], polygon[index - 1], polygon[index]};
    const Int128 weight = turn(corners[0], corners[1], corners[2]);
    std::int64_t all_x = 0;
    std::int64_t all_y = 0;
    std::int64_t all_squares = 0;
    for (const Vertex corner : corners) {
      all_x += corner.x;
      all_y += corner.y;
      all_squares += std::int64_t{corner.x} * corner.x + std::int64_t{corner.y} * corner.y;
    }
    twice_area += weight;
    x += weight * all_x;
    y += weight * all_y;
    squares += weight * (all_squares + all_x * all_x + all_y * all_y);
  }
}

PolygonSums& PolygonSums::operator+=(const PolygonSums& other) {
  twice_area += other.twice_area;
  x += other.x;
  y += other.y;
  squares += other.squares;
  return *this;
}

Mass PolygonSums::mass() const {
  assert(twice_area > 0);
  const double divisor = 3.0 * units_per_pixel * nearest_double(twice_area);
  const Point centroid{nearest_double(x) / divisor, nearest_double(y) / divisor};
  const double area = nearest_double(twice_area) / twice_pixel_area;
  const double about_origin =
      nearest_double(squares) / twice_pixel_area / (12.0 * units_per_pixel * units_per_pixel);
  return {centroid, area, about_origin - area * (centroid.x * centroid.x + centroid.y * centroid.y)};
}

std::uint64_t bytes_of_planes(const Tile& content) {
  const TileData* data = TileData::of(content);
  if (data == nullptr) return 0;
  const TilePlanes& planes = data->planes;
  return planes.samples.size() * (1 + bytes_of_layers(planes.layers.bits())) + planes.materials.size();
}

SampleSums& PieceSums::sums_of(std::uint8_t material) {
  auto place =
      std::ranges::partition_point(materials, [=](const auto& each) { return each.first < material; });
  if (place == materials.end() || place->first != material) place = materials.insert(place, {material, {}});
  return place->second;
}

void PieceSums::add_tile(const Tile& content, const TileParts& parts, Range square) {
  for (const TileParts::Part& part : parts.parts)
    bounds = bounds | moved(part.bounds, square.left, square.top);
  const TileData* data = TileData::of(content);
  const bool has_one_material = data == nullptr || data->planes.materials.empty();
  for (const TileParts::Run& run : parts.runs) {
    for (std::int64_t begin = run.begin, end = 0; begin < run.end; begin = end) {
      const std::uint8_t material = content.material(static_cast<int>(begin), run.y);
      end = run.end;
      if (!has_one_material) {
        end = begin + static_cast<std::int64_t>(
                          repeat_length(&data->planes.materials[data->planes.index(begin, run.y)], material,
                                        static_cast<std::size_t>(run.end - begin)));
      }
      sums_of(material).add_run(square.left + begin, square.left + end, square.top + run.y);
    }
  }
  const std::array place{square.left, square.top};
  digest += detail::digest(TileData::digest_of(content), std::as_bytes(std::span(place)));
  bytes += bytes_of_planes(content);
  layers |= TileData::layers_of(content).bits();
}

PieceSums& PieceSums::operator+=(const PieceSums& other) {
  bounds = bounds | other.bounds;
  for (const auto& [material, sums] : other.materials) sums_of(material) += sums;
  polygons += other.polygons;
  digest += other.digest;
  bytes += other.bytes;
  layers |= other.layers;
  return *this;
}

SampleSums PieceSums::of_all_samples() const {
  SampleSums all;
  for (const auto& [material, sums] : materials) all += sums;
  return all;
}

}  // namespace isohull::detail
