// World files and messages are compressed with Godot's own zstd.
#include <algorithm>

#include "isohull/host_zstd.hpp"
#include "value.hpp"

namespace isohull {
namespace {

constexpr int compression_zstd = 2;  // A constant of FileAccess.

}  // namespace

std::vector<std::byte> host_zstd_compress(std::span<const std::byte> content, int /*level*/) {
  const godot::Value frame = godot::Value(content).call("compress", compression_zstd);
  const std::span<const std::byte> bytes = frame.bytes();
  return {bytes.begin(), bytes.end()};
}

bool host_zstd_decompress(std::span<const std::byte> frame, std::span<std::byte> content) {
  const godot::Value unpacked = godot::Value(frame).call("decompress", content.size(), compression_zstd);
  if (unpacked.bytes().size() != content.size()) return false;
  std::ranges::copy(unpacked.bytes(), content.begin());
  return true;
}

}  // namespace isohull
