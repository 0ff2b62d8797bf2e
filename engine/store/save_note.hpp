// What ends each save in a world file. It repeats the root, so that the save can be found without that.
#pragma once

#include <optional>
#include <vector>

#include "store/block.hpp"

namespace isohull::detail::store {

/// The saves that one writer made between opening a file and closing it. Copies of a file share their runs
/// until they are saved to, which is how a backup knows that it loses nothing by replacing an earlier one.
struct WriterRun {
  /// Chosen at random. It is 0 for saves of release 0.1.
  std::uint64_t id = 0;
  std::uint32_t last_save = 0;
};

struct SaveNote {
  /// 0 for the world as it was made.
  std::uint32_t number = 0;
  /// Where the save's directory block is.
  std::uint64_t directory = 0;
  std::uint32_t format = 0;
  std::uint32_t geometry_version = 0;
  /// Seconds since 1970. It is 0 in a file that was written in one go, whose bytes must not depend on the
  /// time.
  std::uint64_t time = 0;
  /// The id of the run that made this save.
  std::uint64_t run = 0;
  /// Of the generator, or 0 if there is none to check.
  std::uint64_t fingerprint = 0;
  /// False only if it is known that there is none.
  bool may_have_debris = true;
  /// The latest runs before this one, oldest first.
  std::vector<WriterRun> lineage{};
  /// Where an earlier note of this run is that stores them, or 0 if this one does.
  std::uint64_t lineage_at = 0;
  /// Whether a tile with colours was ever stored.
  bool has_colours = false;

  static SaveNote decode(const Block& block);
  /// The note of the save whose directory is there. It has its lineage, unless that is damaged. Files of
  /// release 0.1 have none.
  static std::optional<SaveNote> after(ByteSource& file, std::uint64_t directory, std::uint64_t end);
  std::string to_block() const;

  /// Makes this the note that a new run goes on from.
  void start_run();
  /// Whether that save is known to be this one, or to have led to it.
  bool descends_from(const SaveNote& other) const;
};

}  // namespace isohull::detail::store
