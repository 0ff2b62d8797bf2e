// What can be read of a world file, however damaged it is.
#pragma once

#include "disk/disk_file.hpp"
#include "store/saves.hpp"

namespace isohull::detail::store {

/// Calls `visit` with each whole block before `end`, and finds the next one again after damage. It returns
/// how many bytes were not part of any.
std::uint64_t visit_whole_blocks(DiskFile& file, std::uint64_t end, const Monitor& monitor,
                                 const std::function<void(const Block&)>& visit);

struct Remains {
  /// It reads the whole file, and throws if that has no settings left.
  static Remains of(DiskFile& file, const Monitor& monitor);

  /// The save's note. For a save without one, it has what the root and the other notes say.
  SaveNote note_of(const FoundSave& save) const;

  /// Unset if it is damaged.
  std::optional<Root> root;
  Settings settings;
  /// Oldest first.
  std::vector<FoundSave> saves{};
  /// The latest that can be read, of any save.
  SaveNote last_note{};
  /// Where the spare of each page or tile is, by the offset of its original.
  std::map<std::uint64_t, std::uint64_t> spares{};
  /// The number of each page that has a spare, by its offset.
  std::map<std::uint64_t, std::uint32_t> page_numbers{};
  /// Without what an unfinished save left, if the root tells.
  std::uint64_t length = 0;
  std::uint64_t damaged_bytes = 0;
};

}  // namespace isohull::detail::store
