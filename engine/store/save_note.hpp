// What ends each save in a world file. It repeats the root, so that the save can be found without that.
#pragma once

#include <optional>

#include "store/block.hpp"

namespace isohull::detail::store {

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
  /// Chosen at random by the first save, and kept by every copy. 0 until then.
  std::uint64_t world_id = 0;
  /// Of the generator, or 0 if there is none to check.
  std::uint64_t fingerprint = 0;
  /// False only if it is known that there is none.
  bool may_have_debris = true;

  static SaveNote decode(const Block& block);
  /// The note of the save whose directory is there. Files of release 0.1 have none.
  static std::optional<SaveNote> after(DiskFile& file, std::uint64_t directory, std::uint64_t end);
  std::string to_block() const;
};

}  // namespace isohull::detail::store
