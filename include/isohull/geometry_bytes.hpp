/// @file
/// A geometry as bytes, for a cache or another process. It is part of `isohull::store`.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// All that the geometry holds, uncompressed. The bytes are the same on every machine.
Result<std::vector<std::byte>> encode_geometry(const Geometry& geometry);

/// The geometry that was encoded. Damaged bytes give `ErrorCode::corrupt`, and those that need a newer
/// release `ErrorCode::unsupported`. The shapes themselves are not checked, so take them only from a source
/// that you trust.
Result<Geometry> decode_geometry(std::span<const std::byte> bytes);

}  // namespace isohull
