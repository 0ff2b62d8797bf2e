#include "store/block.hpp"

#include "codec/compression.hpp"

namespace isohull::detail::store {
namespace {

/// Higher levels save a few percent of the size for several times the time.
constexpr int compression_level = 1;
/// It builds no code for the bytes that do not repeat. That saves a third of the time on ground with smooth
/// outlines, which has few of them, for 2% of the size.
constexpr int quick_level = -1;
/// A tile that shrinks less than this at the quick level gains from the usual one.
constexpr std::size_t smooth_ground_ratio = 8;
/// A tile this small has packed planes or few samples, in which the usual level finds next to nothing.
constexpr std::size_t small_tile_bytes = 2048;
constexpr std::size_t checked_header_size = 12;

std::uint64_t checksum_of(std::string_view header, std::string_view payload) {
  return checksum(checksum(0, header.substr(0, checked_header_size)), payload);
}

std::string payload_of(BlockKind kind, std::string_view content) {
  if (kind == BlockKind::tile) {
    std::string quick = compress(content, quick_level);
    if (content.size() <= small_tile_bytes || quick.size() * smooth_ground_ratio <= content.size())
      return quick;
  }
  return compress(content, compression_level);
}

}  // namespace

std::string pack_block(BlockKind kind, std::string_view content) {
  const std::string payload = payload_of(kind, content);
  std::string block;
  put(block, kind, static_cast<std::uint32_t>(payload.size()), static_cast<std::uint32_t>(content.size()));
  put(block, checksum_of(block, payload));
  return block.append(payload);
}

std::string pack_with_spare(BlockKind kind, BlockKind spare, std::string_view content, std::uint32_t place) {
  const std::string original = pack_block(kind, content);
  std::string copy;
  put_varint(copy, original.size());
  put_varint(copy, place);
  return original + pack_block(spare, copy.append(content));
}

Spare::Spare(const Block& block, std::uint64_t most_bytes) {
  constexpr std::uint64_t two_varints = 20;
  const std::string bytes = block.content(block.kind(), most_bytes + two_varints);
  Reader reader(bytes, block.file_name(), "a spare block");
  original = block.offset() - reader.varint(block.offset() - 1);
  place = static_cast<std::uint32_t>(reader.varint(UINT32_MAX));
  content = reader.take(reader.left());
}

std::optional<std::uint64_t> claimed_block_size(std::string_view header, std::uint64_t room) {
  BlockKind kind = BlockKind::settings;
  std::uint32_t payload_size = 0;
  std::uint32_t content_size = 0;
  Reader(header, "a block").get(kind, payload_size, content_size);
  const std::uint64_t size = block_header_size + std::uint64_t{payload_size};
  if (kind < BlockKind::settings || kind > BlockKind::spare_tile || payload_size > content_size ||
      size > room)
    return std::nullopt;
  return size;
}

Block::Block(ByteSource& file, std::uint64_t offset, std::uint64_t end, std::uint64_t most)
    : file_name_(file.name()), offset_(offset) {
  if (offset > end || end - offset < block_header_size) fail_because("lies past the end");
  stored_ = file.read(offset, block_header_size);
  std::uint32_t payload_size = 0;
  std::uint64_t expected = 0;
  Reader(stored_, file_name_, "a block").get(kind_, payload_size, content_size_, expected);
  if (payload_size > end - offset - block_header_size || payload_size > content_size_ || content_size_ > most)
    fail_because("has an impossible size");
  const std::string payload = file.read(offset + block_header_size, payload_size);
  if (checksum_of(stored_, payload) != expected) fail_because("has a wrong checksum");
  stored_ += payload;
}

std::string Block::content(BlockKind expected, std::uint64_t most) const {
  if (content_size_ > most) fail_because("has an impossible size");
  if (kind_ != expected) fail_because("is of the wrong kind");
  std::optional<std::string> content =
      decompress(std::string_view(stored_).substr(block_header_size), content_size_);
  if (!content) fail_because("cannot be decompressed");
  return *std::move(content);
}

void Block::fail_because(const std::string& problem) const {
  fail_as_damaged(file_name_, "the block at byte " + std::to_string(offset_) + " " + problem);
}

}  // namespace isohull::detail::store
