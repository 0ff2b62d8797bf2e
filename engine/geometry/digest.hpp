// Hashes of geometry. docs/guarantees.md promises that they are the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "geometry/storage.hpp"

namespace isohull::detail {

std::uint64_t digest(std::uint64_t seed, std::span<const std::byte> bytes);

/// A digest of the shape's points, its tile and everything else that it holds.
std::uint64_t digest(const Polygon& polygon);
std::uint64_t digest(const Chain& chain);
std::uint64_t digest(const Triangles& triangles);

/// Depends on the order of the shapes.
std::uint64_t digest_in_order(const GeometryStorage& shapes);

/// The sum of the shapes' digests, so that tiles can be added and taken away in any order.
std::uint64_t digest_sum(const GeometryStorage& shapes);

}  // namespace isohull::detail
