#include "disk/shards.hpp"

#include <fmt/format.h>

#include "disk/disk_file.hpp"

namespace isohull::detail::store {
namespace {

/// Half of the lowest usual limit on open files.
constexpr int most_kept_open = 128;

[[noreturn]] void refuse_shards(const std::string& problem) { fail(ErrorCode::invalid_argument, problem); }

std::string difference(StoredWorld& first, StoredWorld& second) {
  const Settings& a = first.settings();
  const Settings& b = second.settings();
  if (a.plan().shard.count != b.plan().shard.count) return "number of shards";
  if (a.generator_name() != b.generator_name()) return "seed or generator";
  if (a.plan().world.bounds != b.plan().world.bounds) return "size";
  if (a.plan().region != b.plan().region) return "region";
  if (a.kind() != b.kind()) return "releases' format versions";
  if (first.stored_geometry() != second.stored_geometry()) return "releases' geometry versions";
  if (first.note().fingerprint != second.note().fingerprint)
    return "generator's code, which makes other ground";
  return a.merged().encode() != b.merged().encode() ? "bake options" : "";
}

}  // namespace

Shards::Shards(std::span<const std::filesystem::path> paths) {
  if (paths.empty()) refuse_shards("there are no shards to merge");
  for (const std::filesystem::path& path : paths) {
    const std::shared_ptr<StoredWorld> shard = open_checked(path);
    if (!first_) first_ = shard;
    const auto [index, count] = shard->settings().plan().shard;
    shards_.resize(static_cast<std::size_t>(count));
    Listed& slot = shards_[static_cast<std::size_t>(index)];
    if (!slot.path.empty()) {
      refuse_shards(fmt::format("duplicate shards: {} and {} are both {}/{}", name_of(slot.path),
                                shard->name(), index, count));
    }
    slot = {path, index < most_kept_open ? shard : nullptr};
  }
  const auto absent = std::ranges::find_if(shards_, [](const Listed& shard) { return shard.path.empty(); });
  if (absent == shards_.end()) return;
  const std::size_t others = shards_.size() - paths.size() - 1;
  refuse_shards(fmt::format("shard {}/{} is missing{}", absent - shards_.begin(), shards_.size(),
                            others > 0 ? fmt::format(", and {} more", others) : ""));
}

std::shared_ptr<StoredWorld> Shards::open(std::size_t index) const {
  const Listed& listed = shards_[index];
  if (listed.world) return listed.world;
  std::shared_ptr<StoredWorld> shard = open_checked(listed.path);
  if (std::cmp_not_equal(shard->settings().plan().shard.index, index))
    refuse_shards(shard->name() + " was replaced during the merge");
  return shard;
}

std::shared_ptr<StoredWorld> Shards::open_checked(const std::filesystem::path& path) const {
  auto shard = std::make_shared<StoredWorld>(open_on_disk(path, Access::read), Generator());
  if (const std::string what = first_ ? difference(*first_, *shard) : ""; !what.empty()) {
    refuse_shards(
        fmt::format("mismatched shards: {} and {} differ in their {}", first_->name(), shard->name(), what));
  }
  return shard;
}

}  // namespace isohull::detail::store
