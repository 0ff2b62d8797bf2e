#pragma once

#include "store/stored_world.hpp"

namespace isohull::detail::store {

/// All shards of one world, checked against each other. There may be far more than a process can have open.
class Shards {
 public:
  explicit Shards(std::span<const std::filesystem::path> paths);

  std::size_t size() const { return shards_.size(); }
  /// By the shard's index. Any number of threads may call it at once.
  std::shared_ptr<StoredWorld> open(std::size_t index) const;

 private:
  struct Listed {
    std::filesystem::path path;
    /// Null for those that are opened each time.
    std::shared_ptr<StoredWorld> world;
  };

  std::shared_ptr<StoredWorld> open_checked(const std::filesystem::path& path) const;

  std::shared_ptr<StoredWorld> first_;
  std::vector<Listed> shards_;
};

}  // namespace isohull::detail::store
