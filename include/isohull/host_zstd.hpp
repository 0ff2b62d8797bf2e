/// @file
/// For a program that has zstd already, such as a game engine. Build with `ISOHULL_HOST_ZSTD` on and
/// `ISOHULL_IO` off, and define these two functions. isohull::store then needs no library. Any number of
/// threads may call them at once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace isohull {

/// Gives one zstd frame that states the size of its content. `level` is only a hint. If it gives no bytes,
/// the content is stored as it is, which every reader accepts.
std::vector<std::byte> host_zstd_compress(std::span<const std::byte> content, int level);

/// Unpacks one zstd frame, which may be damaged, and returns whether that filled `content` exactly.
bool host_zstd_decompress(std::span<const std::byte> frame, std::span<std::byte> content);

}  // namespace isohull
