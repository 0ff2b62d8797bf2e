// The two levels of a world file's index. The directory has an entry for each page, and a page one for each
// tile.
#pragma once

#include <map>
#include <vector>

#include "store/block.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail::store {

/// Says where a tile or a page is. In the directory, an absent or plain entry stands for all its page's
/// tiles.
struct Entry {
  enum class Kind : std::uint8_t {
    absent,
    plain,  ///< Uniform, with no shapes if it is empty, and if solid, one rectangle between solid neighbours.
    block,
  };

  static Entry plain(const Tile& tile) {
    return {Kind::plain, false, std::uint64_t{tile.material(0, 0)} << 8 | tile.sample(0, 0)};
  }
  static Entry block(std::uint64_t offset) { return {Kind::block, false, offset}; }
  Tile plain_tile() const {
    return Tile(static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8));
  }

  std::uint64_t encode() const {
    return value << 3 | (is_stale ? 4U : 0U) | static_cast<std::uint64_t>(kind);
  }
  static Entry decode(Reader& reader);
  bool operator==(const Entry&) const = default;

  Kind kind = Kind::absent;
  /// Samples that its shapes depend on have been saved since.
  bool is_stale = false;
  std::uint64_t value = 0;
};

struct Page {
  static constexpr std::size_t most_bytes = 64 * 64 * 10;

  Page() = default;
  Page(Range its_tiles, Entry each)
      : tiles(its_tiles), entries(static_cast<std::size_t>(tiles.count()), each) {}
  /// From the block at `offset`.
  Page(Range its_tiles, std::uint64_t offset, Reader content);

  Entry& operator[](TileCoord tile) {
    return entries[static_cast<std::size_t>((tile.row - tiles.top) * tiles.width() + tile.column -
                                            tiles.left)];
  }

  /// Appends the page's block and its spare to `bytes`, unless one entry says it all, and gives its entry in
  /// the directory. `bytes` start at `origin`. The block holds distances back, so it can move along with its
  /// tiles.
  Entry append_to(std::string& bytes, std::uint64_t origin, std::uint32_t number) const;

  Range tiles;
  std::vector<Entry> entries;
};

/// What one directory block says.
struct DirectoryChanges {
  struct Run {
    std::uint32_t first;
    std::uint32_t end;
    Entry entry;
  };

  /// From the block at `offset`.
  static DirectoryChanges decode(Reader content, std::uint64_t offset, std::uint32_t page_count);
  /// Nothing if the page stays as the blocks before this one have it.
  std::optional<Entry> entry_of(std::uint32_t page) const;

  /// Where the block before it is, or 0 if it stands alone.
  std::uint64_t previous = 0;
  std::vector<Run> runs;
};

/// Holds runs of equal entries, so that uniform and absent regions cost nothing. In a file it is a chain of
/// blocks, each with changes to the one before. A save's block has all changes since the last one that stands
/// alone, so that a save costs little, and yet a reader over a network needs only two blocks.
class Directory {
 public:
  Directory() = default;
  Directory(ByteSource& file, std::uint64_t latest, std::uint64_t end, std::uint32_t page_count);

  static std::uint64_t most_bytes(std::uint32_t page_count) { return 10 + 20 * std::uint64_t{page_count}; }

  Entry operator[](std::uint32_t page) const { return std::prev(steps_.upper_bound(page))->second; }
  void set(std::uint32_t page, Entry entry);
  std::vector<std::uint32_t> present_pages() const;

  void apply(const DirectoryChanges& changes);

  /// The content of the block that follows the one at `previous`, or for 0, of one that stands alone.
  std::string encode(std::uint64_t previous) const;
  /// Call when that block has been written at `offset`, and the next is to follow it.
  void mark_written(std::uint64_t previous, std::uint64_t offset);
  /// Makes the next block follow the latest one that was read.
  void forget_changes() { changes_.clear(); }
  /// The `previous` of a save: the block that stands alone, or 0 once it is cheaper to write another such.
  std::uint64_t base_of_next_save() const;
  /// Call when a save has written its block at `offset`.
  void mark_saved(std::uint64_t base, std::uint64_t offset);
  /// Where its blocks are, oldest first.
  const std::vector<std::uint64_t>& chain() const { return chain_; }

 private:
  void assign(std::uint32_t first, std::uint32_t end, Entry entry);

  /// Each entry holds from its page up to the next one here. The last is always absent.
  std::map<std::uint32_t, Entry> steps_{{0, {}}};
  /// Those that the next block must hold, unless it stands alone.
  std::map<std::uint32_t, Entry> changes_;
  /// How many of them the latest save has written already.
  std::size_t repeated_changes_ = 0;
  /// False for the longer chains of earlier releases.
  bool has_all_since_base_ = true;
  std::vector<std::uint64_t> chain_;
};

}  // namespace isohull::detail::store
