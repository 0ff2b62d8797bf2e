// Everything after a world file's root is a row of blocks, each compressed and checksummed alone.
#pragma once

#include "store/bytes.hpp"
#include "store/disk_file.hpp"

namespace isohull::detail::store {

enum class BlockKind : std::uint32_t { settings = 1, directory, page, tile };

inline constexpr std::size_t block_header_size = 20;

std::string pack_block(BlockKind kind, std::string_view content);

/// A block as it lies in its file, with a checksum that was found right.
class Block {
 public:
  /// It must end by `end`, and its content be no larger than `most`.
  Block(DiskFile& file, std::uint64_t offset, std::uint64_t end, std::uint64_t most);

  const std::string& stored() const { return stored_; }
  std::string content(BlockKind expected) const;

 private:
  [[noreturn]] void fail_because(const std::string& problem) const;

  const std::string& file_name_;
  std::uint64_t offset_;
  BlockKind kind_ = BlockKind::settings;
  std::uint32_t content_size_ = 0;
  std::string stored_;
};

}  // namespace isohull::detail::store
