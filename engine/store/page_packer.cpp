#include "store/page_packer.hpp"

namespace isohull::detail::store {

void PagePacker::add_block(TileCoord tile, std::string_view block) {
  std::string& column = columns_[static_cast<std::size_t>(tile.column - page_.tiles.left)];
  page_[tile] = Entry::block(column.size());
  column += block;
}

void PagePacker::add_record(TileCoord tile, const TileRecord& record) {
  has_colours_ |= record.has_colours();
  add_block(tile, record.to_blocks(kind_, tile_size_));
}

void PagePacker::add(TileCoord tile, TileRecord record, std::string shapes, const PlainShapes& plain) {
  const std::optional<Tile> uniform = record.is_bare_and_uniform() ? record.content(1) : std::nullopt;
  if (uniform && shapes == plain.of(*uniform)) return add_plain(tile, *uniform);
  record.set(TileRecord::shapes, std::move(shapes));
  add_record(tile, record);
}

void PagePacker::add_without_shapes(TileCoord tile, TileRecord record) {
  record.remove(TileRecord::shapes);
  if (const std::optional<Tile> uniform = record.is_bare_and_uniform() ? record.content(1) : std::nullopt) {
    add_plain(tile, *uniform);
    mark_stale(tile);
  } else if (!record.is_empty()) {
    add_record(tile, record);
  }
}

PackedPage PagePacker::finish() {
  std::string bytes;
  Range column{page_.tiles.left, page_.tiles.top, page_.tiles.left, page_.tiles.bottom};
  for (const std::string& blocks : columns_) {
    column.left = column.right++;
    column.for_each_tile([&](TileCoord tile) {
      if (page_[tile].kind == Entry::Kind::block) page_[tile].value += bytes.size();
    });
    bytes += blocks;
  }
  const Entry entry = page_.append_to(bytes, 0, number_);
  return {std::move(bytes), entry, has_colours_};
}

std::string pack_ending(const Directory& directory, std::string_view settings, const SaveNote& note) {
  std::string bytes = pack_with_spare(BlockKind::directory, BlockKind::spare_directory, directory.encode(0));
  // In a smaller file it would share a sector of the disk with the original, and be lost with that.
  constexpr std::uint64_t sector_size = 512;
  if (note.directory + bytes.size() >= sector_size || note.number > 0)
    bytes += pack_block(BlockKind::spare_settings, settings);
  return bytes + note.to_block();
}

}  // namespace isohull::detail::store
