// The module's zstd. The whole library would add a third to the download, so src/zstd.ts unpacks frames, and
// this file writes only the two plainest kinds of block in RFC 8878. Ground is mostly runs of one sample.
#include <algorithm>
#include <cstdint>

#include "isohull/host_zstd.hpp"
#include "linkage.hpp"

ISOHULL_IMPORT(unpack) bool js_unpack(const void* frame, std::size_t frame_size, void* out, std::size_t size);

namespace isohull {
namespace {

constexpr std::size_t zstd_magic = 0xFD2F'B528;
/// One segment, whose size follows in four bytes.
constexpr std::size_t zstd_descriptor = 0xA0;
constexpr std::size_t longest_block = 128 << 10;
/// A run takes four bytes, and the block that it interrupts three more.
constexpr std::size_t shortest_run = 8;

enum class ZstdBlock : std::uint8_t { raw, run };

void put_little_endian(std::vector<std::byte>& frame, std::size_t number, int bytes) {
  for (int index = 0; index < bytes; ++index) frame.push_back(static_cast<std::byte>(number >> (8 * index)));
}

std::size_t length_of_run(std::span<const std::byte> bytes) {
  const auto end = std::ranges::find_if(bytes, [&](std::byte byte) { return byte != bytes.front(); });
  return static_cast<std::size_t>(end - bytes.begin());
}

std::size_t length_before_run(std::span<const std::byte> bytes) {
  std::size_t length = 0;
  while (length < bytes.size()) {
    const std::size_t run = length_of_run(bytes.subspan(length));
    if (run >= shortest_run) break;
    length += run;
  }
  return length;
}

}  // namespace

std::vector<std::byte> host_zstd_compress(std::span<const std::byte> content, int) {
  std::vector<std::byte> frame;
  put_little_endian(frame, zstd_magic, 4);
  put_little_endian(frame, zstd_descriptor, 1);
  put_little_endian(frame, content.size(), 4);
  while (!content.empty()) {
    const std::span next = content.first(std::min(content.size(), longest_block));
    const std::size_t raw_length = length_before_run(next);
    const ZstdBlock kind = raw_length > 0 ? ZstdBlock::raw : ZstdBlock::run;
    const std::size_t length = kind == ZstdBlock::raw ? raw_length : length_of_run(next);
    const std::size_t is_last = length == content.size() ? 1 : 0;
    put_little_endian(frame, length << 3 | static_cast<std::size_t>(kind) << 1 | is_last, 3);
    const std::span stored = next.first(kind == ZstdBlock::raw ? length : 1);
    frame.insert(frame.end(), stored.begin(), stored.end());
    content = content.subspan(length);
  }
  return frame;
}

bool host_zstd_decompress(std::span<const std::byte> frame, std::span<std::byte> content) {
  return js_unpack(frame.data(), frame.size(), content.data(), content.size());
}

}  // namespace isohull
