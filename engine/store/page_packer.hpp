// Lays out the pages and the ending of a world file that is written in one go.
#pragma once

#include "store/header.hpp"
#include "store/index.hpp"
#include "store/save_note.hpp"
#include "store/shape_codec.hpp"
#include "store/tile_record.hpp"

namespace isohull::detail::store {

/// A page's blocks, with offsets that count from their start.
struct PackedPage {
  std::string bytes;
  Entry entry;
  /// Whether one of the records that it was packed from has any.
  bool has_colours = false;
};

/// Takes a page's tiles in any order. Those that it is not given are absent. It stores them column by column,
/// because a page is wide and low, so that a view's part of it is then one range of bytes.
class PagePacker {
 public:
  PagePacker(const Settings& settings, std::uint32_t number)
      : number_(number),
        kind_(settings.kind()),
        tile_size_(settings.layout().tile_size()),
        page_(settings.tiles_of(number), {}),
        columns_(static_cast<std::size_t>(page_.tiles.width())) {}

  void add_plain(TileCoord tile, const Tile& content) { page_[tile] = Entry::plain(content); }
  /// For a tile that has been added.
  void mark_stale(TileCoord tile) { page_[tile].is_stale = true; }
  void add_block(TileCoord tile, std::string_view block);
  /// Makes the tile plain if it can be.
  void add(TileCoord tile, TileRecord record, std::string shapes, const PlainShapes& plain);
  /// Leaves the tile out if nothing else is in the record.
  void add_without_shapes(TileCoord tile, TileRecord record);
  /// As it is, with any shapes that it has.
  void add_record(TileCoord tile, const TileRecord& record);
  PackedPage finish();

 private:
  std::uint32_t number_;
  FileKind kind_;
  int tile_size_;
  /// Until it is finished, the offset of a block counts from the start of its column.
  Page page_;
  std::vector<std::string> columns_;
  bool has_colours_ = false;
};

/// The last blocks, which start at `note.directory`. `settings` are encoded.
std::string pack_ending(const Directory& directory, std::string_view settings, const SaveNote& note);

}  // namespace isohull::detail::store
