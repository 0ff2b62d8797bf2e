#pragma once

#include <atomic>

#include "exec/fork_safe_mutex.hpp"
#include "store/saves.hpp"
#include "store/tile_record.hpp"

namespace isohull::detail::store {

/// A finished world file as an index of tile records. It only ever appends, and then overwrites the root. Any
/// number of threads may use it at once.
class Container {
 public:
  explicit Container(OpenBytes file);
  ~Container();

  ByteSource& file() const { return *file_; }
  const std::string& name() const { return file_->name(); }
  const Settings& settings() const { return settings_; }
  const Layout& layout() const { return settings_.layout(); }
  std::uint32_t stored_geometry() const { return stored_geometry_; }
  std::uint32_t stored_format() const { return stored_format_; }
  /// Takes the stored shapes as they are, whatever their version. Call it before any other thread uses the
  /// file.
  void accept_stored_geometry() { accepted_geometry_ = stored_geometry_; }
  /// Gives the shapes materials, which makes all stored ones stale. The same condition holds.
  void show_materials();
  /// For a file that has none yet. The next save stores it. The same condition holds.
  void set_fingerprint(std::uint64_t fingerprint) { note_.fingerprint = fingerprint; }
  /// What a copy of the file must carry over. Its geometry version is that of the shapes that are not stale.
  SaveNote note();
  void require_writable();
  /// Throws if the file is one of several shards, which must not be changed.
  void require_merged() const;

  /// These count unsaved changes too. Every entry is stale unless the file's geometry version is accepted.
  Page page(std::uint32_t number);
  Entry entry(TileCoord tile);
  std::vector<std::uint32_t> present_pages();
  /// What the directory says of a page, as of the latest save.
  Entry entry_of_page(std::uint32_t number);
  /// Those that `area` touches, page by page.
  std::vector<TileCoord> present_tiles(Rect area);

  Block block(Entry entry);
  /// Also for plain and absent tiles. It has no shapes if they are stale.
  TileRecord record(Entry entry);

  /// Replaces the tile's record with what `change` makes of it. Shapes go stale if the samples did change.
  /// New samples replace a damaged record too, unless that may hold the debris.
  void update(TileCoord tile, bool changes_samples, const std::function<void(TileRecord&)>& change);
  void save();
  /// Makes the updates that are not saved yet in another file too.
  void repeat_updates_in(Container& other);

  struct Scan {
    std::uint64_t length = 0;
    /// All that is in use but for the tiles.
    std::uint64_t index_bytes = 0;
    std::vector<FoundSave> saves;
  };
  /// Checks every block, used or not.
  Scan scan();

 private:
  Page& cached_page(std::uint32_t number);
  Page& changed_page(TileCoord tile);
  Entry with_version(Entry entry) const;
  void require_tile(TileCoord tile) const;
  TileRecord record_to_change(TileCoord tile, bool changes_samples);
  SaveNote note_of_next_save(std::uint64_t directory) const;

  std::shared_ptr<ByteSource> file_;
  /// Null if it is only read.
  ByteSink* sink_;
  Root root_;
  const std::uint32_t stored_format_;
  const std::uint32_t stored_geometry_;
  std::uint32_t accepted_geometry_ = current_geometry;
  bool are_stored_shapes_bare_ = false;
  Settings settings_;
  /// The first save writes it, far from the original.
  std::string spare_settings_;

  ForkSafeMutex mutex_;
  SaveNote note_;
  bool is_first_save_ = true;
  Directory directory_;
  std::map<std::uint32_t, Page> cache_;
  std::map<std::uint32_t, Page> changed_;
  /// The tiles updated since the latest save, and whether their samples were.
  std::map<TileCoord, bool, RowByRow> updated_;
  /// The headers of the blocks that those updates wrote, by offset. A forked child reads them, but its
  /// parent may since have closed the file without saving, and written others in their place.
  std::map<std::uint64_t, std::string> unsaved_blocks_;
  /// Where the next block goes.
  std::atomic<std::uint64_t> end_;
  /// Whether the file may have bytes past `root_.length` that no root refers to.
  bool has_loose_blocks_ = false;
};

}  // namespace isohull::detail::store
