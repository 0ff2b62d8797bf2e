#include "store/block.hpp"

#include <zstd.h>

#include "geometry/buffer.hpp"

namespace isohull::detail::store {
namespace {

/// Higher levels save a few percent of the size for several times the time.
constexpr int compression_level = 1;
constexpr std::size_t checked_header_size = 12;

template <class Context, Context* (*Create)(), std::size_t (*Free)(Context*)>
Context* context_of_thread() {
  thread_local std::unique_ptr<Context, decltype(Free)> context(nullptr, Free);
  if (!context) context.reset(Create());
  if (!context) throw std::bad_alloc();
  return context.get();
}

std::uint64_t checksum_of(std::string_view header, std::string_view payload) {
  return checksum(checksum(0, header.substr(0, checked_header_size)), payload);
}

}  // namespace

std::string pack_block(BlockKind kind, std::string_view content) {
  Buffer<char> frame;
  frame.resize(ZSTD_compressBound(content.size()));
  const std::size_t size =
      ZSTD_compressCCtx(context_of_thread<ZSTD_CCtx, ZSTD_createCCtx, ZSTD_freeCCtx>(), frame.data(),
                        frame.size(), content.data(), content.size(), compression_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  const std::string_view payload = size < content.size() ? std::string_view(frame.data(), size) : content;
  std::string block;
  put(block, kind, static_cast<std::uint32_t>(payload.size()), static_cast<std::uint32_t>(content.size()));
  put(block, checksum_of(block, payload));
  return block.append(payload);
}

Block::Block(DiskFile& file, std::uint64_t offset, std::uint64_t end, std::uint64_t most)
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

std::string Block::content(BlockKind expected) const {
  if (kind_ != expected) fail_because("is of the wrong kind");
  const std::string_view payload = std::string_view(stored_).substr(block_header_size);
  if (payload.size() == content_size_) return std::string(payload);
  if (ZSTD_getFrameContentSize(payload.data(), payload.size()) != content_size_)
    fail_because("has an impossible size");
  std::string content(content_size_, '\0');
  const std::size_t size =
      ZSTD_decompressDCtx(context_of_thread<ZSTD_DCtx, ZSTD_createDCtx, ZSTD_freeDCtx>(), content.data(),
                          content.size(), payload.data(), payload.size());
  if (size != content.size()) fail_because("cannot be decompressed");
  return content;
}

void Block::fail_because(const std::string& problem) const {
  fail_as_damaged(file_name_, "the block at byte " + std::to_string(offset_) + " " + problem);
}

}  // namespace isohull::detail::store
