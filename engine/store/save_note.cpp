#include "store/save_note.hpp"

namespace isohull::detail::store {

SaveNote SaveNote::decode(const Block& block) {
  constexpr std::size_t longest_note = 4096;
  const std::string content = block.content(BlockKind::save, longest_note);
  Reader reader(content, block.file_name(), "the note of a save");
  SaveNote note;
  for (std::uint32_t* number : {&note.number, &note.format, &note.geometry_version})
    *number = static_cast<std::uint32_t>(reader.varint(UINT32_MAX));
  for (std::uint64_t* number : {&note.directory, &note.time, &note.world_id, &note.fingerprint})
    *number = reader.varint();
  note.may_have_debris = reader.varint() != 0;
  return note;  // A later release may add more.
}

std::optional<SaveNote> SaveNote::after(DiskFile& file, std::uint64_t directory, std::uint64_t end) {
  for (std::uint64_t offset = directory; offset != 0 && offset < end;) {
    const Block block(file, offset, end);
    if (block.kind() == BlockKind::save) return decode(block);
    offset = block.end();
  }
  return std::nullopt;
}

std::string SaveNote::to_block() const {
  std::string content;
  for (const std::uint32_t value : {number, format, geometry_version}) put_varint(content, value);
  for (const std::uint64_t value : {directory, time, world_id, fingerprint}) put_varint(content, value);
  put_varint(content, may_have_debris ? 1 : 0);
  return pack_block(BlockKind::save, content);
}

}  // namespace isohull::detail::store
