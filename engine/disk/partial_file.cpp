#include "disk/partial_file.hpp"

#include "disk/remains.hpp"
#include "platform/unfinished_files.hpp"

namespace isohull::detail::store {

PartialFile::PartialFile(const std::filesystem::path& path, Policy policy)
    : target_(require(follow_links(path))), partial_(partial_path(target_)), policy_(std::move(policy)) {
  std::error_code absent;
  if (std::filesystem::equivalent(policy_.original, target_, absent) ||
      std::filesystem::equivalent(policy_.original, partial_, absent)) {
    fail(ErrorCode::invalid_argument, "writing " + name_of(path) + " would overwrite " +
                                          name_of(policy_.original) + "; choose another name");
  }
  claim_target();
  const auto open_partial = [&] {
    file_ = std::make_unique<DiskFile>(partial_, DiskFile::Mode::update_or_create);
    file_->take_access_of(std::filesystem::exists(target_, absent) ? target_ : policy_.original);
  };
  if (policy_.resumes) {
    open_partial();
  } else {
    create_unfinished(partial_, open_partial);
  }
}

PartialFile::~PartialFile() {
  if (is_kept_ || file_->is_inherited()) return;
  discard_file(partial_);
  forget_unfinished(partial_);
}

void PartialFile::claim_target() {
  std::error_code absent;
  if (policy_.rewrites_target || target_lock_ || !std::filesystem::exists(target_, absent)) return;
  target_lock_ = std::make_unique<DiskFile>(target_, DiskFile::Mode::update);
  DiskFile& target = *target_lock_;
  const auto refuse = [&](const char* problem) {
    fail(ErrorCode::io, target.name() + problem + "; remove it, or choose another name");
  };
  if (const std::optional<Root> root = Root::read_if_whole(target)) {
    if (root->saves > 0 && !(policy_.holds_all_saves_of && policy_.holds_all_saves_of(target, *root)))
      refuse(" holds saved changes that would be lost");
    return;
  }
  bool has_index = false;
  visit_whole_blocks(target, target.length(), {},
                     [&](const Block& block) { has_index |= block.kind() == BlockKind::directory; });
  if (has_index) refuse(" is a damaged world, whose saves isohull salvage can recover");
}

void PartialFile::finish(const Root& root) {
  root.publish(*file_);
  file_->sync();
  claim_target();  // Another process may have made one meanwhile.
  if (const std::error_code error = replace_file(partial_, target_))
    fail(ErrorCode::io, "cannot write " + name_of(target_) + ": " + error.message());
  keep();
  forget_unfinished(partial_);
}

}  // namespace isohull::detail::store
