#include "geometry/digest.hpp"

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

std::uint64_t digest(const Contour& contour) {
  return mix(mix(mix_values('c', contour.parent, contour.hole), contour.points), contour.hull);
}

}  // namespace

std::uint64_t digest(std::uint64_t seed, std::span<const std::byte> bytes) { return mix(seed, bytes); }

std::uint64_t digest(const Polygon& polygon) {
  const std::uint64_t head = mix_values('p', polygon.tile.column, polygon.tile.row);
  return mix(mix(head, polygon.points), std::span(polygon.edges).first(polygon.points.size()));
}

std::uint64_t digest(const Chain& chain) {
  return mix(mix_values('h', chain.tile.column, chain.tile.row, chain.loop, chain.prev.x, chain.prev.y,
                        chain.next.x, chain.next.y),
             chain.points);
}

std::uint64_t digest_in_order(std::span<const Contour> contours, std::span<const Polygon> polygons,
                              std::span<const Chain> chains) {
  std::uint64_t hash = 0;
  for (const Contour& contour : contours) hash = mix_values(hash, digest(contour));
  for (const Polygon& polygon : polygons) hash = mix_values(hash, digest(polygon));
  for (const Chain& chain : chains) hash = mix_values(hash, digest(chain));
  return hash;
}

std::uint64_t digest_sum(std::span<const Polygon> polygons, std::span<const Chain> chains) {
  std::uint64_t sum = 0;
  for (const Polygon& polygon : polygons) sum += digest(polygon);
  for (const Chain& chain : chains) sum += digest(chain);
  return sum;
}

}  // namespace isohull::detail
