#include "disk/remains.hpp"

#include "codec/stored_options.hpp"
#include "disk/page_pipeline.hpp"
#include "store/tile_record.hpp"

namespace isohull::detail::store {
namespace {

/// The next place from `offset` on that looks like the start of a block, and the size that it claims. A part
/// of the disk that cannot be read is passed over.
std::pair<std::uint64_t, std::uint64_t> find_block_header(DiskFile& file, std::uint64_t offset,
                                                          std::uint64_t end) {
  constexpr std::uint64_t sector_size = 4096;
  while (offset + block_header_size <= end) {
    const auto size = static_cast<std::size_t>(std::min(sector_size, end - offset));
    const Result<std::string> bytes = guarded([&] { return file.read(offset, size); });
    const std::size_t starts = size - block_header_size + 1;
    for (std::size_t start = 0; bytes && start < starts; ++start) {
      const std::string_view header = std::string_view(*bytes).substr(start, block_header_size);
      if (const auto claimed = claimed_block_size(header, end - offset - start))
        return {offset + start, *claimed};
    }
    offset += starts;
  }
  return {end, 0};
}

Settings find_settings(DiskFile& file, const std::optional<Root>& root, std::uint64_t end) {
  std::optional<Settings> settings;
  const auto try_block = [&](const Block& block) {
    if (settings || (block.kind() != BlockKind::settings && block.kind() != BlockKind::spare_settings))
      return;
    const std::string content = block.content(block.kind(), Settings::most_bytes);
    if (root) {
      settings = Settings::decode(content, root->format, file.name());
      return;
    }
    // Without the root, the stricter formats go first. Settings of another format do not pass for those.
    for (const std::uint32_t format : {packed_format, recipe_format, named_options_format}) {
      Result<Settings> read = guarded([&] { return Settings::decode(content, format, file.name()); });
      if (!read) continue;
      settings = *std::move(read);
      return;
    }
    settings = Settings::decode(content, fixed_options_format, file.name());
  };
  const Status status = guarded([&] { try_block(Block(file, Root::size, end)); });
  if (status.code() == ErrorCode::unsupported) require(status);
  if (!settings) visit_whole_blocks(file, end, {}, try_block);
  if (!settings) {
    fail(ErrorCode::corrupt,
         file.name() +
             ": nothing can be recovered: it is not an isohull world file, or its settings are lost");
  }
  return *settings;
}

}  // namespace

std::uint64_t visit_whole_blocks(DiskFile& file, std::uint64_t end, const Monitor& monitor,
                                 const std::function<void(const Block&)>& visit) {
  // A file could be made of headers that each claim most of it, and checking them all would never end.
  constexpr std::uint64_t wasted_reads_of_the_file = 16;
  constexpr std::uint64_t least_waste_allowed = 1 << 26;
  std::uint64_t wasted_bytes = 0;
  std::uint64_t whole_bytes = 0;
  ByteProgress progress(monitor, end);
  for (std::uint64_t offset = Root::size; offset < end;) {
    const auto [start, size] = find_block_header(file, offset, end);
    if (start == end) break;
    progress.reach(start);
    const Status status = guarded([&, at = start] { visit(Block(file, at, end)); });
    if (status.code() != ErrorCode::corrupt && status.code() != ErrorCode::io) require(status);
    std::uint64_t& tally = status ? whole_bytes : wasted_bytes;
    tally += size;
    if (wasted_bytes > wasted_reads_of_the_file * end + least_waste_allowed)
      fail(ErrorCode::too_large, file.name() + ": too much of the file only looks like blocks");
    offset = start + (status ? size : 1);
  }
  return end - std::min<std::uint64_t>(end, Root::size) - whole_bytes;
}

Remains Remains::of(DiskFile& file, const Monitor& monitor) {
  const std::optional<Root> root = Root::read_if_whole(file);
  if (root) root->require_finished(file.name());
  const std::uint64_t end = root ? std::min(root->length, file.length()) : file.length();
  Remains remains{root, find_settings(file, root, end)};
  remains.length = end;

  SaveFinder finder(remains.settings.page_count());
  remains.damaged_bytes = visit_whole_blocks(file, end, monitor, [&](const Block& block) {
    finder.add(block);
    if (block.kind() == BlockKind::save) remains.last_note = SaveNote::decode(block);
    if (block.kind() != BlockKind::spare_page && block.kind() != BlockKind::spare_tile) return;
    const Spare spare(block, TileRecord::most_bytes(remains.settings.layout().tile_size()));
    remains.spares[spare.original] = block.offset();
    if (block.kind() == BlockKind::spare_page && spare.place < remains.settings.page_count())
      remains.page_numbers[spare.original] = spare.place;
  });
  remains.damaged_bytes += root ? root->length - end : Root::size;
  remains.saves = finder.finish(root ? &*root : nullptr);
  return remains;
}

SaveNote Remains::note_of(const FoundSave& save) const {
  if (save.note) return *save.note;
  return {.number = save.number,
          .directory = save.directory,
          .format = settings.format(),
          .geometry_version = root ? root->geometry_version : last_note.geometry_version,
          .fingerprint = last_note.fingerprint};
}

}  // namespace isohull::detail::store
