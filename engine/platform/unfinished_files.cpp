#include "platform/unfinished_files.hpp"

#include <mutex>
#include <set>

#include "exec/fork_safe_mutex.hpp"
#include "geometry/failure.hpp"
#include "isohull/io.hpp"
#include "platform/system.hpp"

namespace isohull::detail {
namespace {

struct UnfinishedFiles {
  ForkSafeMutex mutex;
  std::set<std::filesystem::path> paths;
  bool is_closed = false;
};

}  // namespace

void create_unfinished(const std::filesystem::path& path, const std::function<void()>& create) {
  auto& files = only_one<UnfinishedFiles>();
  const std::lock_guard lock(files.mutex);
  if (files.is_closed) fail(ErrorCode::cancelled, "the process is ending");
  create();
  files.paths.insert(path);
}

void forget_unfinished(const std::filesystem::path& path) {
  auto& files = only_one<UnfinishedFiles>();
  const std::lock_guard lock(files.mutex);
  files.paths.erase(path);
}

}  // namespace isohull::detail

namespace isohull {

void discard_unfinished_files() {
  auto& files = detail::only_one<detail::UnfinishedFiles>();
  const std::lock_guard lock(files.mutex);
  files.is_closed = true;
  for (const std::filesystem::path& path : files.paths) detail::discard_file(path);
}

}  // namespace isohull
