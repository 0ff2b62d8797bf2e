// Finds the saves in a world file from its blocks alone.
#pragma once

#include "store/header.hpp"
#include "store/index.hpp"
#include "store/save_note.hpp"

namespace isohull::detail::store {

struct FoundSave {
  std::uint32_t number = 0;
  /// Where its directory block is, or was before it was damaged.
  std::uint64_t directory = 0;
  /// The file's length just after it.
  std::uint64_t end = 0;
  DirectoryChanges changes{};
  std::optional<SaveNote> note{};
  /// False if the number is only counted from the first save that was found.
  bool is_number_known = false;
};

class SaveFinder {
 public:
  explicit SaveFinder(std::uint32_t page_count) : page_count_(page_count) {}

  /// Takes the file's whole blocks in order. It throws for one that is malformed.
  void add(const Block& block);
  /// Oldest first. `root` is null if it is damaged.
  std::vector<FoundSave> finish(const Root* root);

 private:
  void add_directory(const Block& block, std::uint64_t offset, std::string_view content);
  void drop_checkpoints();
  void count_saves(const Root* root);

  std::uint32_t page_count_;
  std::vector<FoundSave> saves_;
};

}  // namespace isohull::detail::store
