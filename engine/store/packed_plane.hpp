// Packs a tile's samples or materials in under half of what zstd makes of them, and in less time. It spends
// nothing where the ground is even, and along an outline a few bits for how far each value is from a guess.
// This code defines the bytes of format version 4, so its guesses must never change.
#pragma once

#include <optional>

#include "store/bytes.hpp"

namespace isohull::detail::store {

enum class PlaneKind : std::uint8_t { samples, materials };

/// Gives more than one byte, and at most half as many as the plane has. Nothing if it needs more than that.
std::optional<std::string> pack_plane(PlaneKind kind, std::span<const std::uint8_t> values, std::size_t side);
std::vector<std::uint8_t> unpack_plane(PlaneKind kind, Reader packed, std::size_t side);

}  // namespace isohull::detail::store
