// Writes a world file from its first page to its last. Every way of making one ends here, which is why they
// all give the same bytes.
#pragma once

#include <chrono>

#include "store/header.hpp"
#include "store/index.hpp"
#include "store/shape_codec.hpp"
#include "store/tile_record.hpp"

namespace isohull::detail::store {

/// A page's blocks, with offsets that count from their start.
struct PackedPage {
  std::string bytes;
  Entry entry;
};

/// Takes a page's tiles row by row. Those that it is not given are absent.
class PagePacker {
 public:
  PagePacker(const Settings& settings, std::uint32_t number) : page_(settings.tiles_of(number), {}) {}

  void add_plain(TileCoord tile, const Tile& content) { page_[tile] = Entry::plain(content); }
  void add_stale_plain(TileCoord tile, const Tile& content) {
    add_plain(tile, content);
    page_[tile].is_stale = true;
  }
  void add_block(TileCoord tile, std::string_view block);
  /// Makes the tile plain if it can be.
  void add(TileCoord tile, TileRecord record, std::string shapes, const PlainShapes& plain);
  PackedPage finish();

 private:
  Page page_;
  std::string bytes_;
};

class WorldWriter {
 public:
  struct Policy {
    /// Whether to go on from a partial file of the same settings, and to leave one after a failure.
    bool resumes = false;
    /// Whether the content comes from the file that it will replace, whose lock the caller holds.
    bool rewrites_target = false;
    /// Of the file that the content comes from.
    std::uint32_t saves = 0;
    std::uint32_t geometry_version = current_geometry;
  };

  WorldWriter(const std::filesystem::path& path, const Settings& settings, std::size_t page_count,
              Policy policy);
  WorldWriter(const WorldWriter&) = delete;
  WorldWriter& operator=(const WorldWriter&) = delete;
  ~WorldWriter();

  std::size_t pages_done() const { return page_count_ - pages_left_; }
  void add(std::uint32_t number, PackedPage page);
  /// Puts the file in the target's place.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  void claim_target();
  void remove_partial();
  bool resume(const std::string& settings_block, std::uint32_t world_pages);
  void append(std::string_view bytes);
  void write_directory(std::uint64_t previous);

  std::filesystem::path target_;
  std::filesystem::path partial_;
  std::unique_ptr<DiskFile> target_lock_;
  std::unique_ptr<DiskFile> file_;
  Policy policy_;
  std::uint32_t format_;
  std::uint32_t page_count_;
  std::uint32_t pages_left_;
  Directory directory_;
  std::uint64_t end_ = 0;
  /// The latest point that a later run could go on from. It is published only now and then.
  Root checkpoint_;
  std::optional<Clock::time_point> published_;
  bool is_finished_ = false;
};

}  // namespace isohull::detail::store
