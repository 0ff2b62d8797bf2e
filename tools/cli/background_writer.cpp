#include "background_writer.hpp"

#include "process.hpp"

namespace isohull::cli {

void BackgroundWriter::write(const std::vector<std::string>& paths, const ContentFor& content_for) {
  constexpr std::size_t most_pending = 8;
  constexpr std::size_t most_pending_bytes = 64 << 20;
  std::vector<std::string> contents;
  contents.reserve(paths.size());
  std::size_t bytes = 0;
  for (const std::string& path : paths) bytes += contents.emplace_back(content_for(path)).size();
  auto write_them = [paths, contents = std::move(contents)]() mutable {
    auto next = contents.begin();
    return exit_status_of(
        [&] { return write_outputs(paths, [&](const std::string&) { return std::move(*next++); }); });
  };

  const std::lock_guard lock(mutex_);
  pending_.push_back({std::async(std::launch::async, std::move(write_them)), bytes});
  pending_bytes_ += bytes;
  while (pending_.size() > most_pending || pending_bytes_ > most_pending_bytes) wait_for_oldest();
}

std::size_t BackgroundWriter::finish() {
  const std::lock_guard lock(mutex_);
  while (!pending_.empty()) wait_for_oldest();
  return failures_;
}

void BackgroundWriter::wait_for_oldest() {
  if (pending_.front().exit_status.get() != 0) ++failures_;
  pending_bytes_ -= pending_.front().bytes;
  pending_.pop_front();
}

}  // namespace isohull::cli
