// Everything after a world file's root is a row of blocks, each compressed and checksummed alone.
#pragma once

#include "store/bytes.hpp"
#include "store/file_bytes.hpp"

namespace isohull::detail::store {

/// A spare is a copy that only salvaging reads, so that one bad byte in the index or the debris loses
/// nothing.
enum class BlockKind : std::uint32_t {
  settings = 1,
  directory,
  page,
  tile,
  save,
  spare_settings,
  spare_directory,
  spare_page,
  spare_tile,
};

inline constexpr std::size_t block_header_size = 20;

std::string pack_block(BlockKind kind, std::string_view content);
/// A block, followed by a spare of the kind `spare`, which also says what `place` the content has in the
/// world.
std::string pack_with_spare(BlockKind kind, BlockKind spare, std::string_view content,
                            std::uint32_t place = 0);

/// Whether these `block_header_size` bytes could start a block that has at most `room` bytes. If so, it gives
/// the size of that block.
std::optional<std::uint64_t> claimed_block_size(std::string_view header, std::uint64_t room);

/// A block as it lies in its file, with a checksum that was found right.
class Block {
 public:
  /// It must end by `end`, and its content be no larger than `most`.
  Block(ByteSource& file, std::uint64_t offset, std::uint64_t end, std::uint64_t most = UINT32_MAX);

  const std::string& file_name() const { return file_name_; }
  BlockKind kind() const { return kind_; }
  std::uint64_t offset() const { return offset_; }
  std::uint64_t end() const { return offset_ + stored_.size(); }
  const std::string& stored() const { return stored_; }
  std::string content(BlockKind expected, std::uint64_t most = UINT32_MAX) const;

 private:
  [[noreturn]] void fail_because(const std::string& problem) const;

  const std::string& file_name_;
  std::uint64_t offset_;
  BlockKind kind_ = BlockKind::settings;
  std::uint32_t content_size_ = 0;
  std::string stored_;
};

struct Spare {
  explicit Spare(const Block& block, std::uint64_t most_bytes);

  /// Where the block that it copies is.
  std::uint64_t original = 0;
  std::uint32_t place = 0;
  std::string content;
};

}  // namespace isohull::detail::store
