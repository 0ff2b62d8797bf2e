#include "store/saves.hpp"

namespace isohull::detail::store {

void SaveFinder::add(const Block& block) {
  const auto is_of_last_save = [this](std::uint64_t directory) {
    return !saves_.empty() && saves_.back().directory == directory;
  };
  if (block.kind() == BlockKind::directory) {
    add_directory(block, block.offset(), block.content(block.kind(), Directory::most_bytes(page_count_)));
  } else if (block.kind() == BlockKind::spare_directory) {
    const Spare spare(block, Directory::most_bytes(page_count_));
    if (!is_of_last_save(spare.original)) add_directory(block, spare.original, spare.content);
    saves_.back().end = block.end();
  } else if (block.kind() == BlockKind::save) {
    const SaveNote note = SaveNote::decode(block);
    if (!is_of_last_save(note.directory)) return;
    FoundSave& save = saves_.back();
    save.note = note;
    save.number = note.number;
    save.is_number_known = true;
    save.end = block.end();
  }
}

void SaveFinder::add_directory(const Block& block, std::uint64_t offset, std::string_view content) {
  saves_.push_back({.directory = offset,
                    .end = block.end(),
                    .changes = DirectoryChanges::decode({content, block.file_name(), "the directory"}, offset,
                                                        page_count_)});
}

/// While a file is made, directories mark the points that an interrupted run could go on from. Each adds only
/// later pages, and they end with one that stands alone. Saves of release 0.1, which have no notes, would do
/// that only if each of 64 in a row had touched nothing but new pages, in ascending order.
void SaveFinder::drop_checkpoints() {
  std::uint32_t pages_so_far = 0;
  for (auto save = saves_.begin(); save != saves_.end(); ++save) {
    if (save != saves_.begin() && save->changes.previous == 0) {
      saves_.erase(saves_.begin(), save);
      return;
    }
    const std::vector<DirectoryChanges::Run>& runs = save->changes.runs;
    if (save->note || (!runs.empty() && runs.front().first < pages_so_far)) return;
    if (!runs.empty()) pages_so_far = runs.back().end;
  }
}

/// A save without a note gets its number by counting from the nearest one that has a number.
void SaveFinder::count_saves(const Root* root) {
  for (FoundSave& save : saves_) {
    if (root == nullptr || save.directory != root->directory) continue;
    save.number = root->saves;
    save.is_number_known = true;
  }
  const auto first_known = std::ranges::find_if(saves_, &FoundSave::is_number_known);
  if (first_known != saves_.end()) {
    const auto before = static_cast<std::ptrdiff_t>(
        std::min<std::int64_t>(first_known - saves_.begin(), first_known->number));
    const auto first = saves_.erase(saves_.begin(), first_known - before);
    first->number = first[before].number - static_cast<std::uint32_t>(before);
    first->is_number_known = true;
  }
  for (std::size_t index = 1; index < saves_.size(); ++index) {
    if (saves_[index].is_number_known) continue;
    saves_[index].number = saves_[index - 1].number + 1;
    saves_[index].is_number_known = saves_[index - 1].is_number_known;
  }
}

std::vector<FoundSave> SaveFinder::finish(const Root* root) {
  drop_checkpoints();
  count_saves(root);
  return std::move(saves_);
}

}  // namespace isohull::detail::store
