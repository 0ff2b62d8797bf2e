#pragma once

#include <mutex>

#include "geometry/failure.hpp"
#include "io/file.hpp"

namespace isohull::detail::store {

/// Reads and writes at offsets, from any thread. Failures are thrown, and name the file.
class DiskFile {
 public:
  /// All but `read` take the writer's lock.
  enum class Mode { read, update, create, update_or_create };

  DiskFile(const std::filesystem::path& path, Mode mode);

  const std::string& name() const { return name_; }
  std::uint64_t length();
  std::string read(std::uint64_t offset, std::size_t size);
  void write(std::uint64_t offset, std::string_view bytes);
  void cut(std::uint64_t length);
  void sync();

 private:
  template <class Work>
  auto locked(const char* verb, const Work& work);

  std::string name_;
  File file_{nullptr, [](std::FILE* file) { return std::fclose(file); }};
  std::mutex mutex_;
  /// The bytes that were read last. A write empties it.
  std::string window_;
  std::uint64_t window_start_ = 0;
};

}  // namespace isohull::detail::store
