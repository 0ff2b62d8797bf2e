#include "store/save_note.hpp"

#include <random>

namespace isohull::detail::store {
namespace {

constexpr std::size_t longest_lineage = 64;

}  // namespace

SaveNote SaveNote::decode(const Block& block) {
  constexpr std::size_t longest_note = 4096;
  const std::string content = block.content(BlockKind::save, longest_note);
  Reader reader(content, block.file_name(), "the note of a save");
  SaveNote note;
  for (std::uint32_t* number : {&note.number, &note.format, &note.geometry_version})
    *number = static_cast<std::uint32_t>(reader.varint(UINT32_MAX));
  for (std::uint64_t* number : {&note.directory, &note.time, &note.run, &note.fingerprint, &note.lineage_at})
    *number = reader.varint();
  note.may_have_debris = reader.varint() != 0;
  note.lineage.resize(reader.count(longest_lineage));
  for (WriterRun& earlier : note.lineage) reader.get(earlier.id, earlier.last_save);
  note.has_colours = reader.left() > 0 && reader.varint() != 0;
  return note;  // A later release may add more.
}

std::optional<SaveNote> SaveNote::after(ByteSource& file, std::uint64_t directory, std::uint64_t end) {
  for (std::uint64_t offset = directory; offset != 0 && offset < end;) {
    const Block block(file, offset, end);
    offset = block.end();
    if (block.kind() != BlockKind::save) continue;
    SaveNote note = decode(block);
    if (note.lineage_at == 0) return note;
    if (const auto first = guarded([&] { return decode(Block(file, note.lineage_at, end)); }))
      note.lineage = first->lineage;
    return note;
  }
  return std::nullopt;
}

std::string SaveNote::to_block() const {
  std::string content;
  for (const std::uint32_t value : {number, format, geometry_version}) put_varint(content, value);
  for (const std::uint64_t value : {directory, time, run, fingerprint, lineage_at})
    put_varint(content, value);
  put_varint(content, may_have_debris ? 1 : 0);
  const std::span stored = std::span(lineage).first(lineage_at == 0 ? lineage.size() : 0);
  put_varint(content, stored.size());
  for (const WriterRun& earlier : stored) put(content, earlier.id, earlier.last_save);
  if (has_colours) put_varint(content, 1);
  return pack_block(BlockKind::save, content);
}

void SaveNote::start_run() {
  if (run != 0) lineage.push_back({run, number});
  if (lineage.size() > longest_lineage) lineage.erase(lineage.begin());
  lineage_at = 0;
  std::random_device device;
  constexpr std::uint64_t top_bit = std::uint64_t{1}
                                    << 63;  // So that the size of a file does not vary by chance.
  run = std::uniform_int_distribution<std::uint64_t>(top_bit)(device);
}

bool SaveNote::descends_from(const SaveNote& other) const {
  const auto includes_it = [&](WriterRun own) {
    return own.id == other.run && own.last_save >= other.number;
  };
  return other.run != 0 && (includes_it({run, number}) || std::ranges::any_of(lineage, includes_it));
}

}  // namespace isohull::detail::store
