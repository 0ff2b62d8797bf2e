/// @file
/// Finding out which files a result depends on, to make it again when one is saved. Link isohull::io.
#pragma once

#include <filesystem>
#include <functional>

namespace isohull {

/// While it lives, it hears of each image, map, tileset, atlas or list that the process is about to read,
/// even one that is missing. World files are not among them.
class ReadObserver {
 public:
  /// `on_read` is called on the thread that reads, but never twice at once. It must not throw or wait.
  explicit ReadObserver(std::function<void(const std::filesystem::path&)> on_read);
  ReadObserver(const ReadObserver&) = delete;
  ReadObserver& operator=(const ReadObserver&) = delete;
  ~ReadObserver();

 private:
  std::function<void(const std::filesystem::path&)> on_read_;
};

}  // namespace isohull
