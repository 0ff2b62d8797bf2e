// A save only appends, so the file as it was after any save is a first part of it under another root.
#include <fmt/format.h>

#include "disk/page_pipeline.hpp"
#include "disk/partial_file.hpp"
#include "disk/remains.hpp"

namespace isohull::detail::store {
namespace {

Root root_after_save(DiskFile& file, std::uint32_t number, const Monitor& monitor) {
  const Remains remains = Remains::of(file, {.cancellation = monitor.cancellation});
  const std::vector<FoundSave>& saves = remains.saves;
  // A save that failed and was tried again is there twice.
  const auto save = std::find_if(saves.rbegin(), saves.rend(), [&](const FoundSave& each) {
    return each.is_number_known && each.number == number;
  });
  if (save == saves.rend()) {
    if (remains.damaged_bytes > 0 || saves.empty())
      fail_as_damaged(file.name(), fmt::format("save {} cannot be found", number));
    fail(ErrorCode::invalid_argument,
         fmt::format("{}: the file holds the saves from {} to {}, and not save {}", file.name(),
                     saves.front().number, saves.back().number, number));
  }
  const SaveNote note = remains.note_of(*save);
  return {.format = note.format,
          .geometry_version = note.geometry_version,
          .length = save->end,
          .directory = save->directory,
          .saves = number};
}

/// Until a file is compacted, it starts with every block of its earlier states. Afterwards only its notes
/// tell.
bool is_earlier_state(DiskFile& earlier, const Root& earlier_root, DiskFile& later, const Root& later_root) {
  const Result<bool> answer = guarded([&] {
    const auto note_in = [](DiskFile& file, const Root& root) {
      return SaveNote::after(file, root.directory, root.length).value_or(SaveNote());
    };
    if (note_in(later, later_root).descends_from(note_in(earlier, earlier_root))) return true;
    for (std::uint64_t offset = Root::size; offset < earlier_root.length;) {
      const Block block(earlier, offset, earlier_root.length);
      if (block.stored() != Block(later, offset, later_root.length).stored()) return false;
      offset = block.end();
    }
    return true;
  });
  return answer && *answer;
}

void copy_blocks(DiskFile& from, DiskFile& to, std::uint64_t end, const Monitor& monitor) {
  constexpr std::size_t bytes_of_a_write = 1 << 20;
  ByteProgress progress(monitor, end);
  std::string waiting(Root::size, '\0');
  for (std::uint64_t offset = Root::size; offset < end;) {
    const Block block(from, offset, end);
    waiting += block.stored();
    offset = block.end();
    if (waiting.size() < bytes_of_a_write && offset < end) continue;
    to.write(offset - waiting.size(), waiting);
    waiting.clear();
    progress.reach(offset);
  }
}

}  // namespace
}  // namespace isohull::detail::store

namespace isohull {

using namespace detail;
using namespace detail::store;

Status backup_world(const std::filesystem::path& path, const std::filesystem::path& world,
                    std::optional<std::uint32_t> save, const Monitor& monitor) {
  return guarded([&] {
    DiskFile original(world, DiskFile::Mode::read);
    const Root root = save ? root_after_save(original, *save, monitor) : Root::read(original);
    root.require_finished(original.name());
    const auto is_earlier_backup = [&](DiskFile& target, const Root& its_root) {
      return is_earlier_state(target, its_root, original, root);
    };
    PartialFile copy(path, {.original = world, .holds_all_saves_of = is_earlier_backup});
    copy.file().cut(0);
    copy_blocks(original, copy.file(), root.length, monitor);
    copy.finish(root);
  });
}

}  // namespace isohull
