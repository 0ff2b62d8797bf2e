// A world file while it is being written, under a name of its own, and the file whose place it will take.
#pragma once

#include <functional>

#include "disk/disk_file.hpp"
#include "store/header.hpp"

namespace isohull::detail::store {

class PartialFile {
 public:
  struct Policy {
    /// Whether a partial file is worth keeping if the process ends.
    bool resumes = false;
    /// Whether the content comes from the file that it will replace, whose lock the caller holds.
    bool rewrites_target = false;
    /// The file that is being copied, if any. It is never written to, and a new target is as private as it
    /// is.
    std::filesystem::path original{};
    /// Asked if the target has been saved to. Without this, such a target is refused.
    std::function<bool(DiskFile& target, const Root& root)> holds_all_saves_of{};
  };

  PartialFile(const std::filesystem::path& path, Policy policy);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  /// Removes the file, unless it was finished or kept.
  ~PartialFile();

  DiskFile& file() { return *file_; }
  void keep() { is_kept_ = true; }
  /// Writes the root, and puts the file in the target's place.
  void finish(const Root& root);

 private:
  void claim_target();

  std::filesystem::path target_;
  std::filesystem::path partial_;
  Policy policy_;
  std::unique_ptr<DiskFile> target_lock_;
  std::unique_ptr<DiskFile> file_;
  bool is_kept_ = false;
};

}  // namespace isohull::detail::store
