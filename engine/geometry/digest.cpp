#include "geometry/digest.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>  // Or xxHash 0.8.3 includes its templates inside extern "C".
#endif

#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "isohull needs xxHash 0.8 or later, because earlier versions give other hashes."
#endif

#include <array>
#include <bit>

namespace isohull::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "digests and bit planes assume little-endian");

template <class T, std::size_t Extent>
std::uint64_t mix(std::uint64_t seed, std::span<const T, Extent> values) {
  return XXH3_64bits_withSeed(values.data(), values.size_bytes(), seed);
}

template <class... Values>
std::uint64_t mix_values(std::uint64_t seed, Values... values) {
  const std::array words{static_cast<std::uint64_t>(values)...};
  return mix(seed, std::span(words));
}

/// Shapes that are all of material 0 have the digest that they have without materials.
std::uint64_t mix_materials(std::uint64_t seed, std::span<const std::uint8_t> materials) {
  const bool are_all_0 = std::ranges::all_of(materials, [](std::uint8_t material) { return material == 0; });
  return are_all_0 ? seed : mix(seed, materials);
}

std::uint64_t digest(const Contour& contour) {
  const std::uint64_t head = mix_materials(mix_values('c', contour.parent, contour.hole), contour.materials);
  return mix(mix(head, contour.points), contour.hull);
}

}  // namespace

std::uint64_t digest(std::uint64_t seed, std::span<const std::byte> bytes) { return mix(seed, bytes); }

std::uint64_t digest(const Polygon& polygon) {
  const std::uint64_t head =
      mix_materials(mix_values('p', polygon.tile.column, polygon.tile.row), {&polygon.material, 1});
  return mix(mix(head, polygon.points), std::span(polygon.edges).first(polygon.points.size()));
}

std::uint64_t digest(const Chain& chain) {
  const std::uint64_t head = mix_values('h', chain.tile.column, chain.tile.row, chain.loop, chain.prev.x,
                                        chain.prev.y, chain.next.x, chain.next.y);
  return mix(mix_materials(head, chain.materials), chain.points);
}

std::uint64_t digest(const Triangles& triangles) {
  const std::uint64_t head = mix_values('t', triangles.tile.column, triangles.tile.row);
  return mix(mix(head, triangles.points), triangles.indices);
}

std::uint64_t digest_in_order(const GeometryStorage& shapes) {
  std::uint64_t hash = 0;
  for (const Contour& contour : shapes.contours) hash = mix_values(hash, digest(contour));
  for (const Polygon& polygon : shapes.polygons) hash = mix_values(hash, digest(polygon));
  for (const Chain& chain : shapes.chains) hash = mix_values(hash, digest(chain));
  for (const Triangles& triangles : shapes.triangles) hash = mix_values(hash, digest(triangles));
  return hash;
}

std::uint64_t digest_sum(const GeometryStorage& shapes) {
  std::uint64_t sum = 0;
  for (const Polygon& polygon : shapes.polygons) sum += digest(polygon);
  for (const Chain& chain : shapes.chains) sum += digest(chain);
  for (const Triangles& triangles : shapes.triangles) sum += digest(triangles);
  return sum;
}

}  // namespace isohull::detail
